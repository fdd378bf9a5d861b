import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { renderText } from "../../lib/report/terminal/index.ts";
import { files, migrate, preview, saturatedWith } from "./samples.js";

const report = async (texts, style, settings) => renderText(await migrate(texts, settings), { ...preview, ...style });

/** The columns of the source line that the carets stand under. */
function underlined(text) {
  const [code, marks] = text.split("\n").slice(2, 4);
  let column = 0;
  const characters = Array.from(new Intl.Segmenter().segment(code), ({ segment }) => segment);
  return characters.filter((one) => marks[(column += stringWidth(one)) - 1] === "^").join("");
}

test("fixes come first, then what was skipped, the totals and the next steps", async () => {
  expect(await report({ "a.txt": "x = stuck_b\ndefine old_a\n" })).toBe(
    [
      "would fix [toy/renamed] Renamed `a`.",
      " --> a.txt:2:8",
      "2 | define old_a",
      "  |        ^^^^^",
      "",
      "skipped [toy/stuck] b cannot move.",
      " --> a.txt:1:5",
      "1 | x = stuck_b",
      "  |     ^^^^^^^",
      "  = help: Rewrite it by hand.",
      "",
      "Would fix 1 site in 1 file, 1 skipped.",
      "",
      "Next steps:",
      "  1. Run `this`:",
      "       terraform init -upgrade",
      "     Then plan.",
      "",
    ].join("\n"),
  );
});

test("an empty run says so, but not when it could not read everything", async () => {
  const migration = await migrate({});
  expect(renderText(migration, preview)).toBe("Nothing to migrate.\n");
  expect(renderText({ ...migration, errors: ["a.tf cannot be read."] }, preview)).toBe("Nothing was migrated.\n");
});

test("it says when --unsafe would fix more, and marks such a fix once it is made", async () => {
  const texts = { "a.txt": "risky_a risky_b\n" };
  expect(await report(texts)).toContain("`--unsafe` would fix 2 more sites");
  const made = await report(texts, { written: true }, { unsafe: true });
  expect(made).toContain("fixed (unsafe) [toy/renamed]");
  expect(made).not.toContain("would fix");
});

test.each([
  ["tabs", "\t\tx = stuck_a\n"],
  ["wide characters", "名前 = '日本語' stuck_a\n"],
  ["emoji and accents", "👩‍👩‍👧 e\u0301 stuck_a\n"],
  ["a byte order mark and CRLF", "\uFEFFx stuck_a\r\n"],
  ["control characters", "\u001b[2J\u202E stuck_a\n"],
  ["a long line", `${"x".repeat(100_000)} stuck_a ${"y".repeat(100_000)}\n`],
  ["a long line of wide characters", `${"語".repeat(999)} stuck_a ${"語".repeat(999)}\n`],
])("the carets stand under the site, within the terminal's width, after %s", async (_, text) => {
  const output = await report({ "a.txt": text }, { columns: 60 });
  expect(underlined(output)).toBe("stuck_a");
  expect(Math.max(...output.split("\n").map((line) => stringWidth(line)))).toBeLessThanOrEqual(60);
});

test("a terminal gets wrapped sentences and whole commands, and a pipe gets neither wrapped", async () => {
  const [sentence, command] = ["word ".repeat(30).trim(), `terraform state rm ${"a ".repeat(40)}z`];
  const migration = { ...(await migrate({})), nextSteps: [`${sentence}\n  ${command}`] };
  const wrapped = renderText(migration, { ...preview, columns: 50 }).split("\n");
  expect(wrapped.filter((line) => line.length > 50)).toEqual([`       ${command}`]);
  expect(renderText(migration, preview)).toContain(sentence);
});

test("hundreds of findings take a few frames, and still every place and note is named", async () => {
  const output = await report(files(100, (index) => `define old_a\ndefine old_b\nstuck_s${index}\nnoted_n${index}\n`));
  expect(output.match(/-->/g)).toHaveLength(4);
  expect(output.match(/Rewrite it by hand/g)).toHaveLength(2);
  expect(output).toContain("  modules/m99/main.txt:1 and 2\n");
  expect(output).toContain("  s99 cannot move.\n    modules/m99/main.txt:3\n");
  expect(output).toContain("= note: n99 is as visible as it was.\n");
  expect(output).toContain("Would fix 300 sites in 100 files, 100 skipped.");
});

test("colour adds nothing but colour", async () => {
  const texts = { "a.txt": "stuck_b\ndefine old_a\n" };
  const coloured = await report(texts, { color: true, columns: 30 });
  expect(coloured).toContain("\u001b[33mskipped");
  expect(stripVTControlCharacters(coloured)).toBe(await report(texts, { columns: 30 }));
});

test("no control character of the user's reaches the terminal", async () => {
  const output = renderText(await saturatedWith("\u001b]0;title\u0007\r\u009b2J\u202E"), preview);
  expect(output).not.toMatch(/(?!\n)[\p{Cc}\u202E]/u);
  expect(output).toContain("\\x1b]0;title\\x07");
});
