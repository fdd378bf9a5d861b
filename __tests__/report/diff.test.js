import { execFileSync } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { explainChanges } from "../../lib/report/attribution.ts";
import { hunksOf } from "../../lib/report/hunks.ts";
import { renderPatch } from "../../lib/report/patch.ts";
import { renderTerminalDiff } from "../../lib/report/terminal/diff.ts";
import { stretchesOf } from "../../lib/report/words.ts";
import { readTree, scratch } from "../support/files.js";
import { lines, migrate } from "./samples.js";

function change(before, after, file = "a.txt") {
  const regions = [{ before: { start: 0, end: before.length }, after: { start: 0, end: after.length } }];
  return { file, before, after, regions };
}

/** The changed lines, with their marks in «». */
function marked(before, after) {
  const show = ({ pieces }) => pieces.map(({ text, isMarked }) => (isMarked ? `«${text}»` : text)).join("");
  const stretches = hunksOf(change(before, after)).flatMap(stretchesOf);
  return stretches.filter(({ isChanged }) => isChanged).flatMap((one) => [...one.before, ...one.after].map(show));
}

describe("word marks", () => {
  test("cover whole words and the spaces between them, but not realignment", () => {
    expect(marked('a = "${var.naïve}"\n', "a   = var.naïve\n")).toEqual(['a = «"${»var.naïve«}"»', "a   = var.naïve"]);
    expect(marked("x = one two z\n", "x = three z\n")).toEqual(["x = «one two» z", "x = «three» z"]);
  });

  test("stay in one piece where they can", () => {
    expect(marked("data.kind.x.out\n", "local.x\n")).toEqual(["«data.kind».x«.out»", "«local».x"]);
  });

  test("follow words that move to another line", () => {
    expect(marked("f(a,\n  b)\n", "g(a, b)\n")).toEqual(["«f»(a,", "  b)", "«g»(a, b)"]);
  });

  test("are left off lines that only come or only go", () => {
    expect(marked("a\n", "a\nb c\n")).toEqual(["b c"]);
  });

  test("go line by line through a stretch that is too long to compare as a whole", () => {
    const [before, after] = [lines(500, (n) => `k${n} = old`), lines(500, (n) => `k${n} = new`)];
    expect(marked(before, after).at(-1)).toBe("k499 = «new»");
  });
});

test("without its colours, the terminal's diff is the patch", () => {
  const text = fc.string({
    unit: fc.constantFrom("a", "b", "語", "😀", " ", "\t", "\n", "\n", "=", "\u0301"),
    size: "medium",
  });
  const property = fc.property(text, text, (before, after) => {
    const changes = [change(before, after)];
    expect(stripVTControlCharacters(renderTerminalDiff(changes, { color: true }))).toBe(renderPatch(changes));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("the terminal's diff marks words in reverse video and defuses control characters", () => {
  const output = renderTerminalDiff([change("\u001b[2J old\r\n", "\u001b[2J new\r\n")], { color: true });
  expect(output).toContain("\u001b[32m+\\x1b[2J \u001b[7mnew\u001b[27m\u001b[39m\n");
});

test("git applies the patch, whatever the names and line ends", async () => {
  const names = process.platform === "win32" ? [] : ['q"uote\u001b', "tab\tand\nline"];
  const texts = {
    "plain.txt": `noted_a\n${lines(20, String)}noted_b`,
    "with space/日本.txt": "\uFEFFnoted_a\r\nkept\r\nplugin\r\n",
    "emptied.txt": "plugin\n",
    ...Object.fromEntries(names.map((name) => [name, "noted_a\n"])),
  };
  const { changes } = await migrate(texts);
  const cwd = scratch(texts);
  execFileSync("git", ["-c", "core.autocrlf=false", "apply"], { cwd, input: renderPatch(changes), stdio: "pipe" });
  expect(readTree(cwd)).toEqual(Object.fromEntries(changes.map(({ file, after }) => [file, after])));
});

test("a hunk is explained by the fixes that made it: in full at the site, and by reference elsewhere", async () => {
  const gap = lines(10, String);
  const migration = await migrate({
    "a.txt": "old_x\n",
    "b.txt": `old_x noted_y\n${gap}define old_x\n${gap}noted_z\n`,
  });
  const names = (findings) => findings.map(({ message }) => message.at(-3)).join("");
  const hunks = explainChanges(migration).flatMap(({ file, hunks }) =>
    hunks.map(({ own, following }) => [file, names(own), names(following)]),
  );
  expect(hunks).toEqual([
    ["a.txt", "", "x"],
    ["b.txt", "y", "x"],
    ["b.txt", "x", ""],
    ["b.txt", "z", ""],
  ]);
});
