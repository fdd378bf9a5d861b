// What the proof does not know, or what depends on the version, never shows that a count is a length.
import { call, countedModule, migrate } from "./support.js";

const ROOT = `variable "on" { type = bool }
locals {
  waves = [["a"], ["b", "c"]]
  map   = { a = ["a", "b"] }
}
resource "terraform_data" "a" {}
resource "terraform_data" "b" {}
resource "terraform_data" "maybe" {
  count = var.on ? 1 : 0
  input = ["a", "b"]
}
resource "terraform_data" "switched" {
  lifecycle { enabled = var.on }
}
resource "terraform_data" "later" {
  lifecycle { copies = 3 }
}
module "pool" { source = "./pool" }
module "off" {
  source = "./pool"
  lifecycle { enabled = false }
}
module "switched" {
  source = "./pool"
  lifecycle { enabled = var.on }
}
module "later" {
  source = "./pool"
  copies = 3
}
`;

const output = (name, line, value = '["a", "a"]') => `output "${name}" {\n  ${line}\n  value = ${value}\n}\n`;
const POOL = [
  'resource "terraform_data" "n" { count = 2 }\n',
  output("plain", ""),
  output("list", "type = list(string)"),
  output("set", "type = set(string)"),
  output("ids", "type = set(string)", "terraform_data.n[*].id"),
  output("later", "unique = true"),
  output("alias", "type = types.names"),
].join("");

async function verdict(count, items, { root = "", module = countedModule(), ...more } = {}) {
  const { codes } = await migrate({
    "main.tf": ROOT + root + call("it", "./it", { item_count: count, items, ...more }),
    "pool/main.tf": POOL,
    "it/main.tf": module,
  });
  return codes.join();
}

test.each([
  [2, "module.pool.list", "count-to-length"],
  [2, "module.pool.set", "count-mismatch"],
  [2, "module.pool.ids", "length-unknown"],
  [2, "module.pool.later", "count-not-understood"],
  [2, "module.pool.alias", "count-not-understood"],
  [2, "module.later.plain", "count-not-understood"],
  [1, "terraform_data.later[*].id", "count-not-understood"],
  [1, "terraform_data.switched[*].id", "count-unproved"],
  ["var.on ? 1 : 0", "terraform_data.switched[*].id", "count-to-length"],
  [2, "try(module.off.plain, [])", "count-mismatch"],
  [2, "try(module.switched.plain, [])", "count-unproved"],
  [2, "try(module.pool.plain, [])", "count-to-length"],
  [2, "element(local.waves, -1)", "count-to-length"],
  [0, "try(element(local.waves, -1), [])", "count-unproved"],
  [2, "try(element(local.waves, -1), [])", "count-unproved"],
  [0, "try(local.waves[-1], [])", "length-unknown"],
  [0, "try(local.waves[2], [])", "count-to-length"],
  [2, "try(local.map.b, local.map.a, [])", "count-to-length"],
  [2, "try(terraform_data.maybe[0].input, [])", "count-unproved"],
  [1, 'try(slice(["a"], 0, 3), [])', "count-unproved"],
  [0, 'try(coalescelist([], []), ["a"])', "count-unproved"],
  [2, 'true ? ["a", "a"] : toset(["b"])', "count-unproved"],
  [2, 'core::concat(["a"], ["b"])', "count-to-length"],
  [2, 'sort([core::timestamp(), "a"])', "length-unknown"],
  [2, 'sort([provider::acme::id(), "a"])', "length-unknown"],
  [2, 'sort([templatefile("id.tpl", {}), "a"])', "length-unknown"],
  [2, 'sort([terraform.run_id, "a"])', "length-unknown"],
  ["length(later(1))", "later(1)", "count-not-understood"],
  ['"02"', '["a", "b"]', "count-unproved"],
])("%s beside %s is %s", async (count, items, code) => {
  const module = countedModule().replace("type        = number", "");
  expect(await verdict(count, items, { module })).toBe(code);
});

test("from 1.10 a negative index cannot fail", async () => {
  const root = 'terraform {\n  required_version = ">= 1.10"\n}\n';
  expect(await verdict(2, "try(element(local.waves, -1), [])", { root })).toBe("count-to-length");
});

test.each([
  ["an argument of the list", { module: countedModule({ type: "list(string)\n  unique = true" }) }],
  ["a computed mark", { module: countedModule({ type: "list(string)\n  sensitive = var.secret" }) }],
  ["a type", { module: countedModule({ type: "list(name)" }) }],
  ["a constant count", { module: countedModule().replace("= number", "= number\n  const = true") }],
  ["an argument of the call", { copies: 3 }],
  ["a kind of block", { module: `${countedModule()}policy "p" {\n  most = var.item_count\n}\n` }],
])("%s that is not understood keeps the count", async (_, change) => {
  expect(await verdict(1, '["a"]', change)).toBe("count-not-understood");
});

test.each([
  [2, 'coalescelist([module.remote.token, "a"], [])', "length-sensitive"],
  [2, '[module.remote.token, "a"]', "count-to-length"],
  ["length(module.remote.ids)", "module.remote.ids", "count-to-length"],
])("an output of a remote module may be sensitive: %s beside %s is %s", async (count, items, code) => {
  const root = 'module "remote" {\n  source = "acme/remote/aws"\n}\n';
  const module = countedModule().replace(/}\n$/, "  input = var.item_count\n}\n");
  expect(await verdict(count, items, { root, module })).toBe(code);
});
