// jscodeshift hands over files and not directories, which must not change what a migration comes to.
import fs from "node:fs";
import path from "node:path";
import { migrateFiles } from "../../api/jscodeshift/migrate-files.ts";
import { transforms } from "../../transforms/index.ts";
import { readTree, scratch } from "../support/files.js";
import { fixturesOf } from "../support/fixtures.js";

const flagOf = (option) => option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

const spanningDirectories = transforms
  .flatMap(({ id }) => fixturesOf(id).map((fixture) => ({ id, ...fixture })))
  .filter(({ input }) => Object.keys(readTree(input)).some((file) => file.includes("/")));

/** Outside git only the directories of the given files are read, and a Terragrunt unit need not have any. */
function hasUnitOutOfSight({ input }) {
  const files = Object.keys(readTree(input));
  const given = new Set(files.filter((file) => file.endsWith(".tf")).map(path.posix.dirname));
  return files.some((file) => file.endsWith("/terragrunt.hcl") && !given.has(path.posix.dirname(file)));
}

describe.each(["in", "outside"])("%s git", (where) => {
  const fixtures = spanningDirectories.filter((fixture) => where === "in" || !hasUnitOutOfSight(fixture));
  test.each(fixtures)("$id/$name comes out whole or untouched", async (fixture) => {
    const { id, input, output, transforms: only, options } = fixture;
    const directory = scratch(input);
    if (where === "in") fs.mkdirSync(path.join(directory, ".git"));
    const before = readTree(directory);
    const extensions = id === "computed-block" ? "go" : "tf";
    const files = Object.keys(before)
      .filter((file) => file.endsWith(`.${extensions}`))
      .map((file) => path.join(directory, file));
    const placed = (value) => (Array.isArray(value) ? value.map((file) => `${directory}=${directory}/${file}`) : value);
    const flags = Object.fromEntries(Object.entries(options).map(([option, value]) => [flagOf(option), placed(value)]));

    const outcomes = await migrateFiles({ only, files, options: { ...flags, extensions, "allow-dirty": true } });
    const after = readTree(directory);
    const expected = fs.existsSync(output) ? readTree(output) : before;
    const isHeldBack = Object.values(outcomes).some(({ reports }) => reports.join().includes("/not-writable]"));
    expect(isHeldBack ? [expected, before] : [expected]).toContainEqual(after);
  });
});
