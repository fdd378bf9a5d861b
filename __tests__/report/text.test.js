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
      "Next steps, once `tfshift migrate` has made the fixes:",
      "  1. Run `this`:",
      "       terraform init -upgrade",
      "     Then plan.",
      "",
    ].join("\n"),
  );
});

test("a pending fix leads to `migrate`, and a written one or a skipped site does not", async () => {
  const migration = { ...(await migrate({ "a.txt": "define old_a\n" })), nextSteps: [] };
  expect(renderText(migration, preview)).toMatch(/\n\n`tfshift migrate` makes the fixes\.\n$/);
  expect(renderText(migration, { ...preview, written: true })).toBe("Fixed 1 site in 1 file, 0 skipped.\n");
  expect(await report({ "a.txt": "stuck_a\n" })).not.toContain("tfshift migrate");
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

test.each([{ written: true }, { followsDiff: true }])("with %j, a fix with no note is only counted", async (style) => {
  const output = await report({ "a.txt": "define old_a\nnoted_b\nstuck_c\nstuck_d\n" }, style);
  expect(output.match(/(?<=--> ).*/g)).toEqual(["a.txt:2:1", "a.txt:3:1", "a.txt:4:1"]);
  expect(output).toContain("2 | noted_b\n");
  expect(output.match(/Rewrite it by hand/g)).toHaveLength(1);
  expect(output).toContain(" 2 sites in 1 file, 2 skipped.");
});

describe("hundreds of findings", () => {
  const many = files(100, (index) => `define old_a\ndefine old_b\nstuck_s${index}\nnoted_n${index}\nrisky_r\n`);
  const length = (text) => text.trimEnd().split("\n").length;

  test.each([{}, { written: true }, { columns: 50 }])(
    "fit in 60 lines with %j, and say how to see the rest",
    async (style) => {
      const output = await report(many, style);
      expect(length(output)).toBeLessThanOrEqual(60);
      expect(length(output)).toBeGreaterThan(55);
      expect(output).toMatch(/^skipped \[toy\/stuck\] 100 sites, \d+ of them\s+below/m);
      expect(output.match(/Rewrite it by hand/g)).toHaveLength(1);
      expect(output).toContain("\n  modules/m0/main.txt:3:1: s0 cannot move.\n");
      expect(output).toContain("n0 is as visible as");
      expect(output).toContain("--verbose`");
      expect(output).toContain(" 300 sites in 100 files, 200 skipped.");
      expect(output).toContain("terraform init -upgrade");
      expect(output.includes("  modules/m0/main.txt:1, 2 and 4\n")).toBe(!style.written);
    },
  );

  test("indent the wrapped lines of a heading or a site", async () => {
    const output = await report(many, { written: true, columns: 40 });
    const digest = output.slice(0, output.indexOf("`tfshift check")).split("\n");
    expect(digest.filter((line) => !/^(?:$|to review|skipped| {2}modules| {4}\S)/.test(line))).toEqual([]);
    expect(digest.filter((line) => line.startsWith("    ")).length).toBeGreaterThan(5);
    expect(Math.max(...digest.map((line) => line.length))).toBeLessThanOrEqual(40);
  });

  test("are all there with --verbose", async () => {
    const output = await report(many, { written: true, verbose: true });
    expect(output.match(/-->/g)).toHaveLength(500);
    expect(output.match(/= note:/g)).toHaveLength(100);
    expect(output.match(/Rewrite it by hand/g)).toHaveLength(1);
  });

  test("hide no rare cause, help or kind of note", async () => {
    const migration = await migrate(many);
    const noted = migration.findings.find(({ notes }) => notes.length > 0);
    const stuck = migration.findings.find(({ code }) => code === "stuck");
    const findings = [
      ...migration.findings,
      { ...noted, notes: ["The template fails today."] },
      { ...stuck, code: "rare", message: "One.", help: "Do this." },
      { ...stuck, code: "rare", message: "Another.", help: "Do that." },
    ];
    const output = renderText({ ...migration, findings }, preview);
    expect(output).toContain("The template fails today.");
    expect(output).toContain(
      [
        "skipped [toy/rare] 2 sites. Do this.",
        "  modules/m0/main.txt:3:1: One.",
        "  For the following: Do that.",
        "  modules/m0/main.txt:3:1: Another.",
      ].join("\n"),
    );
  });

  test("never cut the next steps, which no later run can give", async () => {
    const nextSteps = Array.from({ length: 80 }, (_, index) => `Step ${index}.`);
    const migration = { ...(await migrate(many)), nextSteps };
    const output = renderText(migration, { ...preview, written: true });
    expect(output.match(/Step \d+/g)).toHaveLength(80);
    expect(output).toContain("s0 cannot move.");
    expect(renderText(migration, { ...preview, verbose: true }).match(/Step \d+/g)).toHaveLength(80);

    const pending = renderText(migration, preview);
    expect(length(pending)).toBeLessThanOrEqual(60);
    expect(pending).toMatch(/\n`tfshift migrate` makes the fixes and gives 80 next steps\. .*\n$/);
  });

  test("give a place for each cause and each kind of note, however little room is left", async () => {
    const migration = await migrate(many);
    const noted = migration.findings.find(({ notes }) => notes.length > 0);
    const stuck = migration.findings.find(({ code }) => code === "stuck");
    const words = Array.from("abcdefghijklmnopqrtuvwxyz", (letter) => letter.repeat(4));
    const findings = [
      ...migration.findings,
      ...words.map((word) => ({ ...noted, notes: [`It is ${word}.`] })),
      ...words.map((code) => ({ ...stuck, code, file: `${code}.tf` })),
    ];
    const output = renderText({ ...migration, findings }, { ...preview, written: true });
    for (const word of words) {
      expect(output).toContain(`It is ${word}.`);
      expect(output).toContain(`skipped [toy/${word}] 1 site at ${word}.tf:3:1. Rewrite it by hand.`);
    }
    expect(output).toContain("skipped [toy/stuck] 100 sites, such as modules/m0/main.txt:3:1.");
  });

  test("leave room for every secret before they repeat another note", async () => {
    const migration = await migrate(many);
    const noted = migration.findings.find(({ notes }) => notes.length > 0);
    const secrets = Array.from({ length: 10 }, (_, index) => ({
      ...noted,
      notes: [`nonsensitive() keeps s${index}.`],
    }));
    const findings = [...migration.findings, ...secrets];
    expect(renderText({ ...migration, findings }, { ...preview, written: true }).match(/nonsensitive/g)).toHaveLength(
      10,
    );
  });
});

test("colour adds nothing but colour", async () => {
  const texts = { "a.txt": "stuck_b\ndefine old_a\n" };
  const coloured = await report(texts, { color: true, columns: 30 });
  expect(coloured).toContain("\u001b[33mskipped");
  expect(stripVTControlCharacters(coloured)).toBe(await report(texts, { columns: 30 }));
});

test.each([1, 50])("no control character of the user's reaches the terminal, in %i copies", async (copies) => {
  const migration = await saturatedWith("\u001b]0;title\u0007\r\u009b2J\u202E");
  const output = renderText({ ...migration, findings: Array(copies).fill(migration.findings).flat() }, preview);
  expect(output).not.toMatch(/(?!\n)[\p{Cc}\u202E]/u);
  expect(output).toContain("\\x1b]0;title\\x07");
});
