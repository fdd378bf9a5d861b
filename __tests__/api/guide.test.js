// Runs the code of docs/api.md as it stands there. The install test runs it again against the built package.
import fs from "node:fs";
import path from "node:path";
import { jest } from "@jest/globals";
import { planPaths, planTexts } from "../../api/index.ts";
import { projectRoot, scratch } from "../support/files.js";
import { codeBlocks, namedBlocks } from "./doc-blocks.js";

const library = JSON.stringify(path.join(projectRoot, "api/index.ts"));
const scripts = Object.entries(namedBlocks("docs/api.md", "js"));
const home = scratch(
  Object.fromEntries(scripts.map(([name, code]) => [name, code.replace('from "tfshift"', `from ${library}`)])),
);

const { unusedLocal } = await import(path.join(home, "unused-local.mjs"));
const options = { extraTransforms: [unusedLocal], only: ["unused-local"] };
const verdicts = ({ findings }) => findings.map(({ status, code }) => `${status} ${code}`);

test("the guide's script prints the guide's patch", async () => {
  const write = jest.spyOn(process.stdout, "write").mockReturnValue(true);
  await import(path.join(home, "try-it.mjs"));
  const printed = write.mock.calls.map(([text]) => text);
  write.mockRestore();
  expect(printed).toEqual(codeBlocks("docs/api.md", "diff"));
});

describe("the guide's transform", () => {
  const locals = "locals {\n  a = 1\n}\n";

  test("removes a local value together with its override", async () => {
    const { changes } = await planTexts({ "main.tf": locals, "override.tf": locals }, options);
    expect(changes.map(({ after }) => after)).toEqual(["locals {\n}\n", "locals {\n}\n"]);
  });

  test.each([
    ["a broken file", { "broken.tf": "output {{ local.a" }],
    ["a test", { "tests/a.tftest.hcl": "run { assert { condition = local.a == 1 } }" }],
  ])("skips one that %s mentions", async (_, others) => {
    const migration = await planTexts({ "main.tf": locals, ...others }, options);
    expect(verdicts(migration)).toEqual(["skipped maybe-used"]);
    expect(migration.findings[0].help).toBe("Look there, and remove it by hand.");
  });

  test("keeps one that another module uses through a link", async () => {
    const cwd = scratch({ "a/main.tf": locals, "b/outputs.tf": 'output "a" { value = local.a }\n' });
    fs.symlinkSync("../a/main.tf", path.join(cwd, "b/shared.tf"));
    expect(verdicts(await planPaths(["."], { ...options, cwd }))).toEqual([]);
  });
});
