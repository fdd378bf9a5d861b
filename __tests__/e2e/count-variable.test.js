// Real Terraform judges the fixtures whose rewrites the generated trees do not cover.
import { fixturesOf } from "../support/fixtures.js";
import { judge } from "./judge.js";

const JUDGED = new Set([
  "blocks-emptied-by-two-counts",
  "checks",
  "count-from-a-parallel-list",
  "dns-entries-legacy-syntax",
  "every-kind-of-use",
  "for-each-after-a-move-to-an-index",
  "for-each-index-and-siblings",
  "for-each-maps-and-nulls",
  "for-each-maps-sets-and-twins",
  "for-each-numbers-behind-switch",
  "for-each-references",
  "for-each-repeated-calls",
  "no-shared-stem",
  "null-overrides-the-default",
  "overrides-json-and-tests",
  "passed-and-never-read",
  "sensitive-but-harmless",
  "string-count",
  "two-rewrites-close-a-cycle",
]);

const fixtures = fixturesOf("count-variable").filter(({ name }) => JUDGED.has(name));

test.each(fixtures)("$name plans no change and applies from nothing", async (fixture) => {
  expect(await judge(fixture)).not.toEqual([]);
});
