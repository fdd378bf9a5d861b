// Counts and lists as callers derive them from the settings of a root module.
import { call, countedModule, migrate } from "./support.js";

const ROOT = `variable "names" {
  type = set(string)
}

variable "n" {
  type = number
}

resource "terraform_data" "node" {
  count = var.n
  input = "node"
}
`;

test.each([
  ["length(var.names)", "var.names", "count-to-length"],
  ["length(var.names)", "tolist(var.names)", "count-to-length"],
  ["var.n", "flatten([terraform_data.node[*].output])", "count-to-length"],
  ["var.n > 0 ? var.n : 1", 'coalescelist(terraform_data.node[*].id, ["none"])', "count-to-length"],
  ["var.n", 'coalescelist(terraform_data.node[*].id, ["none"])', "count-unproved"],
  ["2", '[for name in ["a1", "b", "a2"] : name if startswith(name, "a")]', "count-to-length"],
  ["2", 'distinct([replace("a.b", ".", "-"), "a-b"])', "count-mismatch"],
  ["1", 'distinct([replace("ab", "/b/", ""), "ab"])', "count-unproved"],
  ["1", 'setsubtract(["a", "b", "b"], ["a"])', "count-to-length"],
  ["2", 'setintersection(["a", "b"], ["b", "c"])', "count-mismatch"],
])("%s beside %s gives %s", async (count, list, code) => {
  const { codes } = await migrate({
    "main.tf": ROOT + call("it", "./it", { item_count: count, items: list }),
    "it/main.tf": countedModule(),
  });
  expect(codes).toEqual([code]);
});
