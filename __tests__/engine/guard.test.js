import fs from "node:fs";
import path from "node:path";
import { readTree, scratch, writeTree } from "../support/files.js";
import { commitAll, each, git, migrate, planIn, repository } from "./support.js";

const TEXTS = { "mod/a é 🎉.txt": "OLD\n", "other.txt": "other\n" };
const EDIT = { "mod/a é 🎉.txt": "OLD, edited\n" };

const refusal = (file) => [`${file} has uncommitted changes. Commit or stash them, or pass --allow-dirty.`];

async function withEnv(variables, work) {
  const saved = process.env;
  process.env = { ...saved, ...variables };
  return work().finally(() => (process.env = saved));
}

test("changes to other files are no obstacle", async () => {
  const cwd = repository(TEXTS);
  writeTree(cwd, { "other.txt": "edited\n", "mod/untracked.txt": "" });
  expect(await migrate(cwd)).toEqual([]);
  expect(readTree(cwd)["mod/a é 🎉.txt"]).toBe("NEW\n");
});

test.each([
  ["edited", "mod/a é 🎉.txt", (cwd) => writeTree(cwd, EDIT)],
  ["staged", "mod/a é 🎉.txt", (cwd) => [writeTree(cwd, EDIT), git(cwd, "add", ".")]],
  ["renamed", "mod/b.txt", (cwd) => git(cwd, "mv", "mod/a é 🎉.txt", "mod/b.txt")],
  ["untracked", "new/deep/b.txt", (cwd) => writeTree(cwd, { "new/deep/b.txt": "OLD" })],
  ...["--skip-worktree", "--assume-unchanged"].map((mark) => [
    `edited and marked ${mark}`,
    "mod/a é 🎉.txt",
    (cwd) => [git(cwd, "update-index", mark, "mod/a é 🎉.txt"), writeTree(cwd, EDIT)],
  ]),
])("a file that is %s stops the whole write, unless that is allowed", async (_, file, act) => {
  const cwd = repository(TEXTS);
  act(cwd);
  const before = readTree(cwd);
  expect(await migrate(cwd)).toEqual(refusal(file));
  expect(readTree(cwd)).toEqual(before);
  expect(await migrate(cwd, { allowDirty: true })).toEqual([]);
  expect(readTree(cwd)[file]).toContain("NEW");
});

test.each(["a.txt", "[a].txt", "-a b.txt", "ig/a.txt"])("an edit to %s is seen, and only to it", async (file) => {
  const cwd = repository({ "a.txt": "OLD", "[a].txt": "OLD", "-a b.txt": "OLD", "ig/a.txt": "OLD" });
  writeTree(cwd, { [file]: "OLD, edited", ".gitignore": "ig/" });
  expect(await withEnv({ GIT_GLOB_PATHSPECS: "1" }, () => migrate(cwd))).toEqual(refusal(file));
});

test("an edit is seen among more files than a command line holds", async () => {
  const names = Array.from({ length: 160 }, (_, index) => String(index).padEnd(200, "x"));
  const cwd = repository(Object.fromEntries(names.map((name) => [name, "OLD"])));
  writeTree(cwd, { [names[99]]: "OLD, edited" });
  expect(await migrate(cwd)).toEqual(refusal(names[99]));
});

test("many files with changes are one error", async () => {
  const cwd = repository(TEXTS);
  writeTree(cwd, Object.fromEntries(Array.from("abcdefghijk", (name) => [`${name}.txt`, "OLD"])));
  expect(await migrate(cwd)).toEqual([
    "a.txt, b.txt, c.txt, d.txt and 7 more have uncommitted changes. Commit or stash them, or pass --allow-dirty.",
  ]);
});

test("an untracked lock file is no obstacle, and is rewritten only if that is allowed", async () => {
  const cwd = repository({ ...TEXTS, "tracked/.terraform.lock.hcl": "# OLD\n" });
  writeTree(cwd, { "mod/.terraform.lock.hcl": "# OLD\n" });
  const transforms = [each("OLD", "NEW")];
  expect(await migrate(cwd, { transforms })).toEqual([]);
  expect(readTree(cwd)).toMatchObject({
    "mod/a é 🎉.txt": "NEW\n",
    "mod/.terraform.lock.hcl": "# OLD\n",
    "tracked/.terraform.lock.hcl": "# NEW\n",
  });
  expect((await planIn(cwd, { transforms })).findings).toEqual([]);
  expect(await migrate(cwd, { transforms, allowDirty: true })).toEqual([]);
  expect(readTree(cwd)["mod/.terraform.lock.hcl"]).toBe("# NEW\n");
});

test("a lock file in a directory of which git tracks nothing is planned with the rest", async () => {
  const cwd = repository({ "other.txt": "other\n" });
  writeTree(cwd, { "new/.terraform.lock.hcl": "# OLD\n", "new/a.txt": "OLD\n" });
  const { changes } = await planIn(cwd, { transforms: [each("OLD", "NEW")] });
  expect(changes.map(({ file }) => file)).toEqual(["new/.terraform.lock.hcl", "new/a.txt"]);
});

test("a file that is marked and not edited is written", async () => {
  const cwd = repository(TEXTS);
  git(cwd, "update-index", "--skip-worktree", "mod/a é 🎉.txt");
  expect(await migrate(cwd)).toEqual([]);
  expect(readTree(cwd)["mod/a é 🎉.txt"]).toBe("NEW\n");
});

test("from a subdirectory", async () => {
  const cwd = repository(TEXTS);
  writeTree(cwd, EDIT);
  expect(await migrate(path.join(cwd, "mod"))).toEqual(refusal("a é 🎉.txt"));
});

describe.each([
  ["a linked worktree", (cwd) => git(repository(TEXTS), "worktree", "add", path.join(cwd, "in"))],
  ["a submodule", (cwd) => git(cwd, "submodule", "add", repository(TEXTS), "in")],
  ["a nested repository", (cwd) => [writeTree(path.join(cwd, "in"), TEXTS), commitAll(path.join(cwd, "in"))]],
])("%s", (_, add) => {
  test("answers for its own files", async () => {
    const cwd = repository({ "top.txt": "" });
    add(cwd);
    writeTree(path.join(cwd, "in"), EDIT);
    expect(await migrate(cwd)).toEqual(refusal("in/mod/a é 🎉.txt"));
    commitAll(path.join(cwd, "in"));
    expect(await migrate(cwd)).toEqual([]);
    expect(readTree(cwd)["in/mod/a é 🎉.txt"]).toBe("NEW, edited\n");
  });
});

test("a hook's variables do not lead it to another repository", async () => {
  const [cwd, other] = [repository(TEXTS), repository({ "x.txt": "" })];
  const hook = { GIT_DIR: `${other}/.git`, GIT_INDEX_FILE: `${other}/.git/index`, GIT_WORK_TREE: other };
  writeTree(cwd, EDIT);
  expect(await withEnv(hook, () => migrate(cwd))).toEqual(refusal("mod/a é 🎉.txt"));
  commitAll(cwd);
  expect(await withEnv(hook, () => migrate(cwd))).toEqual([]);
});

test("without git installed there is no guard", async () => {
  const cwd = repository(TEXTS);
  writeTree(cwd, EDIT);
  expect(await withEnv({ PATH: scratch() }, () => migrate(cwd))).toEqual([]);
});

test("a repository that git cannot read is an error, even inside a sound one", async () => {
  const cwd = repository(TEXTS);
  fs.mkdirSync(path.join(cwd, "mod/.git"));
  expect(await migrate(cwd)).toEqual([
    expect.stringMatching(/^git cannot tell what is committed in mod .*--allow-dirty/),
  ]);
});
