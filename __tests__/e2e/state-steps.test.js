// The printed commands, run by `sh` against a state that the real template provider wrote.
import fs from "node:fs";
import path from "node:path";
import { projectRoot, writeTree } from "../support/files.js";
import { must, run, scratch, terraform, tfshift } from "./support.js";
import { apply, onlyProviders } from "./verify-support.js";

const KEYS = String.raw`toset(["plain", "it's a \"key\"", "$HOME $${"${x}"} %%{y} $(touch oops)", "back\\slash\nline", "é ]."])`;

const configuration = (text) => ({
  "main.tf": `
terraform {
  backend "local" {
    path = "custom.tfstate"
  }
}
module "part" {
  source   = "./part"
  for_each = toset(["a b", "$'\\""])
}
resource "null_resource" "kept" {}
`,
  "part/main.tf": `
resource "terraform_data" "user" {
  for_each = ${KEYS}
  input    = ${text}
}
`,
});

const TEMPLATES = `
data "template_file" "keyed" {
  for_each = ${KEYS}
  template = "text"
}
data "template_cloudinit_config" "counted" {
  count = 2
  part {
    content = "text"
  }
}
`;

describe.each(["terraform", "tofu"])("%s", (binary) => {
  let applied, config;
  const inputs = {};

  beforeAll(async () => {
    config = onlyProviders("null");
    applied = scratch({ ...configuration("data.template_file.keyed[each.key].rendered"), "part/data.tf": TEMPLATES });
    await apply(applied, { binary });
    for (const source of ["pull", "list"])
      inputs[source] = await must(terraform(applied, ["state", source], { binary }));
    writeTree(applied, { ...configuration('"text"'), "part/data.tf": "" });
    fs.rmSync(path.join(applied, ".terraform"), { recursive: true });
  });

  test.each([
    ["pull", "still has"],
    ["list", "has lost"],
  ])("after the steps for `state %s` it plans clean; the lock file %s the provider", async (source, lockState) => {
    const directory = scratch(applied);
    const lockFile = path.join(directory, ".terraform.lock.hcl");
    if (lockState === "has lost")
      fs.writeFileSync(lockFile, fs.readFileSync(lockFile, "utf8").replace(/provider "[^"]*template" \{[^}]*\}\n/, ""));
    expect(await terraform(scratch(directory), ["init"], { binary, config })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("hashicorp/template"),
    });

    const flags = source === "list" ? ["--terraform-bin", binary] : [];
    const steps = await must(tfshift(directory, ["state-steps", ...flags], { input: inputs[source] }));
    const output = await must(run(directory, ["sh"], { input: steps, env: { TF_CLI_CONFIG_FILE: config } }));
    expect(output).toContain("Successfully removed 14 resource instance(s).");

    await must(terraform(directory, ["plan", "-detailed-exitcode"], { binary, config }));
    expect(fs.readFileSync(lockFile, "utf8").match(/(?<=^provider ".*\/)\w+(?=")/gm)).toEqual(["null"]);
    expect(fs.readdirSync(directory).filter((name) => /oops|aside/.test(name))).toEqual([]);
  });
});

test("a managed resource gets a warning, and no command that runs", async () => {
  const { code, stdout, stderr } = await tfshift(scratch(), ["state-steps"], { input: "template_dir.site\n" });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^(?:#.*\n|\n)+$/);
  expect(stderr).toMatch(/^tfshift: warning: .*template_dir\.site/);
});

test("on a terminal it says what to pipe in, and does not wait", async () => {
  const { code, stdout } = await run(scratch(), ["script", "-qec", '"$NODE" "$TFSHIFT" state-steps', "/dev/null"], {
    env: { NODE: process.execPath, TFSHIFT: path.join(projectRoot, "dist/tfshift.js") },
  });
  expect({ code, stdout }).toEqual({ code: 2, stdout: expect.stringContaining("terraform state pull | tfshift") });
});
