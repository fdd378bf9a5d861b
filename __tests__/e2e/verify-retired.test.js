// `verify` on forgotten templates and moved null resources. The migrated code is written by hand, and so are its mistakes.
import path from "node:path";
import { writeTree } from "../support/files.js";
import { must, scratch, terraform } from "./support.js";
import { apply, committed, report, verify } from "./verify-support.js";

const VARIABLES = `variable "port" {
  default = 80
}
variable "tags" {
  type    = map(string)
  default = { a = "b" }
}
`;

const ORIGINAL = `
resource "template_file" "script" {
  count    = 2
  template = "listen $\${port} as $\${n}"
  vars     = { port = var.port, n = count.index }
}
data "null_data_source" "names" {
  inputs = { port = var.port }
}
resource "null_resource" "run" {
  count    = 2
  triggers = { port = var.port, script = template_file.script[count.index].rendered }
  provisioner "local-exec" {
    when    = destroy
    command = "echo \${self.triggers.port}"
  }
}
resource "null_resource" "tagged" {
  triggers   = var.tags
  depends_on = [null_resource.run]
  lifecycle {
    ignore_changes = [triggers["other"]]
  }
}
resource "null_resource" "bare" {}
output "scripts" {
  value = template_file.script[*].rendered
}
output "all" {
  value = [null_resource.run[0].triggers.script, null_resource.tagged.triggers, data.null_data_source.names.outputs]
}
`;

const REMOVED = `removed {
  from = template_file.script
  lifecycle {
    destroy = false
  }
}`;
const moved = (name) => `moved {\n  from = null_resource.${name}\n  to   = terraform_data.${name}\n}`;

const MIGRATED = `
locals {
  script = [for i in range(2) : "listen \${var.port} as \${i}"]
  names  = tomap({ port = tostring(var.port) })
}
${REMOVED}
resource "terraform_data" "run" {
  count            = 2
  triggers_replace = { port = tostring(var.port), script = local.script[count.index] }
  provisioner "local-exec" {
    when    = destroy
    command = "echo \${self.triggers_replace.port}"
  }
}
resource "terraform_data" "tagged" {
  triggers_replace = var.tags == null ? null : { for k, v in var.tags : k => v }
  depends_on       = [terraform_data.run]
  lifecycle {
    ignore_changes = [triggers_replace["other"]]
  }
}
resource "terraform_data" "bare" {}
output "scripts" {
  value = local.script
}
${["run", "tagged", "bare"].map(moved).join("\n")}
output "all" {
  value = [terraform_data.run[0].triggers_replace.script, tomap(terraform_data.tagged.triggers_replace), local.names]
}
`;

const BASE = ["--base", "HEAD"];
let directory;

function withCode(from = "", to = "") {
  expect(MIGRATED).toContain(from);
  writeTree(directory, { "main.tf": MIGRATED.replace(from, () => to) });
  return directory;
}

async function savePlan(name) {
  const file = path.join(scratch(), "plan");
  await must(terraform(directory, ["plan", `-out=${file}`]));
  const saved = scratch({ [name]: await must(terraform(directory, ["show", "-json", file])) });
  return path.join(saved, name);
}

let originalPlan;
beforeAll(async () => {
  directory = await apply(await committed({ "main.tf": ORIGINAL, "variables.tf": VARIABLES }));
  originalPlan = await savePlan("before.json");
});

describe("with plans", () => {
  test("the moves and the forgotten objects are harmless", async () => {
    const result = await report(withCode(), BASE);
    expect(result).toMatchObject({ code: 0, verdict: "same", differences: [], sites: { uncompared: [] } });
    expect(result.forgotten).toEqual(["template_file.script[0]", "template_file.script[1]"]);
    expect(result.moves).toContainEqual({ from: "null_resource.run[1]", to: "terraform_data.run[1]" });
  });

  test("--plans finds no difference either", async () => {
    withCode();
    const { stdout } = await verify(directory, ["--plans", originalPlan, await savePlan("after.json")]);
    expect(stdout).toContain("Forgotten, which is harmless:\n  template_file.script[0]");
    expect(stdout).toContain("null_resource.bare -> terraform_data.bare");
    expect(stdout).toMatch(/^Same/m);
  });

  test.each([
    ["a template that is destroyed", REMOVED, "", "template_file.script[0]"],
    [
      "a number among the triggers",
      "{ port = tostring(var.port), script",
      "{ port = var.port, script",
      "terraform_data.run[0]",
    ],
  ])("%s is different", async (_, from, to, address) => {
    const { verdict, differences } = await report(withCode(from, to), BASE);
    expect(verdict).toBe("different");
    expect(differences.map((one) => one.address)).toContain(address);
  });
});

describe("offline", () => {
  const offline = (from, to) => report(withCode(from, to), ["--offline", ...BASE]);

  test("texts, triggers and outputs are the same", async () => {
    const result = await offline();
    expect(result).toMatchObject({ code: 0, verdict: "same", sites: { changed: 5, uncompared: [] } });
  });

  test.each([
    ["another text", "listen $", "listens $", "template_file.script"],
    [
      "a number among the triggers",
      "{ port = tostring(var.port), script",
      "{ port = var.port, script",
      "null_resource.run",
    ],
    ["a map for the triggers", "{ for k, v in var.tags : k => v }", "var.tags", "null_resource.tagged"],
    ["empty triggers for none", '"bare" {}', '"bare" {\n  triggers_replace = {}\n}', "null_resource.bare"],
    ["the old attribute", "self.triggers_replace.port", "self.triggers.port", "null_resource.run"],
    ["the old address", "terraform_data.run[0].triggers_replace", "null_resource.run[0].triggers", "null_resource.run"],
    [
      "a number among the outputs",
      "tomap({ port = tostring(var.port) })",
      "{ port = var.port }",
      "data.null_data_source.names",
    ],
  ])("%s is different", async (_, from, to, address) => {
    const { code, offline: found } = await offline(from, to);
    expect(found.differences.map((one) => one.address)).toContain(address);
    expect(code).toBe(1);
  });

  test.each([
    ["no removed block", REMOVED, "", /No removed block/],
    ["no moved block", moved("bare"), "", /not in the migrated code/],
    ["a lost ignore_changes", '[triggers_replace["other"]]', "[]", /ignore_changes has changed/],
  ])("%s is no pass", async (_, from, to, cause) => {
    const { verdict, sites } = await offline(from, to);
    expect(sites.uncompared.map((one) => one.cause).join("\n")).toMatch(cause);
    expect(verdict).toBe("inconclusive");
  });
});
