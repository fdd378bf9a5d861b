// Inside a repository git has the last word, and what cannot be written back is still read.
import fs from "node:fs";
import path from "node:path";
import { readTree, scratch, writeTree } from "../support/files.js";
import { commitAll, each, git, migrate, planIn, repository, transformOf } from "./support.js";

const OLD = "x = OLD\n";
const linuxTest = process.platform === "linux" ? test : test.skip;
const changed = async (cwd) =>
  (await planIn(cwd, { transforms: [each("OLD", "NEW")] })).changes.map(({ file }) => file);

async function workspaceOf(cwd) {
  let seen;
  await planIn(cwd, { transforms: [transformOf((workspace) => ((seen = workspace), []))] });
  return seen;
}

test("a tracked file is not ignored, whatever the patterns say", async () => {
  const cwd = repository({ "env/prod/main.tf": OLD });
  writeTree(cwd, { ".gitignore": "env/\n", "env/prod/scratch.tf": OLD, "env/lib/x.tf": OLD });
  expect(await changed(cwd)).toEqual(["env/prod/main.tf"]);
  expect((await workspaceOf(cwd)).isTarget("env/prod")).toBe(true);
});

test("core.excludesFile counts", async () => {
  const cwd = repository({ "main.tf": OLD });
  writeTree(cwd, { "scratch/main.tf": OLD, ".git/mine": "scratch/\n" });
  git(cwd, "config", "core.excludesFile", ".git/mine");
  expect(await migrate(cwd, { transforms: [each("OLD", "NEW")] })).toEqual([]);
  expect(readTree(cwd)).toMatchObject({ "main.tf": "x = NEW\n", "scratch/main.tf": OLD });
});

test("where git does not answer, .gitignore is read", async () => {
  const cwd = scratch({ ".git/HEAD": "", ".gitignore": "b.tf\n", "a.tf": OLD, "b.tf": OLD });
  expect(await changed(cwd)).toEqual(["a.tf"]);
});

test("a submodule's address is no name of the repository", async () => {
  const cwd = repository({ "main.tf": OLD });
  git(cwd, "config", "submodule.vpc.url", "https://example.invalid/terraform-aws-vpc.git");
  git(cwd, "remote", "add", "origin", "https://example.invalid/infra.git");
  expect((await workspaceOf(cwd)).repositoryOf(".").names).toEqual([path.basename(cwd), "infra"]);
});

linuxTest(
  "what a sparse checkout leaves off the disk is read from git, and holds back a fix that edits it",
  async () => {
    const cwd = scratch({ "dev/main.tf": OLD, "dev/shared.tf": "", "prod/é.tf": `# é\n${OLD}`, "prod/boot.sh": "" });
    fs.symlinkSync("../dev/shared.tf", path.join(cwd, "prod/shared.tf"));
    git(commitAll(cwd), "sparse-checkout", "set", "dev");
    const workspace = await workspaceOf(cwd);
    expect(workspace.read("prod/é.tf").text).toBe(`# é\n${OLD}`);
    expect(workspace.linksTo("dev/shared.tf")).toEqual(["prod/shared.tf"]);
    expect(workspace.whyUnreadable("prod/boot.sh")).toContain("sparse checkout");
    expect((await planIn(cwd)).findings).toMatchObject([
      { code: "not-writable", help: expect.stringContaining("git sparse-checkout add") },
    ]);
    expect(await migrate(cwd, { transforms: [each("OLD", "NEW")] })).toEqual([]);
    expect(readTree(cwd)).toEqual({ "dev/main.tf": "x = NEW\n", "dev/shared.tf": "" });
  },
);

linuxTest.each([
  ["bytes", "b.tf", `# caf\xe9\n${OLD}`, "line 1 has bytes of another encoding"],
  ["name", "r\xe9seau.tf", OLD, "path is not valid UTF-8"],
  ["directory", "r\xe9seau/b.tf", OLD, "path is not valid UTF-8"],
])("a file with Latin-1 in its %s is read and never written", async (_, name, text, cause) => {
  const cwd = scratch({ "a.tf": OLD });
  const raw = (relative) => Buffer.concat([Buffer.from(`${cwd}/`), Buffer.from(relative, "latin1")]);
  if (name.includes("/")) fs.mkdirSync(raw(path.dirname(name)));
  fs.writeFileSync(raw(name), text, "latin1");
  commitAll(cwd);
  expect((await planIn(cwd)).findings).toMatchObject([
    { file: "a.tf", code: "unreadable-file", message: expect.stringContaining(cause) },
  ]);
  expect(await migrate(cwd, { transforms: [each("OLD", "NEW")] })).toEqual([]);
  expect([fs.readFileSync(raw("a.tf"), "utf8"), fs.readFileSync(raw(name), "latin1")]).toEqual(["x = NEW\n", text]);
  git(cwd, "rm", "-rqf", ".");
});
