// Old syntax at the edges, where a fixture would be too large or would not apply.
import { respace } from "../../lib/hcl/edit/format.ts";
import { migrateTree } from "../fuzz/trees.js";

const migrate = (text, others) => migrateTree({ "main.tf": text, ...others }, { target: "1.9" });
const codesIn = async (text) => (await migrate(text)).findings.map(({ status, code }) => `${status} ${code}`);

test("the formatter keeps the whole of a key with a digit after a dot", () => {
  expect(respace("a = { m4.2xlarge = 1 }\n")).toEqual([]);
});

test.each([
  ['resource "azurerm_disk" "a" {\n  tags {\n    stage = var.stage\n  }\n}\n', ["fixed legacy-block"]],
  ['resource "aws_thing" "a" {\n  tags {\n    key = var.stage\n  }\n}\n', []],
  ['resource "helm_thing" "a" {\n  tags {\n    stage = var.stage\n  }\n}\n', []],
  ['resource "null_resource" "c" {\n  lifecycle = [{ prevent_destroy = true }]\n}\n', ["fixed legacy-block"]],
  ['resource "null_resource" "c" {\n  lifecycle {\n    ignore_changes = ["for"]\n  }\n}\n', ["skipped no-modern-form"]],
])("%j gives %j", async (text, codes) => {
  expect(await codesIn(text)).toEqual(codes);
});

test("a bare name in `lifecycle = { }` does not hide from the first run what the second would find", async () => {
  const resource = 'resource "a_b" "c" {\n  count = 1\n  lifecycle = {\n    ignore_changes = [d]\n  }\n}\n';
  const { after } = await migrate(`${resource}output "o" { value = "\${a_b.c.id}" }\n`);
  expect(after["main.tf"]).toContain("a_b.c[0].id");
});

test("a chain of locals that are each nested almost to the limit does not overflow the stack", async () => {
  const links = Array.from(
    { length: 30 },
    (_, at) => `l${at} = ${"[".repeat(380)}local.l${at + 1}${"]".repeat(380)}\n`,
  );
  const caller = `locals {\n${links.join("")}}\nmodule "m" {\n  source = "./m"\n  items = local.l0\n}\n`;
  const { after } = await migrate(caller, { "m/main.tf": 'variable "items" { type = "list" }\n' });
  expect(after["m/main.tf"]).toBe('variable "items" { type = list(any) }\n');
});
