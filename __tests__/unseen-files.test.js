// Hide, spoil or move any one file of a fixture, and no fix that depended on it is still made: with the file put back,
// a second run arrives at just what a run on the whole tree gives.
import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readEvidence } from "../lib/commands/evidence.ts";
import { planSettings } from "../lib/commands/migration.ts";
import { memoryTree } from "../lib/engine/memory-tree.ts";
import { plan } from "../lib/engine/plan.ts";
import { isHclFile } from "../lib/terraform/file-kinds.ts";
import { selectTransforms } from "../transforms/index.ts";
import { readTree } from "./support/files.js";
import { fixturesOf } from "./support/fixtures.js";

const withContents = (tree, path, contents) => ({
  ...tree,
  read: (file) => (file === path ? contents : tree.read(file)),
});

const MISHAPS = {
  hidden: (tree, path) => withContents(tree, path, { unreadable: "The file cannot be read." }),
  spoiled: (tree, path) => withContents(tree, path, { path, text: `${tree.read(path).text}\n}}} \${\n` }),
  moved: (tree, path) => ({ ...tree, standingOf: (file) => (file === path ? "vendored" : tree.standingOf(file)) }),
};

async function migrate({ options, transforms }, texts, mishap = (tree) => tree) {
  const settings = { ...options, ...selectTransforms({ ...options, only: transforms }) };
  const evidence = readEvidence(settings, { exists: (file) => file in texts, read: (file) => texts[file] });
  const tree = mishap(memoryTree(texts, options.exclude));
  const { changes } = await plan([{ tree, evidence }], planSettings(settings));
  return changes.length === 0
    ? texts
    : { ...texts, ...Object.fromEntries(changes.map(({ file, after }) => [file, after])) };
}

/** The order of fixes decides where code goes, and so which braces and headers it needs. */
function linesOf(texts) {
  const lines = Object.entries(texts).flatMap(([file, text]) =>
    text.split("\n").map((line) => `${posix.dirname(file)}: ${line.replace(/\s+/g, " ").trim().replace(/,$/, "")}`),
  );
  return lines.filter((line) => !/: (?:\}|locals \{|)$/.test(line)).toSorted((a, b) => a.localeCompare(b));
}

/** Mishaps after which the result differs, though no fix depended on the file. */
const DIFFERENT = {
  // Locals that a template was taken from stay, since the file may use them.
  "template-file fixes-that-meet": /spoiled/,
  // A setting is added in a block of its own, since the one that is there cannot be edited.
  "template-file tofu-twin-floors-raised": /spoiled/,
  "template-file tofu-twin-provider": /spoiled/,
  // A wrapper keeps a variable that it no longer passes on.
  "count-variable nested-pass-through": /moved/,
  "count-variable wrapper-with-other-names": /moved/,
  // The count of a wrapper is proved by itself, and its callee is passed the length.
  "count-variable wrapper-uses-its-count": /spoiled/,
  // A call that is converted first has the moves inside it written by key, and not by index.
  "for-each calls-data-and-tests": /^site\//,
  // Lists keep their brackets, and the other fixes remove what showed that the code is of 0.11.
  "legacy-syntax pinned-with-target": /^main\.tf hidden/,
  // A list or a map whose values are not all seen holds `any`.
  "legacy-syntax quoted-style-running-on-013": /^main\.tf spoiled/,
  "legacy-syntax old-tokens": /^main\.tf (?:moved|spoiled)/,
  // A variable file that cannot be written gets a todo at its variable.
  "legacy-syntax map-default-merged-with-tfvars": /moved/,
  "legacy-syntax map-as-block-in-tfvars": /moved/,
  // A todo names the file that may be of 0.11, once another transform has removed the signs of that.
  "count-variable dns-entries-legacy-syntax": /^modules\/server\/main\.tf spoiled/,
  "count-variable legacy-syntax-left-as-it-is": /^modules\/server\/main\.tf spoiled/,
  "legacy-syntax era-lost-when-skipped": /^terraform\.tfvars (?:hidden|spoiled)/,
  "legacy-syntax site-lost-when-skipped": /^old\.tf spoiled/,
};

describe.each(["template-file", "count-variable", "for-each", "legacy-syntax"])("%s", (id) => {
  for (const fixture of fixturesOf(id)) {
    const texts = readTree(fixture.input);
    const paths = Object.keys(texts).filter((path) => isHclFile(path) || /\.hcl$|\.tpl$|\.sh$/.test(path));
    const hasLinks = Object.values(texts).some((text) => text.startsWith("-> "));
    if (paths.length < 2 || hasLinks || fixture.options.unsafe) continue;

    test(`${fixture.name}`, async () => {
      const whole = linesOf(await migrate(fixture, texts));
      // Where for_each cannot be proved, the count becomes a length.
      const withLength = { ...fixture, options: { ...fixture.options, countStyle: "length" } };
      const fallback = fixture.options.countStyle ? linesOf(await migrate(withLength, texts)) : whole;
      const differing = {};
      for (const path of paths) {
        for (const [name, mishap] of Object.entries(MISHAPS)) {
          const partial = await migrate(fixture, texts, (tree) => mishap(tree, path));
          if (partial === texts || DIFFERENT[`${id} ${fixture.name}`]?.test(`${path} ${name}`)) continue;
          const lines = linesOf(await migrate(fixture, { ...partial, [path]: texts[path] }));
          if (isDeepStrictEqual(lines, whole) || isDeepStrictEqual(lines, fallback)) continue;
          differing[`${path} ${name}`] = { lacks: without(whole, lines), adds: without(lines, whole) };
        }
      }
      expect(differing).toEqual({});
    });
  }
});

function without(lines, others) {
  return lines.filter((line) => !others.includes(line));
}
