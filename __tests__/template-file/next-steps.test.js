import path from "node:path";
import { planPaths, planTexts } from "../../api/plan.ts";
import { scratch } from "../support/files.js";

const BACKEND = 'terraform {\n  backend "s3" {}\n}\n';
const block = (name) =>
  `data "template_file" "${name}" {\n  template = "hello"\n}\n\noutput "${name}" {\n  value = data.template_file.${name}.rendered\n}\n`;
const roots = (directories, text = block("a")) =>
  Object.fromEntries(directories.map((directory) => [`${directory}/main.tf`, BACKEND + text]));
const removalCommands = ({ nextSteps }) => nextSteps.at(-1).match(/(?<=^ {2}).*/gm);

test("a few addresses are spelled out, and many are read from the state", async () => {
  expect(removalCommands(await planTexts(roots(["a"])))).toContain("terraform -chdir=a state rm data.template_file.a");
  const many = Array.from({ length: 9 }, (_, index) => block(`t${index}`)).join("");
  expect(removalCommands(await planTexts(roots(["a"], many)))).toEqual([
    "terraform -chdir=a init",
    "(cd a && terraform state pull | tfshift state-steps | sh)",
  ]);
});

test.each([
  [".", ["a", "b", "c"], "."],
  [".", ["live/a", "live/ab", "live/a/c"], "live"],
  [".", ["my live", "my live/a", "my live/b"], "'my live'"],
  ["a", ["a", "b", "c"], ".."],
  ["a/b", ["a/b", "a/c", "d"], "../.."],
])("from %s, the roots %j get one command, for %s", async (from, directories, common) => {
  const top = scratch(roots(directories));
  const migration = await planPaths([top], { cwd: path.join(top, from) });
  expect(removalCommands(migration)).toEqual([`tfshift state-steps --all ${common} | sh`]);
});

test("many roots that still need the provider share a step", async () => {
  const text = `${block("a")}# tfshift-ignore\n${block("kept")}`;
  expect((await planTexts(roots(["a", "b"], text))).nextSteps).toEqual([
    "The root module a still needs the template provider for data.template_file.kept in a/main.tf.",
    "The root module b still needs the template provider for data.template_file.kept in b/main.tf.",
  ]);
  expect((await planTexts(roots(["a", "b", "c"], text))).nextSteps).toEqual([
    expect.stringMatching(/^The root modules a, b and c still need the template provider for .* in c\/main\.tf\.$/),
  ]);
});
