// Terraform rejects each input, and applies the output with the values that the old code meant.
import path from "node:path";
import { projectRoot } from "../support/files.js";
import { fixturesOf } from "../support/fixtures.js";
import { judge } from "./judge.js";
import { must, scratch, terraform } from "./support.js";

const fixtures = fixturesOf("legacy-syntax");

async function warningsIn(directory) {
  await must(terraform(directory, ["init"]));
  return JSON.parse(await must(terraform(directory, ["validate", "-json"]))).diagnostics.map(({ summary }) => summary);
}

async function isRejected(input) {
  const directory = scratch(input);
  const fails = async (command) => (await terraform(directory, [command])).code !== 0;
  return (await fails("init")) || fails("validate");
}

const example = {
  name: "the example",
  input: path.join(projectRoot, "examples/legacy-syntax"),
  transforms: ["legacy-syntax"],
  options: {},
  outputs: { hosts: ["www.example.com", "api.example.com"], tags: { Name: "shop", Team: "web" } },
};

test.each([...fixtures.filter(({ outputs }) => outputs), example])(
  "$name is rejected before, and applies without a warning after",
  async (fixture) => {
    expect(await isRejected(fixture.input)).toBe(true);
    const [applied] = await judge(fixture);
    expect(await warningsIn(applied)).toEqual([]);
  },
);

test.each(fixtures.filter(({ applies }) => applies))(
  "$name loses its warnings and plans no change",
  async (fixture) => {
    expect(await warningsIn(scratch(fixture.input))).not.toEqual([]);
    const [applied] = await judge(fixture);
    expect(await warningsIn(applied)).toEqual([]);
  },
);
