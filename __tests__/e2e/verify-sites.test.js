// Exit 0 means compared and the same: what no plan shows by itself, and what cannot be compared at all.
import fs from "node:fs";
import path from "node:path";
import { writeTree } from "../support/files.js";
import { must, scratch, terraform, tfshift } from "./support.js";
import { apply, CLEAN, committed, git, onlyProviders, report, verify } from "./verify-support.js";

const BASE = ["--base", "HEAD"];
const INCONCLUSIVE = { code: 2, verdict: "inconclusive", differences: [] };

function edit(directory, file, from, to) {
  const text = fs.readFileSync(path.join(directory, file), "utf8");
  expect(text).toMatch(from);
  writeTree(directory, { [file]: text.replace(from, to) });
}

function withoutTemplateProvider(directory, ...others) {
  fs.rmSync(path.join(directory, ".terraform"), { recursive: true });
  return { env: { TF_CLI_CONFIG_FILE: onlyProviders(...others) } };
}

describe("texts that no plan shows", () => {
  const FILES = {
    "main.tf": 'module "app" {\n  source   = "./app"\n  for_each = toset(["a", "b"])\n  name     = each.key\n}\n',
    "app/main.tf": `
variable "name" {}
data "template_file" "command" {
  count    = 2
  template = "echo hello \${var.name} \${count.index}"
}
data "template_file" "ignored" {
  template = "first \${var.name}"
}
data "template_file" "none" {
  count    = 0
  template = "never"
}
data "template_cloudinit_config" "boot" {
  part {
    content = "boot"
  }
}
resource "terraform_data" "job" {
  count = 2
  input = [data.template_file.ignored.rendered, data.template_cloudinit_config.boot.rendered]
  provisioner "local-exec" {
    command = data.template_file.command[count.index].rendered
  }
  lifecycle {
    ignore_changes = [input]
  }
}
`,
  };
  let migrated;

  beforeAll(async () => {
    migrated = await apply(await committed(FILES));
    await must(tfshift(migrated, ["migrate", "--target", "1.9"]));
  });

  test("pass when they are the same, also by the state alone; a site with no instance counts", async () => {
    const sites = { changed: 4, compared: 4, uncompared: [] };
    const directory = scratch(migrated);
    expect(await report(directory, BASE)).toMatchObject({ ...CLEAN, sites });
    const alone = await report(directory, BASE, withoutTemplateProvider(directory, "cloudinit"));
    expect(alone).toMatchObject({ code: 0, basis: "migrated-only", sites });
  });

  test("differ by a byte, also by the state alone", async () => {
    const directory = scratch(migrated);
    for (const word of ["hello", "first", '"boot"\n']) edit(directory, "app/main.tf", word, word.toUpperCase());
    const addresses = [
      "template_file.command[0]",
      "template_file.command[1]",
      "template_file.ignored",
      "template_cloudinit_config.boot",
    ];
    const expected = addresses.flatMap((one) => ["a", "b"].map((key) => `module.app["${key}"].data.${one}`)).toSorted();
    const found = async (options) =>
      (await report(directory, BASE, options)).differences.map(({ address }) => address).toSorted();
    expect(await found()).toEqual(expected);
    expect(await found(withoutTemplateProvider(directory, "cloudinit"))).toEqual(expected);
  });

  test("an edit to the provisioner itself is compared, or else named", async () => {
    const directory = scratch(migrated);
    edit(directory, "app/main.tf", /command = (local.*)/, 'command = "${$1}${self.id == "" ? "" : "!"}"');
    const { code, stdout } = await verify(directory, BASE);
    expect(code).toBe(1);
    expect(stdout).toContain('module.app["b"].terraform_data.job[1] (provisioner.local-exec.command): another value');
    expect(stdout).toContain('+ "echo hello b 1!"');
    expect(await report(directory, BASE, withoutTemplateProvider(directory, "cloudinit"))).toMatchObject({
      ...INCONCLUSIVE,
      sites: { compared: 3, uncompared: [{ file: "app/main.tf", line: 3, address: "data.template_file.command" }] },
    });
  });

  test("-target proves nothing of what it leaves out", async () => {
    const env = { TF_CLI_ARGS_plan: "-target='module.app[\"a\"].terraform_data.job'" };
    expect(await report(scratch(migrated), BASE, { env })).toMatchObject({ ...INCONCLUSIVE, sites: { compared: 0 } });
  });
});

describe("a text that depends on a resource", () => {
  const ORIGINAL = `resource "terraform_data" "db" {}
data "template_file" "boot" { template = "db=\${terraform_data.db.id} old" }
resource "terraform_data" "vm" { triggers_replace = data.template_file.boot.rendered }
`;
  const WRONG = `resource "terraform_data" "db" {}
locals { boot = "db=\${terraform_data.db.id} NEW" }
resource "terraform_data" "vm" { triggers_replace = local.boot }
`;

  test("is not compared without a state", async () => {
    const directory = await committed({ "main.tf": ORIGINAL });
    writeTree(directory, { "main.tf": WRONG });
    const { code, stdout } = await verify(directory, BASE);
    expect(code).toBe(2);
    expect(stdout).toMatch(/main\.tf:2: data\.template_file\.boot: Its text is unknown until apply.*--offline/);
    expect(stdout).toContain("Compared 0 of 1 changed site.");
  });

  test("once it is committed, passes against no base that has it too", async () => {
    const directory = await apply(await committed({ "main.tf": ORIGINAL, "README.md": "" }));
    for (const change of [{ "main.tf": WRONG }, { "README.md": "Migrated." }]) {
      writeTree(directory, change);
      await git(directory, "commit", "--quiet", "--all", "--message", "Change");
    }
    expect(await report(directory, ["--base", "HEAD~2"])).toMatchObject({ code: 1 });
    for (const args of [[], BASE, ["--base", "HEAD~"]]) {
      const result = await report(directory, args);
      expect(result).toMatchObject({ ...INCONCLUSIVE, basis: "unchanged" });
      expect(result.notes.join()).toContain("--base");
    }
  });
});

test("a lost ordering, and other keys with no state, are no pass", async () => {
  const first = 'resource "terraform_data" "first" {}\n';
  const directory = await committed({
    "main.tf": `${first}data "template_file" "text" {
  template   = "hello"
  depends_on = [terraform_data.first]
}
resource "terraform_data" "second" { input = data.template_file.text.rendered }
`,
  });
  await apply(directory);
  expect(await report(directory)).toMatchObject(CLEAN);
  writeTree(directory, { "main.tf": `${first}resource "terraform_data" "second" { input = "hello" }\n` });
  expect(await report(directory, BASE)).toMatchObject({
    ...INCONCLUSIVE,
    sites: {
      uncompared: [
        { address: "terraform_data.second", cause: expect.stringContaining("waits for terraform_data.first") },
      ],
    },
  });

  const stateless = await committed({ "main.tf": 'resource "terraform_data" "user" { count = 1 }\n' });
  writeTree(stateless, { "main.tf": 'resource "terraform_data" "user" { for_each = toset(["ann"]) }\n' });
  expect(await report(stateless, BASE)).toMatchObject({ ...INCONCLUSIVE, sites: { changed: 1, compared: 0 } });
});

test("a provisioner in JSON syntax is compared, and a connection's values are not shown", async () => {
  const files = (word) => ({
    "main.tf.json": JSON.stringify({
      resource: {
        terraform_data: {
          job: {
            count: 1,
            provisioner: [{ "local-exec": { command: `echo ${word} \${count.index}` } }],
            connection: { host: "unused", password: `hunter2-${word}` },
          },
        },
      },
    }),
  });
  const directory = await apply(await committed(files("old")));
  writeTree(directory, files("new"));
  const { code, stdout } = await verify(directory, BASE);
  expect(code).toBe(1);
  expect(stdout).toContain('+ "echo new 0"');
  expect(stdout).toContain("(connection.password)");
  expect(stdout).not.toContain("hunter2");
});

test("a file that only a provisioner's template reads is compared", async () => {
  const directory = await committed({
    "main.tf":
      'resource "terraform_data" "job" {\n  provisioner "local-exec" { command = templatefile("run.tpl", {}) }\n}\n',
    "run.tpl": 'echo ${file("word.txt")}',
    "word.txt": "old",
  });
  writeTree(directory, { "word.txt": "new" });
  expect(await report(directory, BASE)).toMatchObject({
    code: 1,
    differences: [{ address: "terraform_data.job (provisioner.local-exec.command)" }],
  });
});

test("a changed action invocation is a difference", async () => {
  const directory = await committed({
    "main.tf": `
action "local_command" "notify" {
  config {
    command   = "echo"
    arguments = ["hello"]
  }
}
resource "terraform_data" "job" {
  lifecycle {
    action_trigger {
      events  = [after_create]
      actions = [action.local_command.notify]
    }
  }
}
`,
  });
  edit(directory, "main.tf", "hello", "goodbye");
  const { code, differences } = await report(directory, BASE);
  expect(code).toBe(1);
  expect(differences).toContainEqual(
    expect.objectContaining({ after: "invoke", attributes: [expect.objectContaining({ path: "arguments[0]" })] }),
  );
});

const MOTD = `data "template_file" "motd" { template = "hello" }
resource "terraform_data" "motd" { input = data.template_file.motd.rendered }
`;

test("a const variable reaches every command, and its module is read", async () => {
  const directory = await committed({
    "main.tf":
      'variable "library" {\n  type  = string\n  const = true\n}\nmodule "app" { source = "${var.library}/app" }\n',
    "modules/app/main.tf": MOTD,
  });
  const flags = ["-var", "library=./modules"];
  await apply(directory, { binary: "terraform", init: flags, args: flags });
  expect(await report(directory, ["--var", "library=./modules"])).toMatchObject({ ...CLEAN, sites: { compared: 1 } });
});

test("OpenTofu's opening of an ephemeral resource is no change", async () => {
  const directory = scratch({ "main.tf": `ephemeral "random_password" "p" { length = 8 }\n${MOTD}` });
  await apply(directory, { binary: "tofu" });
  expect(await report(directory)).toMatchObject(CLEAN);
  expect(await report(directory, [], withoutTemplateProvider(directory, "random"))).toMatchObject({
    code: 0,
    basis: "migrated-only",
  });
});

test.each([
  ["a flag", "var.password", "jsondecode", ["--var", "password=Example22Secret"], {}],
  [
    "a file, and changed on its way",
    "upper(var.password)",
    "tonumber",
    [],
    { "a.auto.tfvars": 'password = "Example22Secret"\n' },
  ],
  [
    "what only a plan would mark",
    'sensitive(file("key.txt"))',
    "tonumber",
    ["--var", "password=x"],
    { "key.txt": "Example22Secret" },
  ],
])("an error does not show a secret from %s", async (_, value, use, args, files) => {
  const directory = scratch({
    ...files,
    "conf.json": '{"password": "${password}",}\n',
    "main.tf": `variable "password" { sensitive = true }
data "template_file" "conf" {
  template = file("conf.json")
  vars     = { password = ${value} }
}
resource "terraform_data" "app" { input = ${use}(data.template_file.conf.rendered) }
`,
  });
  const { code, stdout, stderr } = await verify(directory, args);
  expect(code).toBe(2);
  expect(stdout).toContain(`${use}(`);
  expect(stdout + stderr).not.toMatch(/Example22Secret/i);
});

test("a plan of another root, and a state that is none, are refused", async () => {
  const directory = scratch({ "a/main.tf": MOTD, "b/main.tf": 'resource "terraform_data" "other" {}\n' });
  for (const name of ["a", "b"]) {
    const root = path.join(directory, name);
    await must(terraform(root, ["init"]));
    await must(terraform(root, ["plan", "-out=plan"]));
    writeTree(directory, { [`${name}.json`]: await must(terraform(root, ["show", "-json", "plan"])) });
  }
  const refusal = (text) => ({ code: 2, stdout: "", stderr: expect.stringContaining(text) });
  expect(await verify(directory, ["--plans", "a.json", "b.json"])).toEqual(
    refusal("b.json: This is a plan of another root"),
  );
  writeTree(directory, { "a/terraform.tfstate": "[]" });
  expect(await verify(directory, ["a"])).toEqual(refusal("terraform.tfstate: This JSON is not a state"));
});
