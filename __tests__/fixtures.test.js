// One harness asserts the same things of every fixture.
import fs from "node:fs";
import { commonReasons } from "../lib/core/reasons.ts";
import { languageOf } from "../lib/engine/languages.ts";
import { secondOpinion } from "../lib/engine/second-opinion.ts";
import { planPaths } from "../lib/commands/migration.ts";
import { selectTransforms, transforms } from "../transforms/index.ts";
import { readTree, scratch, writeTree } from "./support/files.js";
import { fixturesOf, isUpdating } from "./support/fixtures.js";

const summarize = ({ file, line, status, code, message, notes, unsafe }) => ({
  at: `${file}:${line}`,
  status,
  code,
  message,
  ...(unsafe && { unsafe }),
  ...(notes.length > 0 && { notes }),
});

function record(fixture, migrated, findings) {
  fs.rmSync(fixture.output, { recursive: true, force: true });
  if (migrated) fs.cpSync(migrated, fixture.output, { recursive: true, verbatimSymlinks: true });
  fs.writeFileSync(fixture.findings, `${JSON.stringify(findings, undefined, 2)}\n`);
}

describe.each(transforms.map((transform) => [transform.id, transform]))("%s", (id, { reasons }) => {
  const fixtures = fixturesOf(id);

  for (const fixture of fixtures) {
    test(`${fixture.name}`, async () => {
      const cwd = scratch(fixture.input);
      const run = () =>
        planPaths(["."], {
          ...fixture.options,
          cwd,
          ...selectTransforms({ ...fixture.options, only: fixture.transforms }),
        });
      const { changes, findings, errors } = await run();
      writeTree(cwd, Object.fromEntries(changes.map(({ file, after }) => [file, after])));
      if (isUpdating) record(fixture, changes.length > 0 && cwd, findings.map(summarize));

      expect(errors).toEqual([]);
      expect(readTree(cwd)).toEqual(readTree(fs.existsSync(fixture.output) ? fixture.output : fixture.input));
      expect(findings.map(summarize)).toEqual(JSON.parse(fs.readFileSync(fixture.findings, "utf8")));
      expect(findings.filter(({ status, help }) => status === "skipped" && help === "")).toEqual([]);
      expect(findings.filter(({ code }) => code === "invalid-fix")).toEqual([]);
      for (const { file, after } of changes)
        expect((await languageOf(file)).check({ path: file, text: after })).toBeUndefined();
      expect(await secondOpinion(changes)).toEqual([]);
      expect((await run()).changes).toEqual([]);
    });
  }

  test("every reason code has a fixture, and every code in a fixture has a reason", () => {
    const codesIn = ({ findings }) => JSON.parse(fs.readFileSync(findings, "utf8")).map(({ code }) => code);
    const codes = new Map(transforms.map((transform) => [transform, fixturesOf(transform.id).flatMap(codesIn)]));
    // A reason that transforms share is given by shared code, so a fixture of any of them counts.
    const isShown = (code) =>
      [...codes].some(([other, own]) => other.reasons[code] === reasons[code] && own.includes(code));
    const known = [commonReasons, ...transforms.map((transform) => transform.reasons)].flatMap(Object.keys);
    expect(Object.keys(reasons).filter((code) => !isShown(code))).toEqual([]);
    expect(fixtures.flatMap(codesIn).filter((code) => !known.includes(code))).toEqual([]);
  });
});
