// What the tests of `verify` and `state-steps` share.
import fs from "node:fs";
import path from "node:path";
import { readTree, writeTree } from "../support/files.js";
import { must, run, scratch, terraform, tfshift, tools } from "./support.js";

export const GREETING = `
data "template_file" "greeting" {
  template = file("\${path.module}/greeting.tpl")
  vars     = { name = var.name }
}

resource "terraform_data" "greeting" {
  input = data.template_file.greeting.rendered
}
`;

export function greetingByFunction(wrapper = "") {
  return `
resource "terraform_data" "greeting" {
  input = ${wrapper}(templatefile("\${path.module}/greeting.tpl", { name = var.name }))
}
`;
}

export const GREETING_FILES = {
  "main.tf": GREETING,
  "variables.tf": 'variable "name" {\n  default = "world"\n}\n',
  "greeting.tpl": "#!/bin/sh\necho hello ${name}\n",
};

export const git = (cwd, ...args) =>
  must(run(cwd, ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", ...args]));

/** A git repository with the files committed. */
export async function committed(files) {
  const directory = scratch({ ".gitignore": ".terraform*\n*.tfstate*\n*.auto.tfvars\n", ...files });
  await git(directory, "init", "--quiet");
  await git(directory, "add", ".");
  await git(directory, "commit", "--quiet", "--message", "Start");
  return directory;
}

export async function apply(directory, { init = [], args = [], ...tool } = {}) {
  await must(terraform(directory, ["init", ...init], tool));
  await must(terraform(directory, ["apply", "-auto-approve", ...args], tool));
  return directory;
}

/** A CLI configuration under which only these providers can be installed. */
export function onlyProviders(...names) {
  const mirror = scratch();
  for (const host of ["registry.terraform.io", "registry.opentofu.org"]) {
    for (const name of names) {
      const provider = path.join(host, "hashicorp", name);
      fs.cpSync(path.join(tools, "plugins", provider), path.join(mirror, provider), { recursive: true });
    }
  }
  writeTree(mirror, { rc: `provider_installation {\n  filesystem_mirror { path = "${mirror}" }\n}\n` });
  return path.join(mirror, "rc");
}

/** Runs `verify`, and checks that it changed nothing in `tree`, its git index included, and left no file behind. */
export async function verify(cwd, args = [], { tree = cwd, env } = {}) {
  const index = path.join(tree, ".git/index");
  const contents = () => [readTree(tree), fs.existsSync(index) && fs.readFileSync(index, "hex")];
  const [before, temporary] = [contents(), scratch()];
  const result = await tfshift(cwd, ["verify", ...args], { env: { TMPDIR: temporary, ...env } });
  expect(contents()).toEqual(before);
  expect(fs.readdirSync(temporary)).toEqual([]);
  return result;
}

/** The JSON report, with the exit code. */
export async function report(cwd, args = [], options = {}) {
  const { code, stdout, stderr } = await verify(cwd, [...args, "--format", "json"], options);
  expect(stderr).toBe("");
  return { code, ...JSON.parse(stdout) };
}

export const CLEAN = {
  code: 0,
  verdict: "same",
  basis: "both",
  differences: [],
  drift: [],
  uncompared: [],
  errors: [],
};
