import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { renderSarif } from "../../lib/report/sarif.ts";
import { findingOf, transformOf } from "../engine/support.js";
import { lines, migrate, preview, saturatedWith } from "./samples.js";

const require = createRequire(import.meta.url);

const TEXTS = {
  "app/main.txt": "\uFEFFdefine old_a 😀 define old_b\r\nold_a+old_b\r\n",
  "app/plugins.txt": "plugin\n",
  "app/templates/user data#1.txt": "old_a",
  "other/main.txt": "noted_c\nstuck_d\n# tfshift-ignore\nnoted_e\n",
};

const runOf = (migration, context = preview) => JSON.parse(renderSarif(migration, context)).runs[0];

const byOffsets = (_, { charOffset, charLength }) => [charOffset, charOffset + charLength];
const byLines = (text, { startLine, startColumn, endLine, endColumn }) => {
  const offset = (line, column) => text.split(/(?<=\n)/, line - 1).join("").length + column - 1;
  return [offset(startLine, startColumn), offset(endLine, endColumn)];
};

/** The files that a fix changes, as a reader of SARIF would leave them. */
function applied({ artifactChanges }, texts, spanOf) {
  const entries = artifactChanges.map(({ artifactLocation, replacements }) => {
    const file = decodeURIComponent(artifactLocation.uri);
    const [, mark, original] = /^(\uFEFF?)([^]*)/.exec(texts[file]);
    const text = replacements.reduceRight((current, { deletedRegion, insertedContent }) => {
      const [start, end] = spanOf(original, deletedRegion);
      return current.slice(0, start) + insertedContent.text + current.slice(end);
    }, original);
    return [file, mark + text];
  });
  return Object.fromEntries(entries);
}

test("every kind of log is valid against the 2.1.0 schema", async () => {
  const schema = require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  const migrations = [await migrate({}), await migrate(TEXTS), await saturatedWith("a b%#?:[x](y)語")];
  for (const migration of migrations) {
    for (const written of [false, true]) {
      validate(JSON.parse(renderSarif(migration, { ...preview, written })));
      expect(validate.errors).toBeNull();
    }
  }
});

test.each([
  ["offsets", byOffsets],
  ["lines and columns", byLines],
])("any one fix, applied by %s, migrates its whole module and no other", async (_, spanOf) => {
  const app = {
    "app/main.txt": "\uFEFFdefine new_a 😀 define new_b\r\nnew_a+new_b\r\n",
    "app/plugins.txt": "",
    "app/templates/user data#1.txt": "new_a",
  };
  const other = { "other/main.txt": "new_c\nstuck_d\n# tfshift-ignore\nnoted_e\n" };
  const outcomes = runOf(await migrate(TEXTS)).results.map(({ fixes }) => fixes && applied(fixes[0], TEXTS, spanOf));
  expect(outcomes).toEqual([app, app, app, other, undefined, undefined]);
});

test("a module with very many sites has its fix once, and the other results point to it", async () => {
  const texts = { "a.txt": lines(200, (n) => `noted_a${n}`) };
  const [first, ...rest] = runOf(await migrate(texts)).results;
  expect(applied(first.fixes[0], texts, byLines)).toEqual({ "a.txt": lines(200, (n) => `new_a${n}`) });
  expect(rest.filter(({ fixes, message }) => !fixes && message.text.includes("result at a.txt:1:1"))).toHaveLength(199);
});

test("fixes that are on disk are not offered again", async () => {
  const { results } = runOf(await migrate({ "a.txt": "noted_a\n" }), { ...preview, written: true });
  expect(results.map(({ level, fixes }) => [level, fixes])).toEqual([["note", undefined]]);
});

test("results name their rules, and an ignore comment is a suppression", async () => {
  const { tool, results } = runOf(await migrate(TEXTS));
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(results.map(({ ruleId }) => ruleId));
  expect(tool.driver.rules[0]).toMatchObject({
    id: "toy/renamed",
    shortDescription: { text: "The old name is gone." },
  });
  expect(results.filter(({ suppressions }) => suppressions.length > 0).map(({ ruleId }) => ruleId)).toEqual([
    "toy/ignored",
  ]);
});

test("errors make the invocation a failure, and users' text makes no link", async () => {
  expect(runOf(await saturatedWith("a[0] [x](y)")).invocations).toEqual([
    {
      executionSuccessful: false,
      toolExecutionNotifications: [{ level: "error", message: { text: "a[0] \\[x\\](y)" } }],
    },
  ]);
});

test("braces are doubled in every message, and not in the code of a fix", async () => {
  const { results, tool, invocations } = runOf(await saturatedWith("${a} {0}"), { ...preview, transforms: [] });
  const messages = [
    ...results.flatMap(({ message, relatedLocations }) => [message, relatedLocations[0].message]),
    ...tool.driver.rules.flatMap((rule) => [rule.shortDescription, rule.fullDescription, rule.help]),
    invocations[0].toolExecutionNotifications[0].message,
    results[0].fixes[0].description,
  ];
  for (const { text } of messages) expect(text).toContain("${{a}} {{0}}");

  const edits = [{ file: "a.txt", start: 0, end: 1, text: "{}" }];
  const transforms = [transformOf(({ changed }) => (changed.length > 0 ? [] : [findingOf(edits)]))];
  const [{ fixes }] = runOf(await migrate({ "a.txt": "x" }, { transforms })).results;
  expect(applied(fixes[0], { "a.txt": "x" }, byOffsets)).toEqual({ "a.txt": "{}" });
});
