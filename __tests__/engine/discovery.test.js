import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { jest } from "@jest/globals";
import { MAX_FILE_BYTES } from "../../lib/disk/text-file.ts";
import { readTree, scratch, writeTree } from "../support/files.js";
import {
  commitAll,
  each,
  findingOf,
  git,
  migrate,
  planIn,
  posixTest,
  repository,
  systemError,
  transformOf,
} from "./support.js";

const treeOf = (...files) => Object.fromEntries(files.map((file) => [file, "x = OLD\n"]));

async function changed(cwd, settings) {
  const { changes, errors } = await planIn(cwd, { transforms: [each("OLD", "NEW")], ...settings });
  expect(errors).toEqual([]);
  return changes.map(({ file }) => file);
}

async function workspaceOf(cwd, settings) {
  let seen;
  const look = transformOf((workspace) => {
    seen = workspace;
    return [];
  });
  await planIn(cwd, { transforms: [look], ...settings });
  return seen;
}

afterEach(() => jest.restoreAllMocks());

describe("paths", () => {
  const texts = treeOf("a/main.tf", "a/other.tf", "a/sub/main.tf", "a/sub/t/x.tpl", "a/t/x.tpl", "ab/main.tf");

  test.each([
    [["a/sub"], ["a/sub/main.tf", "a/sub/t/x.tpl"]],
    [["a\\sub\\"], ["a/sub/main.tf", "a/sub/t/x.tpl"]],
    [["a/main.tf"], ["a/main.tf", "a/other.tf", "a/t/x.tpl"]],
    [
      ["a/main.tf", "a/other.tf", "ab"],
      ["a/main.tf", "a/other.tf", "a/t/x.tpl", "ab/main.tf"],
    ],
    [["a/sub", "./a/", "a/main.tf"], Object.keys(texts).slice(0, -1)],
  ])("%j, with and without git", async (paths, files) => {
    const cwd = scratch(texts);
    expect(await changed(cwd, { paths })).toEqual(files);
    expect(await changed(commitAll(cwd), { paths })).toEqual(files);
  });

  test("the whole repository is read, and without one only the paths", async () => {
    const cwd = scratch(texts);
    expect((await workspaceOf(cwd, { paths: ["ab"] })).files).toEqual(["main.tf"]);
    expect((await workspaceOf(commitAll(cwd), { paths: ["ab"] })).files).toEqual(Object.keys(texts));
  });

  test("a fix that reaches outside them is held back, with paths as the user would type them", async () => {
    const { changes, findings } = await planIn(path.join(repository(texts), "a"));
    expect(changes).toEqual([]);
    expect(findings).toMatchObject([
      { file: "main.tf", message: expect.stringContaining("../ab/main.tf, which is outside") },
    ]);
  });

  test("a file's module and a repository below it are planned once", async () => {
    const cwd = scratch(treeOf("main.tf", "in/x.tpl"));
    commitAll(path.join(cwd, "in"));
    git(cwd, "init");
    expect(await changed(cwd, { paths: ["main.tf", "in"] })).toEqual(["in/x.tpl", "main.tf"]);
  });

  test("spaces, accents and emoji", async () => {
    const cwd = scratch(treeOf("my módulo/🎉 (1).txt"));
    expect(await migrate(cwd, { paths: ["my módulo"] })).toEqual([]);
    expect(readTree(cwd)).toEqual({ "my módulo/🎉 (1).txt": "x = NEW\n" });
  });

  test("one that is missing is named", async () => {
    await expect(planIn(scratch(), { paths: ["gone"] })).rejects.toThrow("gone: no such file or directory.");
  });

  test("some directories are never entered, at any depth", async () => {
    const names = [".terraform", ".terragrunt-cache", ".git", "node_modules"];
    const cwd = scratch(treeOf(...names.map((name) => `a/${name}/x.tf`), "a/vendors/x.tf"));
    const workspace = await workspaceOf(cwd);
    expect(workspace.files).toEqual(["a/vendors/x.tf"]);
    expect([workspace.exists("a/.terraform/x.tf"), workspace.isTarget("a/.terraform/x.tf")]).toEqual([true, false]);
    expect(workspace.filesIn("a/.terraform")).toEqual(["a/.terraform/x.tf"]);
  });

  test("vendor is read and written only if it is given, and what Go put there is not listed", async () => {
    const cwd = repository(
      treeOf("a.tf", "vendor/m/x.tf", "vendor/m/x.go", "go/vendor/modules.txt", "go/vendor/p/x.tf"),
    );
    expect((await workspaceOf(cwd)).files).toEqual(["a.tf", "vendor/m/x.tf"]);
    expect(await changed(cwd)).toEqual(["a.tf"]);
    expect((await planIn(cwd)).findings).toMatchObject([
      { code: "not-writable", message: expect.stringContaining("named vendor") },
    ]);
    expect(await changed(cwd, { paths: [".", "vendor/m"] })).toEqual(["a.tf", "vendor/m/x.go", "vendor/m/x.tf"]);
  });
});

test("a .gitignore counts also where it is above a path given and is never listed", async () => {
  const cwd = repository({ "vendor/.gitignore": "made.tf\n", ...treeOf("vendor/a/made.tf", "vendor/a/x.tf") });
  expect(await changed(cwd, { paths: ["vendor/a"] })).toEqual(["vendor/a/x.tf"]);
});

describe("--exclude", () => {
  const files = ["a/old/x.tf", "a/y.tf", "copy (1)/x.tf", "old/.é/x.tf"];

  test.each([
    ["old", ["a/old/x.tf", "old/.é/x.tf"]],
    ["old/", ["a/old/x.tf", "old/.é/x.tf"]],
    ["./old", ["old/.é/x.tf"]],
    ["/old", ["old/.é/x.tf"]],
    ["a\\old", ["a/old/x.tf"]],
    ["a/*.tf", ["a/y.tf"]],
    ["**/old/**", ["a/old/x.tf", "old/.é/x.tf"]],
    ["{y,z}.tf", ["a/y.tf"]],
    ["copy (1)", ["copy (1)/x.tf"]],
    ["CWD/a/old", ["a/old/x.tf"]],
    ["!a/y.tf", []],
    ["", []],
  ])("%j", async (pattern, excluded) => {
    const cwd = scratch(treeOf(...files));
    const exclude = [pattern.replace("CWD", cwd)];
    expect(await changed(cwd, { exclude })).toEqual(files.filter((file) => !excluded.includes(file)));
  });

  test("also matches from a path given", async () => {
    expect(await changed(scratch(treeOf(...files)), { paths: ["a"], exclude: ["old/x.tf"] })).toEqual(["a/y.tf"]);
  });
});

describe(".gitignore", () => {
  test("is read as git reads it", async () => {
    const files = [
      "top.tf",
      "a/top.tf",
      "a/x.gen.tf",
      "a/keep.gen.tf",
      "a/own.tf",
      "b/own.tf",
      "build/x.tf",
      "local.tf",
    ];
    const cwd = scratch({
      ...treeOf(...files, "a/build/x.tf", "c/build", "A/X.GEN.tf"),
      ".gitignore": "\uFEFF/top.tf\r\n*.gen.tf\r\nbuild/\r\n!build/x.tf\r\n",
      "a/.gitignore": "!keep.gen.tf\nown.tf\n!build/\n",
    });
    git(cwd, "init");
    writeTree(cwd, { ".git/info/exclude": "local.tf" });
    const seenByGit = git(cwd, "-c", "core.ignoreCase=false", "ls-files", "--others", "--exclude-standard").split("\n");
    expect(await changed(cwd)).toEqual(seenByGit.filter((file) => file !== "" && !file.endsWith(".gitignore")));
  });

  test("covers a nested repository whole, unless that is named, and does not reach into it", async () => {
    const cwd = scratch({ ...treeOf("cache/in/x.tf", "in/x.gen.tf"), ".gitignore": "cache\n*.gen.tf\n" });
    for (const directory of [".", "cache/in", "in"]) git(path.join(cwd, directory), "init");
    expect(await changed(cwd)).toEqual(["in/x.gen.tf"]);
    expect(await changed(cwd, { paths: [".", "cache/in"] })).toEqual(["cache/in/x.tf", "in/x.gen.tf"]);
  });

  test("a linked worktree shares its repository's exclusions and remotes", async () => {
    const [main, cwd] = [repository(treeOf("x.tf")), path.join(scratch(), "linked")];
    git(main, "remote", "add", "origin", "git@example.invalid:team/terraform-aws-web.git");
    git(main, "worktree", "add", cwd);
    writeTree(main, { ".git/info/exclude": "local.tf" });
    writeTree(cwd, treeOf("local.tf"));
    expect(await changed(cwd)).toEqual(["x.tf"]);
    expect((await workspaceOf(cwd)).repositoryOf("x.tf")).toEqual({
      root: ".",
      names: ["linked", "terraform-aws-web"],
    });
  });
});

describe("links and special files", () => {
  posixTest("loops, dangling links, pipes and devices do not hang it", async () => {
    const cwd = scratch(treeOf("main.tf"));
    const links = { "a.tf": "b.tf", "b.tf": "a.tf", self: ".", "gone.tf": "nowhere", "zero.tf": "/dev/zero" };
    for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path.join(cwd, name));
    execFileSync("mkfifo", ["pipe.tf", ".gitignore"], { cwd });
    expect(await changed(cwd)).toEqual(["main.tf"]);
    const { whyUnreadable } = await workspaceOf(cwd);
    for (const file of ["pipe.tf", "zero.tf"]) expect(whyUnreadable(file)).toContain("not a regular file");
  });

  posixTest("nothing is written through a link that leads outside", async () => {
    const [cwd, outside] = [scratch(), scratch(treeOf("x.tf"))];
    fs.symlinkSync(path.join(outside, "x.tf"), path.join(cwd, "file.tf"));
    fs.symlinkSync(outside, path.join(cwd, "directory"));
    expect((await planIn(cwd)).findings).toMatchObject([{ code: "not-writable" }]);
    for (const file of ["file.tf", "directory/x.tf", path.relative(cwd, path.join(outside, "x.tf"))]) {
      const byName = transformOf(() => [findingOf([{ file, start: 0, end: 1, text: "y" }])]);
      expect(await changed(cwd, { transforms: [byName] })).toEqual([]);
    }
  });

  posixTest("a link given as the path is followed", async () => {
    const cwd = scratch(treeOf("real/x.tf"));
    fs.symlinkSync("real", path.join(cwd, "link"));
    expect(await changed(cwd, { paths: ["link", "real"] })).toEqual(["real/x.tf"]);
  });
});

describe("a file that is not text", () => {
  test.each([
    ["UTF-16 LE", Buffer.from("\uFEFFx = OLD", "utf16le"), "is UTF-16"],
    ["UTF-16 BE", Buffer.from("\uFEFFx = OLD", "utf16le").swap16(), "is UTF-16"],
    ["UTF-16 without a mark", Buffer.from("x = OLD", "utf16le"), "is UTF-16"],
    ["Latin-1", Buffer.from("x = OLD\n# café\n", "latin1"), "not valid UTF-8: line 2"],
    ["too large", Buffer.alloc(MAX_FILE_BYTES + 1, "OLD "), "larger than 16 MiB"],
  ])("%s is left alone, with the cause", async (_, bytes, cause) => {
    const cwd = scratch({ "bad.tpl": bytes, ...treeOf("good.tf") });
    expect(await changed(cwd)).toEqual(["good.tf"]);
    expect((await workspaceOf(cwd)).whyUnreadable("bad.tpl")).toContain(cause);
  });
});

test("a file or a directory that cannot be read is an error under the paths given, and only there", async () => {
  const cwd = repository(treeOf("a/denied.tf", "a/denied/x.tf", "b/x.tf"));
  for (const call of ["openSync", "readdirSync"]) {
    const original = fs[call];
    jest.spyOn(fs, call).mockImplementation((file, options) => {
      if (String(file).includes("denied")) throw systemError("EACCES", "permission denied");
      return original(file, options);
    });
  }
  expect((await planIn(cwd)).errors).toEqual([
    "a/denied: The directory cannot be read: permission denied.",
    "a/denied.tf: The file cannot be read: permission denied.",
  ]);
  expect(await changed(cwd, { paths: ["b"] })).toEqual(["b/x.tf"]);
  const { files, whyUnreadable } = await workspaceOf(cwd, { paths: ["b"] });
  expect(files.filter(whyUnreadable)).toEqual(["a/denied.tf", "a/denied/*.tf"]);
});
