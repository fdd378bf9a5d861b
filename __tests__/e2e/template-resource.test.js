// Terraform applies a fixture, tfshift migrates it, and the plan forgets the templates and does nothing else.
import fs from "node:fs";
import path from "node:path";
import { projectRoot, writeTree } from "../support/files.js";
import { plannedChanges } from "./judge.js";
import { must, run, scratch, terraform, tfshift } from "./support.js";
import { apply, onlyProviders } from "./verify-support.js";

const inputOf = (name) => path.join(projectRoot, "__testfixtures__/template-resource", name, "input");
const migrate = (directory, ...flags) =>
  must(tfshift(directory, ["migrate", "--also", "template-resource", "--format", "json", ...flags])).then(JSON.parse);
const actionsIn = async (directory, tool) =>
  (await plannedChanges(directory, tool)).map(([address, { actions }]) => `${actions} ${address}`);

test.concurrent.each([
  ["forgotten", "terraform", ["template_cloudinit_config.boot", "template_file.script[0]", "template_file.script[1]"]],
  ["forgotten", "tofu", ["template_cloudinit_config.boot", "template_file.script[0]", "template_file.script[1]"]],
  ["json-and-override", "terraform", ["template_cloudinit_config.boot", "template_file.motd"]],
  ["only-json", "terraform", ["template_file.a", "template_file.b"]],
  ["provider-block-stays", "terraform", ["template_file.motd", "module.app.template_file.motd"]],
])("%s, judged by %s", async (name, binary, forgotten) => {
  const directory = await apply(scratch(inputOf(name)), { binary });
  await migrate(directory);
  expect(await actionsIn(directory, { binary })).toEqual(forgotten.map((address) => `forget ${address}`));
  await must(terraform(directory, ["apply", "plan"], { binary }));
  expect(await must(terraform(directory, ["state", "list"], { binary }))).not.toContain("template_");
});

test.concurrent("what was created before it is destroyed still is", async () => {
  const creatingFirst = (directory) =>
    JSON.parse(fs.readFileSync(path.join(directory, "terraform.tfstate"), "utf8"))
      .resources.filter(({ type, instances }) => !type.startsWith("template_") && instances[0].create_before_destroy)
      .map(({ name }) => name);
  const [original, migrated] = [0, 1].map(() => scratch(inputOf("create-before-destroy")));
  await migrate(migrated);
  expect(creatingFirst(await apply(original))).toEqual(["covered", "plain", "server"]);
  expect(creatingFirst(await apply(migrated))).toEqual(["covered", "plain", "server"]);
});

describe("without the provider", () => {
  const ROOT = `terraform {\n  required_version = ">= 1.10"\n}\n
module "part" {\n  source   = "./part"\n  for_each = toset(["a b", "c"])\n}\n`;
  const PART = `resource "template_file" "text" {\n  count    = 2\n  template = "text"\n}\n
resource "terraform_data" "user" {\n  input = template_file.text[1].rendered\n}\n`;
  let applied, config, steps;

  beforeAll(async () => {
    config = onlyProviders();
    applied = await apply(scratch({ "main.tf": ROOT, "part/main.tf": PART }));
    steps = (await migrate(applied)).nextSteps.join("\n");
    fs.rmSync(path.join(applied, ".terraform"), { recursive: true });
  });
  const stateOf = (directory) => fs.readFileSync(path.join(directory, "terraform.tfstate"), "utf8");

  test("the next steps name a full apply", () => {
    expect(steps).toContain("  terraform plan\n  terraform apply\n");
  });

  test.each([[[]], [["--all"]]])("state-steps %j frees the state", async (flags) => {
    const directory = scratch(applied);
    const script = await must(tfshift(directory, ["state-steps", ...flags], { input: stateOf(directory) }));
    await must(run(directory, ["sh", "-c", script], { env: { TF_CLI_CONFIG_FILE: config } }));
    expect(await actionsIn(directory, { config })).toEqual([]);
  });

  test("an object with no removed block, or one that destroys it, is left alone", async () => {
    const directory = scratch(applied);
    const code = fs.readFileSync(path.join(directory, "part/main.tf"), "utf8");
    writeTree(directory, { "part/main.tf": code.replace("destroy = false", "destroy = true") });
    const { stdout, stderr } = await tfshift(directory, ["state-steps"], { input: stateOf(directory) });
    expect(stdout.split("\n").filter((line) => line.includes("state rm") && !line.startsWith("#"))).toEqual([]);
    expect(stderr).toContain("4 managed resources");
  });

  test("verify goes by the migrated plan", async () => {
    const directory = scratch(applied);
    writeTree(directory, { "part/main.tf": PART });
    const flags = ["verify", "--also", "template-resource", "--format", "json"];
    const { stdout } = await tfshift(directory, flags, { env: { TF_CLI_CONFIG_FILE: config } });
    expect(JSON.parse(stdout)).toMatchObject({ verdict: "same", basis: "migrated-only" });
  });
});
