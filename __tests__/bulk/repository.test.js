import fs from "node:fs";
import path from "node:path";
import { checkBranchName } from "../../lib/commands/bulk/branch.ts";
import { Folder } from "../../lib/commands/bulk/folder.ts";
import { parseList } from "../../lib/commands/bulk/list.ts";
import { migrateRepository } from "../../lib/commands/bulk/repository.ts";
import { planTexts } from "../../lib/commands/migration.ts";
import { transforms } from "../../transforms/index.ts";
import { readTree, scratch, writeTree } from "../support/files.js";
import { git, gitEnv, installHook, MODERN, OLD, remote, repository, STUCK } from "./support.js";

Object.assign(process.env, gitEnv);

const { changes } = await planTexts(OLD, { transforms });
const MIGRATED = { ...OLD, ...Object.fromEntries(changes.map(({ file, after }) => [file, after])) };
const PUSH = { branch: "shift", push: true };

/** A repository with a work directory, to be run any number of times. */
function listed(line, workdir = scratch()) {
  const [entry] = parseList(Buffer.from(line), "list", workdir);
  const folder = new Folder(workdir, entry);
  const run = ({ settings, stopAt, ...options } = {}) =>
    migrateRepository(
      entry,
      { transforms, ...settings },
      { release: "1.0.0", workdir, dryRun: false, ...options },
      (step) => {
        if (step === stopAt) throw new Error("stopped");
      },
    );
  const editProgress = (update) =>
    fs.writeFileSync(folder.progress, JSON.stringify({ ...JSON.parse(read(folder.progress)), ...update }));
  return { workdir, folder, run, editProgress };
}

function local(texts = OLD) {
  const origin = remote(texts);
  const directory = scratch();
  git(directory, "clone", origin, ".");
  return { origin, directory, ...listed(directory) };
}

const read = (file) => fs.readFileSync(file, "utf8");
const branches = (directory) => git(directory, "branch", "--format=%(refname:short)").split("\n");
const filesOnBranch = (directory) => git(directory, "diff", "--name-only", "main", "shift").split("\n");

describe("a local repository", () => {
  test("is migrated in place, with a patch and a report beside it", async () => {
    const { directory, folder, run } = local();
    expect(await run()).toMatchObject({ status: "migrated", files: 2, templateProvider: "freed", needsPerson: false });
    expect(readTree(directory)).toEqual(MIGRATED);
    expect(JSON.parse(read(folder.report)).files).toEqual(["main.tf", "outputs.tf"]);
    git(directory, "apply", "--reverse", folder.patch);
    expect(readTree(directory)).toEqual(OLD);
  });

  test("is planned anew if its evidence has changed, also where that lies outside it", async () => {
    const main =
      'variable "names" {}\nresource "a_b" "c" {\n  count = length(var.names)\n  d = var.names[count.index]\n}\n';
    const { folder, run } = local({ "main.tf": main });
    const outside = scratch({ "live.tfvars": 'names = ["first"]' });
    const options = { dryRun: true, settings: { target: "1.1", varFile: [path.join(outside, "live.tfvars")] } };
    expect([(await run(options)).resumed, (await run(options)).resumed]).toEqual([false, true]);
    writeTree(outside, { "live.tfvars": 'names = ["second"]' });
    expect((await run(options)).resumed).toBe(false);
    expect(read(folder.patch)).toContain('a_b.c["second"]');
    expect(read(folder.progress)).not.toContain("second");
  });

  test("is left alone by a dry run, whose result a real run does not take", async () => {
    const { directory, run } = local();
    expect(await run({ dryRun: true, ...PUSH })).toMatchObject({ templateProvider: "freed", pushed: false });
    expect([readTree(directory), branches(directory)]).toEqual([OLD, ["main"]]);
    expect(await run({ dryRun: true })).toMatchObject({ resumed: true });
    expect(await run({ dryRun: true, release: "1.1.0" })).toMatchObject({ resumed: false });
    expect(await run({ dryRun: true, settings: { target: "1.9" } })).toMatchObject({ resumed: false });
    expect(await run({ settings: { target: "1.9" } })).toMatchObject({ status: "migrated", resumed: false });
    expect(readTree(directory)["outputs.tf"]).toBe(MIGRATED["outputs.tf"]);
  });

  test("needs a person while it asks for the provider", async () => {
    expect(await local(STUCK).run()).toMatchObject({
      status: "unchanged",
      needsPerson: true,
      templateProvider: "needed",
      templateProviderUses: ["main.tf:1: template_dir.all"],
    });
  });

  test("fails while a file to change is dirty, and is tried again", async () => {
    const { directory, run } = local();
    fs.appendFileSync(path.join(directory, "outputs.tf"), "# mine\n");
    const dirty = readTree(directory);
    await expect(run(PUSH)).rejects.toThrow(/outputs\.tf.*uncommitted changes/);
    expect([readTree(directory), branches(directory)]).toEqual([dirty, ["main"]]);
    expect(await run({ allowDirty: true })).toMatchObject({ status: "migrated" });
  });

  test("keeps its result until its files change, and then the earlier patch", async () => {
    const { directory, workdir, folder, run } = local();
    await run();
    const patch = read(folder.patch);
    git(directory, "commit", "-am", "Migrate");
    expect(await run()).toMatchObject({ status: "migrated", resumed: true });
    writeTree(directory, { "more/main.tf": STUCK["main.tf"] });
    expect(await run()).toMatchObject({ templateProvider: "needed", resumed: false });
    expect(read(path.join(workdir, "earlier", `${path.basename(folder.path)}.1`, "changes.patch"))).toBe(patch);
  });

  test("is migrated again if the changes were thrown away", async () => {
    const { directory, run } = local();
    await run();
    git(directory, "checkout", ".");
    await run();
    expect(readTree(directory)).toEqual(MIGRATED);
  });

  test("may hold the work directory, whose clones it leaves alone", async () => {
    const directory = repository();
    const workdir = path.join(directory, "work");
    const other = listed(remote(), workdir);
    await other.run({ dryRun: true });
    const { run } = listed(directory, workdir);
    await run();
    expect(await run()).toMatchObject({ files: 2, resumed: true });
    expect(readTree(other.folder.clone)).toEqual(OLD);
    await expect(listed(directory, directory).run()).rejects.toThrow("This is the work directory.");
  });

  test("has to be a directory, and for --branch the top of a git repository", async () => {
    const plain = scratch(OLD);
    await expect(listed(path.join(plain, "absent")).run()).rejects.toThrow("absent: no such file or directory.");
    await expect(listed(path.join(plain, "main.tf")).run()).rejects.toThrow("main.tf: not a directory.");
    await expect(listed(plain).run(PUSH)).rejects.toThrow("not a git repository");
    await expect(listed(path.join(repository({ "a/b.tf": "" }), "a")).run(PUSH)).rejects.toThrow("only a part");
    await listed(plain).run();
    expect(readTree(plain)).toEqual(MIGRATED);
  });
});

describe("a branch", () => {
  test("gets only the files that the migration changed, and is not pushed unasked", async () => {
    const { directory, origin, run } = local();
    writeTree(directory, { "README.md": "Staged.\n", "notes.txt": "Untracked.\n" });
    git(directory, "add", "README.md");
    const outcome = await run({ branch: "shift" });
    expect(outcome).toMatchObject({ branch: "shift", commit: git(directory, "rev-parse", "shift"), pushed: false });
    expect(filesOnBranch(directory)).toEqual(["main.tf", "outputs.tf"]);
    expect(git(directory, "status", "--short")).toBe("M  README.md\n?? notes.txt");
    expect(git(directory, "log", "-1", "--format=%B")).toMatch(
      /^Migrate 1 old .* in 2 files\n[^]*template-file: 1 site/,
    );
    expect(branches(origin)).toEqual(["main"]);
  });

  test("takes file names as they are", async () => {
    const { "main.tf": main, ...rest } = OLD;
    const { directory, run } = local({ ...rest, "-[ab] é.tf": main, "-a é.tf": "" });
    writeTree(directory, { "-a é.tf": "# mine\n" });
    git(directory, "add", ".");
    await run({ branch: "shift" });
    expect(git(directory, "-c", "core.quotePath=false", "status", "--short")).toBe('M  "-a é.tf"');
  });

  test("can be written, committed and pushed by three runs", async () => {
    const { origin, run } = local();
    await run();
    await run({ branch: "shift" });
    expect(await run(PUSH)).toMatchObject({ status: "migrated", pushed: true, resumed: true });
    expect(filesOnBranch(origin)).toEqual(["main.tf", "outputs.tf"]);
  });

  test("is pushed with what a person has added to it", async () => {
    const { directory, origin, run } = local();
    await run({ branch: "shift" });
    writeTree(directory, { "README.md": "Now without the provider.\n" });
    git(directory, "commit", "-am", "Mine");
    expect(await run({ branch: "shift" })).toMatchObject({ status: "unchanged", resumed: false });
    await run(PUSH);
    expect(filesOnBranch(origin)).toEqual(["README.md", "main.tf", "outputs.tf"]);
  });

  test("does not take edits that were made after the write", async () => {
    const { directory, run } = local();
    await run();
    fs.appendFileSync(path.join(directory, "outputs.tf"), "# mine\n");
    await expect(run(PUSH)).rejects.toThrow("outputs.tf has uncommitted changes");
    expect(await run({ ...PUSH, allowDirty: true })).toMatchObject({ pushed: true });
  });

  test("is not made when there is nothing to commit", async () => {
    const { directory, origin, run } = local(MODERN);
    expect(await run(PUSH)).toMatchObject({ status: "unchanged", templateProvider: "unused", pushed: false });
    expect([branches(directory), branches(origin)]).toEqual([["main"], ["main"]]);
  });

  test("that exists is added to only if it is checked out", async () => {
    const { directory, run } = local();
    git(directory, "switch", "-c", "shift");
    git(directory, "commit", "--allow-empty", "-m", "Mine");
    git(directory, "switch", "main");
    await expect(run(PUSH)).rejects.toThrow("The branch shift exists already.");
    expect(readTree(directory)).toEqual(OLD);
    git(directory, "switch", "shift");
    await run(PUSH);
    expect(git(directory, "log", "--format=%s", "main..shift")).toMatch(/^Migrate .*\nMine$/);
  });

  test.each([
    ["git does not know who commits", ["config", "user.name", ""]],
    ["no remote named origin", ["remote", "remove", "origin"]],
    ["is under way", ["update-ref", "CHERRY_PICK_HEAD", "HEAD"]],
  ])("fails before anything is written: %s", async (message, command) => {
    const { directory, run } = local();
    git(directory, ...command);
    await expect(run(PUSH)).rejects.toThrow(message);
    expect(readTree(directory)).toEqual(OLD);
  });

  test.each(["-f", "--force", "a..b", "a:b", "@", "@{-1}", "HEAD", ""])("cannot be named %j", async (name) => {
    await expect(checkBranchName(name)).rejects.toThrow("cannot be the name of a git branch");
  });
});

describe("a branch never gets half a migration", () => {
  const WITH_READER = { ...OLD, "more.tf": OLD["outputs.tf"].replace('"page"', '"more"') };

  test("from a reference that is deleted only on disk", async () => {
    const { directory, origin, run } = local(WITH_READER);
    fs.rmSync(path.join(directory, "more.tf"));
    await expect(run(PUSH)).rejects.toThrow("needs other changes to more.tf");
    expect([readTree(directory), branches(origin)]).toEqual([OLD, ["main"]]);
  });

  test("from a reference that was committed after the write", async () => {
    const { directory, origin, run } = local();
    await run();
    writeTree(directory, { "more.tf": WITH_READER["more.tf"] });
    git(directory, "add", "more.tf");
    git(directory, "commit", "-m", "Mine");
    await expect(run(PUSH)).rejects.toThrow("needs other changes to more.tf");
    expect(branches(origin)).toEqual(["main"]);
  });

  test.each([{ restart: true }, { settings: { target: "1.9" } }])("from an earlier write, with %j", async (options) => {
    const { directory, origin, run } = local();
    await run();
    await expect(run({ ...PUSH, ...options })).rejects.toThrow("needs other changes to main.tf and outputs.tf");
    git(directory, "stash");
    await run({ ...PUSH, ...options });
    expect(filesOnBranch(origin)).toEqual(["main.tf", "outputs.tf"]);
  });

  test("and uncommitted code that has no bearing on it is no obstacle", async () => {
    const { directory, origin, run } = local();
    writeTree(directory, { "draft.tf": MODERN["main.tf"] });
    await run(PUSH);
    expect(filesOnBranch(origin)).toEqual(["main.tf", "outputs.tf"]);
    expect(git(directory, "status", "--short")).toBe("?? draft.tf");
  });
});

test("a write that was thrown away does not pass for done once its files have moved on", async () => {
  const { directory, origin, run } = local();
  await run();
  writeTree(directory, { "main.tf": `${OLD["main.tf"]}# new\n`, "outputs.tf": `${OLD["outputs.tf"]}# new\n` });
  git(directory, "commit", "-am", "Upstream");
  expect(await run(PUSH)).toMatchObject({ resumed: false, pushed: true });
  expect(git(origin, "show", "shift:outputs.tf")).toBe(`${MIGRATED["outputs.tf"]}# new`);
});

test.each(["local repository", "clone"])("a dry run leaves the work of a real one in a %s", async (kind) => {
  const { workdir, run } = kind === "clone" ? listed(remote()) : local();
  await run();
  const { folder } = await run({ dryRun: true });
  expect(fs.existsSync(path.join(workdir, folder, "changes.patch"))).toBe(true);
  expect(await run(PUSH)).toMatchObject({ status: "migrated", resumed: true, pushed: true });
});

test("damaged progress is an error until --restart", async () => {
  const { folder, run } = local();
  writeTree(folder.path, { "progress.json": "" });
  await expect(run()).rejects.toThrow("it is not JSON. Pass --restart");
  expect(await run({ restart: true })).toMatchObject({ status: "migrated" });
});

describe("a clone", () => {
  test.each([
    ["a stash", ({ clone }) => git(clone, "stash", "--include-untracked")],
    ["an edit, and no progress", ({ progress }) => fs.rmSync(progress)],
  ])("is set aside if it holds %s", async (_, leave) => {
    const { workdir, folder, run } = listed(remote(MODERN));
    await run();
    writeTree(folder.clone, { "mine.txt": "An hour's work.\n" });
    leave(folder);
    await run({ restart: true });
    expect(fs.readdirSync(path.join(workdir, "earlier", `${path.basename(folder.path)}.1/clone`))).toEqual(["infra"]);
  });

  test("that holds only tfshift's own commit is not kept", async () => {
    const { workdir, folder, run } = listed(remote());
    await run({ branch: "shift" });
    await run({ restart: true });
    expect(fs.readdirSync(path.join(workdir, "earlier", `${path.basename(folder.path)}.1`))).not.toContain("clone");
  });

  test("is shallow, and its branch is pushed", async () => {
    const origin = remote();
    const { folder, run } = listed(origin);
    await run(PUSH);
    expect(git(folder.clone, "rev-parse", "--is-shallow-repository")).toBe("true");
    expect(filesOnBranch(origin)).toEqual(["main.tf", "outputs.tf"]);
  });

  test("never forces a remote branch, and accepts one that has the same files", async () => {
    const origin = remote();
    await listed(origin).run(PUSH);
    const theirs = git(origin, "commit-tree", "shift^{tree}", "-p", "main", "-m", "Theirs");
    git(origin, "branch", "--force", "shift", theirs);
    expect(await listed(origin).run(PUSH)).toMatchObject({ pushed: true });
    const other = git(origin, "commit-tree", "main^{tree}", "-p", "main", "-m", "Other");
    git(origin, "branch", "--force", "shift", other);
    await expect(listed(origin).run(PUSH)).rejects.toThrow("on origin already with other content");
    expect(git(origin, "rev-parse", "shift")).toBe(other);
  });

  test("that someone worked in is set aside by --restart, not deleted", async () => {
    const { workdir, folder, run } = listed(remote());
    await run();
    writeTree(folder.clone, { "mine.txt": "An hour's work.\n" });
    expect(await run({ restart: true })).toMatchObject({ status: "migrated", resumed: false });
    const earlier = path.join(workdir, "earlier", `${path.basename(folder.path)}.1`);
    expect(read(path.join(earlier, "clone/infra/mine.txt"))).toBe("An hour's work.\n");
  });

  test("without its default branch does not pass for empty", async () => {
    const origin = remote();
    git(origin, "symbolic-ref", "HEAD", "refs/heads/gone");
    await expect(listed(origin).run()).rejects.toThrow("default branch");
  });
});

describe("a run is resumed", () => {
  const lock = (directory, folder) => {
    fs.writeFileSync(folder.commitMarker, "");
    fs.writeFileSync(path.join(directory, ".git/index.lock"), "");
  };
  const forgetCommit = ({ editProgress }) => editProgress({ commit: undefined });

  const stops = [
    ["before the plan", "planning", () => {}],
    ["before the write", "writing", () => {}],
    ["before the write was recorded", "committing", ({ editProgress }) => editProgress({ stage: "planned" })],
    ["before the commit", "committing", () => {}],
    ["with the branch made", "committing", ({ directory }) => git(directory, "branch", "shift")],
    ["with git's lock left", "committing", ({ directory, folder }) => lock(directory, folder)],
    ["before the commit was recorded", "pushing", forgetCommit],
    ["before the index was saved", "pushing", (at) => (forgetCommit(at), git(at.directory, "read-tree", "main"))],
    ["before the push", "pushing", () => {}],
    ["before the push was recorded", "pushing", ({ directory }) => git(directory, "push", "origin", "shift")],
    ["in the middle of a record", "pushing", ({ folder }) => fs.writeFileSync(`${folder.progress}.partial`, '{"ver')],
  ];
  const inClones = stops.filter(([when]) => /^before the (?:plan|write was|commit was|push was)/.test(when));

  test.each([
    ...stops.slice(1).map((stop) => ["local repository", ...stop]),
    ...inClones.map((stop) => ["clone", ...stop]),
  ])("in a %s, after a stop %s", async (kind, _, stopAt, leave) => {
    const origin = kind === "clone" ? remote() : undefined;
    const subject = origin ? { origin, ...listed(origin) } : local();
    const { folder, run, directory = folder.clone } = subject;
    await expect(run({ ...PUSH, stopAt })).rejects.toThrow("stopped");
    leave({ ...subject, directory });

    expect(await run(PUSH)).toMatchObject({ status: "migrated", files: 2, pushed: true, templateProvider: "freed" });
    expect([readTree(directory), git(directory, "status", "--short")]).toEqual([MIGRATED, ""]);
    expect(git(subject.origin, "rev-list", "main..shift")).toBe(git(directory, "rev-parse", "HEAD"));
    git(directory, "apply", "--reverse", "--check", folder.patch);
    expect(JSON.parse(read(folder.report)).files).toEqual(["main.tf", "outputs.tf"]);
  });
});

test("a commit that a hook refused is made by the next run", async () => {
  const { directory, origin, run } = local();
  const removeHook = installHook(path.join(directory, ".git"), "pre-commit", "echo Not today. >&2; exit 1");
  await expect(run(PUSH)).rejects.toThrow("git commit failed: Not today.");
  removeHook();
  writeTree(directory, { "README.md": "Edited meanwhile.\n" });
  await run(PUSH);
  expect(filesOnBranch(origin)).toEqual(["main.tf", "outputs.tf"]);
});

test("a lock that is not ours stays", async () => {
  const { directory, run } = local();
  writeTree(directory, { ".git/index.lock": "" });
  await expect(run(PUSH)).rejects.toThrow("index.lock");
  await expect(run(PUSH)).rejects.toThrow("index.lock");
});

test("progress from a newer release is refused and kept", async () => {
  const { folder, run, editProgress } = local();
  await run();
  editProgress({ version: 2 });
  await expect(run()).rejects.toThrow("has format version 2, and this tfshift reads up to 1. Upgrade tfshift.");
  expect(JSON.parse(read(folder.progress)).version).toBe(2);
});
