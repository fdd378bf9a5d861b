import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { loadRootModule } from "../../lib/commands/verify/root-module.ts";
import { Sandbox } from "../../lib/commands/verify/sandbox.ts";
import { committedVersions } from "../../lib/commands/verify/versions.ts";
import { readTree, scratch, writeTree } from "../support/files.js";

const { signal } = new AbortController();
const sandboxOf = (directory) =>
  new Sandbox(loadRootModule(directory), scratch(), "terraform", { files: [], values: [] }, signal);
const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], { cwd });

function repository(files) {
  const tree = scratch(files);
  git(tree, "init", "--quiet");
  git(tree, "add", ".");
  git(tree, "commit", "--quiet", "--message", "Start");
  return tree;
}

test("a root module knows its local modules, in either syntax, and the backend that is in force", () => {
  const tree = scratch({
    "root/a_override.tf": 'terraform {\n  backend "local" { path = "x" }\n}\n',
    "root/main.tf": 'terraform {\n  cloud {}\n}\nmodule "a" { source = "../a" }\nmodule "r" { source = "x/y/z" }\n',
    "a/main.tf.json": '{"module": {"b": {"source": "./b"}, "loop": {"source": "../a"}}}',
    "a/b/main.tf": "",
  });
  expect(loadRootModule(path.join(tree, "root"))).toMatchObject({
    modules: ["root", "a", "a/b"].map((name) => path.join(tree, name)),
    backend: { type: "local", config: { path: "x" } },
  });
  expect(() => loadRootModule(tree)).toThrow("There are no Terraform files here");
});

test("what a plan writes stays in the mirror, and is gone before the next", async () => {
  const tree = scratch({
    "root/main.tf": 'locals { zip = "${path.module}/../build/app.zip" }\n',
    "root/terraform.tfstate": "{}",
    "root/real/app.zip": "old",
    "build/app.zip": "old",
    "unnamed/data.txt": "read me",
  });
  fs.symlinkSync(path.join(tree, "root/real"), path.join(tree, "root/link"), "junction");
  const [before, sandbox] = [readTree(tree), sandboxOf(path.join(tree, "root"))];
  const inMirror = (file) => path.join(sandbox.directory, file);

  await sandbox.load((mirror) => mirror.write(path.join(tree, "unnamed/fixed.tf"), "fixed"));
  writeTree(sandbox.directory, {
    "new.zip": "new",
    "../new.zip": "new",
    "../build/app.zip": "new",
    "link/app.zip": "new",
  });
  expect(fs.readFileSync(inMirror("../unnamed/data.txt"), "utf8")).toBe("read me");
  expect(fs.existsSync(inMirror("terraform.tfstate"))).toBe(false);

  await sandbox.load(() => {});
  expect(fs.existsSync(inMirror("new.zip"))).toBe(false);
  expect(fs.readFileSync(inMirror("../build/app.zip"), "utf8")).toBe("old");
  expect(readTree(tree)).toEqual(before);
});

describe("--base", () => {
  async function originalOf(directory, base) {
    const sandbox = sandboxOf(directory);
    const { original } = await committedVersions(sandbox.root, base, sandbox.scratch, signal);
    await sandbox.load(original);
    return readTree(sandbox.directory);
  }

  test("restores the code, keeps the user's settings and leaves the repository alone", async () => {
    const code = { "main.tf": "# old\n", "gone é.tf": "# gone\n", "was-a-directory/x.tpl": "x" };
    const tree = repository({ ...code, ".gitignore": "generated.tf\n" });
    const settings = { "generated.tf": "# g\n", "my_override.tf": "# o\n", "terraform.tfvars": "a = 1\n" };
    for (const name of ["gone é.tf", "was-a-directory"]) fs.rmSync(path.join(tree, name), { recursive: true });
    writeTree(tree, { ...settings, "main.tf": "# new\n", "staged.tf": "", "untracked.tf": "", "was-a-directory": "" });
    git(tree, "add", "staged.tf", "was-a-directory");
    const contents = () => [readTree(tree), readTree(path.join(tree, ".git"))];
    const before = contents();

    expect(await originalOf(tree, "HEAD")).toEqual({ ...code, ...settings, ".gitignore": "generated.tf\n" });
    expect(contents()).toEqual(before);
  });

  test("names a commit that is not there, or that lacks the module", async () => {
    const tree = repository({ "README.md": "" });
    writeTree(tree, { "new/main.tf": "" });
    const root = path.join(tree, "new");
    await expect(originalOf(root, "--nothing")).rejects.toThrow("--base --nothing: Git knows no such commit.");
    await expect(originalOf(root, "HEAD")).rejects.toThrow("That commit has no Terraform files");
  });
});
