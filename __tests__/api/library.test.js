import {
  blocksOf,
  locate,
  planPaths,
  planTexts,
  projectOf,
  renderReport,
  replace,
  transforms,
  UsageError,
  writeMigration,
} from "../../api/index.ts";
import { readTree, scratch, writeTree } from "../support/files.js";

const OLD = 'variable "a" {\n  type = "string"\n}\n';
const NEW = 'variable "a" {\n  type = string\n}\n';

const renameA = {
  id: "rename-a",
  summary: "Renames the variable a",
  reasons: { renamed: { why: "It is called a.", help: "" } },
  run: (workspace) =>
    projectOf(workspace)
      .modulesWhere(() => true)
      .flatMap(({ files }) => files)
      .flatMap((file) =>
        blocksOf(file.body, "variable")
          .filter(({ labels }) => labels[0].value === "a")
          .map(({ labels: [label] }) => ({
            code: "renamed",
            at: locate(file, label),
            message: "Renamed.",
            fix: { edits: [replace(file, label, '"b"')] },
          })),
      ),
};

const afterOf = async (options) => (await planTexts({ "main.tf": OLD }, options)).changes[0]?.after;

test("the built-in transforms are listed in their order", () => {
  expect(transforms.map(({ id }) => id)).toEqual([
    "legacy-syntax",
    "template-file",
    "template-resource",
    "count-variable",
    "for-each",
    "null-resource",
    "computed-block",
  ]);
});

test.each([
  ["the built-in transforms run by default", undefined, NEW],
  ["undefined options are defaults", { only: undefined, target: undefined }, NEW],
  ["skip leaves one out", { skip: ["legacy-syntax"] }, undefined],
  ["only leaves the others out", { only: ["template-file"] }, undefined],
  ["exclude keeps a file", { exclude: ["*.tf"] }, undefined],
  ["an extra transform runs with them", { extraTransforms: [renameA] }, NEW.replace('"a"', '"b"')],
  ["only takes an extra transform's id", { extraTransforms: [renameA], only: ["rename-a"] }, OLD.replace('"a"', '"b"')],
  ["review picks fixes", { extraTransforms: [renameA], review: ({ finding }) => finding.code !== "renamed" }, NEW],
])("%s", async (_, options, expected) => {
  expect(await afterOf(options)).toBe(expected);
});

test("planning writes nothing, and writing makes the planned changes", async () => {
  const cwd = scratch({ "a/main.tf": OLD, "b/main.tf": OLD });
  const migration = await planPaths(["a"], { cwd });
  expect(migration.findings).toMatchObject([{ file: "a/main.tf", line: 2, status: "fixed" }]);
  expect(readTree(cwd)).toEqual({ "a/main.tf": OLD, "b/main.tf": OLD });
  expect(await writeMigration(migration)).toEqual([]);
  expect(readTree(cwd)).toEqual({ "a/main.tf": NEW, "b/main.tf": OLD });
});

test("nothing is written if a file changed after the plan", async () => {
  const cwd = scratch({ "a/main.tf": OLD, "b/main.tf": OLD });
  const migration = await planPaths(["."], { cwd });
  writeTree(cwd, { "b/main.tf": "# edited\n" });
  expect(await writeMigration(migration)).toEqual([expect.stringContaining("b/main.tf")]);
  expect(readTree(cwd)).toEqual({ "a/main.tf": OLD, "b/main.tf": "# edited\n" });
});

test("a migration of texts cannot be written", async () => {
  expect(await writeMigration(await planTexts({ "main.tf": OLD }))).toEqual([expect.stringContaining("main.tf")]);
});

test.each([
  ["text", "rename-a/renamed"],
  ["json", '"transform": "rename-a"'],
  ["markdown", "Renames the variable a"],
  ["sarif", "It is called a."],
  ["github", "file=main.tf,line=1"],
  ["html", "It is called a."],
])("the %s report covers an extra transform", async (format, expected) => {
  const extraTransforms = [renameA];
  const migration = await planTexts({ "main.tf": NEW }, { extraTransforms });
  expect(await renderReport(format, migration, { extraTransforms })).toContain(expected);
});

test.each([
  [async () => renderReport("xml", await planTexts({})), 'There is no format "xml".'],
  [() => planPaths("infra"), "The paths must be an array of strings, not 'infra'."],
  [() => planPaths(["missing"], { cwd: scratch() }), "missing: no such file or directory."],
  [() => planTexts({ "main.tf": 1 }), "The texts must be an object of strings"],
  [() => planTexts(new Map([["main.tf", OLD]])), "The texts must be an object of strings"],
  [() => afterOf({ dryRun: true }), 'There is no option "dryRun".'],
  [() => afterOf({ only: "template-file" }), "The option only must be an array of strings"],
  [() => afterOf({ only: ["templates"] }), 'There is no transform "templates".'],
  [() => afterOf({ countStyle: "for_each" }), `must be "length" or "for-each", not 'for_each'.`],
  [() => afterOf({ unsafe: "false" }), "The option unsafe must be true or false"],
  [() => afterOf({ target: "latest" }), '"latest"'],
  [() => afterOf({ extraTransforms: [{ id: "x" }] }), "each with an id, reasons and a run function"],
  [() => afterOf({ extraTransforms: [{ ...renameA, id: "template-file" }] }), 'the id "template-file"'],
])("bad arguments are refused (%#)", async (call, message) => {
  await expect(call()).rejects.toThrow(UsageError);
  await expect(call()).rejects.toThrow(message);
});

test("a missing cwd is a UsageError, as a missing path is", async () => {
  await expect(planPaths(["."], { cwd: `${scratch()}/absent` })).rejects.toThrow(UsageError);
});
