import fc from "fast-check";
import { applyEdits } from "../../lib/engine/edit-set.ts";
import { respace } from "../../lib/hcl/edit/format.ts";
import { configuration, SEEDED } from "../hcl/generators.js";
import { readTree } from "../support/files.js";
import { must, scratch, terraform } from "./support.js";

const withoutSpaces = (text) => text.replace(/[ \t]/g, "");

test("respace gives what `terraform fmt` gives on generated code", async () => {
  const texts = fc.sample(configuration, { ...SEEDED, numRuns: 1000 });
  const directory = scratch(Object.fromEntries(texts.map((text, index) => [`${index}.tf`, text])));
  await must(terraform(directory, ["fmt"]));
  const formatted = readTree(directory);

  // `terraform fmt` also quotes labels and unwraps "${…}", which is no matter of spaces.
  const pairs = texts
    .map((text, index) => [text, formatted[`${index}.tf`]])
    .filter(([text, expected]) => withoutSpaces(text) === withoutSpaces(expected))
    .sort(([a], [b]) => a.length - b.length);
  expect(pairs.length).toBeGreaterThan(500);
  for (const [text, expected] of pairs) expect(applyEdits({ text }, respace(text)).text).toBe(expected);
});
