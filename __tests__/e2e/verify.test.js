// The verdicts of `verify`, with real Terraform.
import fs from "node:fs";
import path from "node:path";
import { writeTree } from "../support/files.js";
import { must, scratch, terraform } from "./support.js";
import {
  apply,
  CLEAN,
  committed,
  git,
  GREETING,
  GREETING_FILES,
  greetingByFunction,
  onlyProviders,
  report,
  verify,
} from "./verify-support.js";

const BASE = ["--base", "HEAD"];

describe("a module with a template", () => {
  let applied;
  const copy = (changes) => {
    const directory = scratch(applied);
    writeTree(directory, changes);
    return directory;
  };
  const migrated = { "main.tf": greetingByFunction() };
  const withExtraByte = { ...migrated, "greeting.tpl": "#!/bin/sh\necho hello  ${name}\n" };
  const drift = { "drift.auto.tfvars": 'name = "drifted"\n' };

  beforeAll(async () => (applied = await apply(await committed(GREETING_FILES))));

  test("the pending fixes pass", async () => {
    const result = await report(copy({}));
    expect(result).toMatchObject(CLEAN);
    expect(result.notes).toEqual([
      expect.stringMatching(/pending fixes to main\.tf/),
      expect.stringMatching(/state-steps/),
    ]);
  });

  test("with nothing pending, it says that nothing was verified", async () => {
    expect(await report(copy(withExtraByte))).toMatchObject({ code: 2, verdict: "inconclusive", basis: "unchanged" });
  });

  test("drift is listed and not blamed", async () => {
    expect(await report(copy({ ...migrated, ...drift }), BASE)).toMatchObject({
      ...CLEAN,
      drift: [{ address: "terraform_data.greeting", action: "update" }],
    });
  });

  test("a changed byte fails, by address and attribute", async () => {
    const { code, stdout } = await verify(copy(withExtraByte), BASE);
    expect(code).toBe(1);
    expect(stdout).toContain("The work tree differs from HEAD in greeting.tpl and main.tf.");
    expect(stdout).toContain(String.raw`terraform_data.greeting: no change before, update after
  input, from line 2:
    - "#!/bin/sh\necho hello world\n"
    + "#!/bin/sh\necho hello  world\n"
`);
  });

  test("drift in the same attribute does not hide it", async () => {
    expect(await report(copy({ ...withExtraByte, ...drift }), BASE)).toMatchObject({
      code: 1,
      differences: [{ before: "update", after: "update", attributes: [{ path: "input", kind: "value" }] }],
    });
  });

  test("code that does not plan is exit 2, in Terraform's words", async () => {
    const { code, stdout } = await verify(copy({ ...migrated, "greeting.tpl": "${nobody}" }), BASE);
    expect(code).toBe(2);
    expect(stdout).toMatch(/The migrated code could not be planned[^]*vars map does not contain key "nobody"/);
    expect(stdout).not.toContain("tfshift-verify");
  });

  test("where the provider cannot be installed, the migrated plan is judged alone", async () => {
    const env = { TF_CLI_CONFIG_FILE: onlyProviders() };
    const [right, wrong] = [copy({}), copy(withExtraByte)];
    for (const directory of [right, wrong]) fs.rmSync(path.join(directory, ".terraform"), { recursive: true });
    const errors = [{ side: "original", message: expect.stringContaining("hashicorp/template") }];
    const passed = await report(right, [], { env });
    expect(passed).toMatchObject({ ...CLEAN, basis: "migrated-only", errors });
    expect(passed.notes.join()).toContain("tfshift state-steps");
    expect(await report(wrong, BASE, { env })).toMatchObject({
      code: 1,
      basis: "migrated-only",
      differences: [{ address: "terraform_data.greeting", attributes: [{ path: "input" }] }],
    });
  });

  test("with no state, it says how little that shows", async () => {
    const result = await report(scratch(GREETING_FILES));
    expect(result).toMatchObject({ code: 0, drift: [{ action: "create" }] });
    expect(result.notes.join()).toContain("There is no state");
  });

  test("plans made elsewhere are compared without Terraform", async () => {
    const directory = copy({});
    const save = async (name) => {
      await must(terraform(directory, ["plan", "-out=plan", "-replace=terraform_data.greeting"]));
      writeTree(directory, { [name]: await must(terraform(directory, ["show", "-json", "plan"])) });
    };
    await save("before.json");
    writeTree(directory, migrated);
    await save("right.json");
    writeTree(directory, withExtraByte);
    await save("wrong.json");
    const compare = (after) => verify(directory, ["--plans", "before.json", after], { env: { PATH: "" } });
    expect(await compare("right.json")).toMatchObject({ code: 0 });
    expect(await compare("wrong.json")).toMatchObject({ code: 1 });
    expect(await compare("plan")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("plan: This is a binary plan"),
    });
  });
});

test("a missing `moved` block fails, and with it the moves are harmless", async () => {
  const byKey = 'resource "terraform_data" "user" {\n  for_each = toset(["ann", "bob"])\n  input    = each.key\n}\n';
  const byCount = 'resource "terraform_data" "user" {\n  count = 2\n  input = ["ann", "bob"][count.index]\n}\n';
  const move = (index, key) =>
    `moved {\n  from = terraform_data.user[${index}]\n  to   = terraform_data.user["${key}"]\n}\n`;
  const directory = await apply(await committed({ "main.tf": byCount }));

  writeTree(directory, { "main.tf": byKey, "moved.tf": move(0, "ann") });
  const missing = await report(directory, BASE);
  expect(missing).toMatchObject({
    code: 1,
    differences: [
      { address: "terraform_data.user[1]", before: "no change", after: "destroy" },
      { address: 'terraform_data.user["bob"]', before: null, after: "create" },
    ],
  });
  expect(missing.notes).toContain("A `moved` block may be missing for terraform_data.user[1].");

  writeTree(directory, { "moved.tf": move(0, "ann") + move(1, "bob") });
  await git(directory, "add", ".");
  await git(directory, "commit", "--quiet", "--message", "Migrate");
  expect(await report(directory, ["--base", "HEAD~"])).toMatchObject({
    ...CLEAN,
    moves: [
      { from: "terraform_data.user[0]", to: 'terraform_data.user["ann"]' },
      { from: "terraform_data.user[1]", to: 'terraform_data.user["bob"]' },
    ],
  });
});

test("a lost `nonsensitive` fails, and the secret is never shown", async () => {
  const secret = ["--var", "name=hunter2-s3cret"];
  const directory = await committed({
    ...GREETING_FILES,
    "variables.tf": 'variable "name" {\n  sensitive = true\n}\n',
  });
  await apply(directory, { args: ["-var=name=hunter2-s3cret"] });
  expect(await report(directory, secret)).toMatchObject(CLEAN);

  writeTree(directory, { "main.tf": greetingByFunction() });
  const lost = await report(directory, [...BASE, ...secret]);
  expect(lost).toMatchObject({ code: 1, differences: [{ attributes: [{ path: "input", kind: "now-sensitive" }] }] });

  writeTree(directory, { "main.tf": greetingByFunction("nonsensitive"), "greeting.tpl": "bye ${name}" });
  const unmarked = await report(directory, [...BASE, ...secret]);
  expect(unmarked).toMatchObject({ code: 1, differences: [{ attributes: [{ after: { hidden: "sensitive" } }] }] });
  expect(JSON.stringify([lost, unmarked])).not.toContain("hunter2");
});

test("time, unknown values and imports are no differences, but an output's type is", async () => {
  const main = `
resource "terraform_data" "at_apply" {
  input = timestamp()
}
resource "terraform_data" "at_plan" {
  input = formatdate("hh.mm.ss", plantimestamp())
}
`;
  const output = (value) => ({ "outputs.tf": `output "names" {\n  value = ${value}\n}\n` });
  const directory = await apply(await committed({ "main.tf": main, ...output('["a"]') }));
  writeTree(directory, {
    ".git/info/exclude": "import.tf\n",
    "import.tf": 'import {\n  to = terraform_data.found\n  id = "x"\n}\nresource "terraform_data" "found" {}\n',
    ...output('tolist(["a"])'),
  });
  const result = await report(directory, BASE);
  expect(result).toMatchObject({ code: 1, differences: [{ address: "output.names", attributes: [{ kind: "type" }] }] });
  expect(result.drift).toContainEqual({ address: "terraform_data.found", action: "import" });
  expect(result.uncompared).toContainEqual({ address: "terraform_data.at_apply", path: "input", reason: "unknown" });
});

test("a secret that only the template's variables mark is masked, and turning a root output sensitive is exit 1", async () => {
  const output = (value) => `output "greeting" {\n  value = ${value}\n}\n`;
  const directory = await committed({
    "main.tf": GREETING.replace("var.name", 'sensitive("hunter2")') + output("data.template_file.greeting.rendered"),
    "greeting.tpl": "hello ${upper(name)}",
  });
  await apply(directory);
  const call = 'templatefile("greeting.tpl", { name = sensitive("hunter2") })';
  const using = (value) => `resource "terraform_data" "greeting" {\n  input = ${value}\n}\n${output(value)}`;

  writeTree(directory, { "main.tf": using(call) });
  expect(await report(directory, BASE)).toMatchObject({
    code: 1,
    differences: [{ address: "output.greeting", attributes: [{ kind: "now-sensitive" }] }],
    errors: [{ message: expect.stringContaining("Output refers to sensitive values") }],
  });

  writeTree(directory, { "main.tf": using(`nonsensitive(${call})`), "greeting.tpl": "bye ${upper(name)}" });
  fs.rmSync(path.join(directory, ".terraform"), { recursive: true });
  const alone = await report(directory, BASE, { env: { TF_CLI_CONFIG_FILE: onlyProviders() } });
  expect(alone).toMatchObject({ code: 1, basis: "migrated-only" });
  expect(JSON.stringify(alone)).not.toMatch(/hunter2/i);
});
