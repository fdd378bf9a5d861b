import { applyOperation, operations, poolModule, producers, sources } from "./expressions.js";
import { call, countedModule, migrate } from "./support.js";
import { sampleTrees } from "./trees.js";

async function verdict(count, items, { type, extra = "" } = {}) {
  const { codes } = await migrate({
    "main.tf": `${producers}${extra}\n${call("it", "./modules/it", { item_count: count, items })}`,
    "modules/pool/main.tf": poolModule,
    "modules/it/main.tf": countedModule({ type }),
  });
  return codes.join();
}

const expected = ({ knows }) => (knows === "nothing" ? "length-unknown" : "count-to-length");

test.each(sources)("a plan knows $knows of $code", async (list) => {
  expect(await verdict(list.length, list.code)).toBe(expected(list));
});

test.each(operations)("$code, on each kind of list", async (operation) => {
  for (const knows of ["all", "length", "nothing"]) {
    const list = applyOperation(
      sources.find((source) => source.knows === knows),
      operation,
    );
    expect([list.code, await verdict(list.length, list.code)]).toEqual([list.code, expected(list)]);
  }
});

const settings = `
variable "n" { type = number }
variable "names" { type = list(string) }
variable "more" { type = list(string) }
variable "tags" { type = map(string) }
variable "groups" { type = list(object({ ids = list(string) })) }
resource "terraform_data" "sized" { count = var.n }
resource "terraform_data" "tagged" { for_each = var.tags }
data "aws_subnet" "each" { count = var.n }
data "aws_subnets" "all" {}
`;

test.each([
  ["var.n", "terraform_data.sized[*].id", "count-to-length"],
  ["var.n", "data.aws_subnet.each[*].id", "count-to-length"],
  ["1 + var.n", 'concat(terraform_data.sized[*].id, ["x"])', "count-to-length"],
  ["length(var.more) + length(var.names)", "concat(var.names, var.more)", "count-to-length"],
  [
    "length(var.names) * length(var.more)",
    "flatten([for a in var.names : [for b in var.more : a]])",
    "count-to-length",
  ],
  ["length(var.tags)", "values(terraform_data.tagged)[*].id", "count-to-length"],
  ["length(var.tags)", "values(zipmap(keys(var.tags), terraform_data.sized[*].id))", "count-to-length"],
  ["length(compact(var.names))", "compact(var.names)", "count-to-length"],
  ["length(var.names)", "sort(var.names)", "count-to-length"],
  ["length(var.names)", "length(var.names) > 0 ? var.names : []", "count-to-length"],
  ["var.on ? 1 : 0", "!var.on ? [] : [terraform_data.a.id]", "count-to-length"],
  ["var.on ? 2 : 0", '[for x in ["a", "b"] : x if var.on]', "count-to-length"],
  ["var.n", "slice(var.names, 0, var.n)", "count-to-length"],
  ["length(var.groups[0].ids)", "var.groups[0].ids", "count-to-length"],
  ["length(data.aws_subnets.all.ids)", "data.aws_subnets.all.ids", "count-to-length"],
  ["length(var.groups[0].ids)", "var.groups[1].ids", "count-unproved"],
  ["length(var.groups)", "flatten(var.groups[*].ids)", "count-unproved"],
  ["length(var.names)", "coalesce(var.names, [])", "count-to-length"],
  ["var.names == null ? 0 : length(var.names)", "var.names", "count-to-length"],
  ["var.names == null ? 0 : length(var.names)", 'coalesce(var.names, ["x"])', "count-unproved"],
  ["var.n", "var.names", "count-unproved"],
  ["length(var.more)", "var.names", "count-unproved"],
  ["length(var.names)", "distinct(var.names)", "count-unproved"],
  ["2", 'tolist(toset([var.word, "a"]))', "count-unproved"],
  ["2", 'var.on ? ["a", "b"] : []', "count-unproved"],
  ["3", 'compact(["a", "", "b"])', "count-mismatch"],
  ["2", "data.aws_subnets.all.ids", "length-unknown"],
  ["1", 'concat(terraform_data.a.id == "" ? ["a"] : [], terraform_data.a.id == "" ? [] : ["b"])', "length-unknown"],
  ["length(terraform_data.counted)", '["a", "b"]', "count-orders"],
])("%s beside %s is %s", async (count, items, code) => {
  expect(await verdict(count, items, { extra: settings })).toBe(code);
});

test.each([
  ["set(string)", 1, "[terraform_data.a.id]", "count-to-length"],
  ["set(string)", 2, "[terraform_data.a.id, terraform_data.b.id]", "length-unknown"],
  ["set(string)", 2, '[1, "1"]', "count-mismatch"],
  ["set(object({ a = string }))", 2, '[{ a = "x", b = 1 }, { a = "x", b = 2 }]', "count-mismatch"],
  ["map(string)", 2, "{ p = terraform_data.a.id, q = terraform_data.b.id }", "count-to-length"],
  ["list(object({ id = string }))", 1, "[{ id = terraform_data.a.id }]", "count-to-length"],
  ["any", 2, "terraform_data.counted", "count-to-length"],
  ['list(string)\n  nullable = false\n  default = ["x"]', "length(var.names)", "var.names", "count-to-length"],
  [
    'list(string)\n  nullable = false\n  default = ["x"]',
    "var.names == null ? 0 : length(var.names)",
    "var.names",
    "count-unproved",
  ],
  ["any", 1, '"abc"', "count-unproved"],
])("through %s, %s beside %s is %s", async (type, count, items, code) => {
  expect(await verdict(count, items, { type, extra: settings })).toBe(code);
});

test("merge hides its length on Terraform 0.12 alone", async () => {
  const list = "values(merge({ p = terraform_data.a.id }, { q = terraform_data.b.id }))";
  const from = (version) => ({ extra: `terraform {\n  required_version = ">= ${version}"\n}\n` });
  expect([await verdict(2, list, from("0.12")), await verdict(2, list, from("0.13"))]).toEqual([
    "length-unknown",
    "count-to-length",
  ]);
});

test("generated trees lose every count that has no reason to stay, and a second run changes nothing", async () => {
  for (const { files, countStyle, mustGo } of sampleTrees(7, 120)) {
    const { after, codes } = await migrate(files, { countStyle });
    expect(codes).not.toContain("invalid-fix");
    if (mustGo) expect([files, after["modules/leaf/main.tf"].includes("item_count")]).toEqual([files, false]);
    expect((await migrate(after, { countStyle })).after).toEqual(after);
  }
}, 120_000);
