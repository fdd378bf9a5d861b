import { escapeMarkdown, markdownBlock, markdownCode } from "../../lib/report/escape.ts";
import { renderMarkdown } from "../../lib/report/markdown.ts";
import { files, lines, migrate, preview, saturatedWith } from "./samples.js";

const GITHUB_LIMIT = 65_536;

const report = async (texts) => renderMarkdown(await migrate(texts), preview);
const count = (text, part) => text.split(part).length - 1;

test("the body has totals, next steps, what to check, what was skipped and the diffs", async () => {
  expect(
    await report({ "a.txt": "define old_a\nnoted_n\nstuck_s\nrisky_r\n", "b.txt": "old_a\nstuck_s\n" }),
  ).toMatchSnapshot();
});

test("diffs are dropped before anything else, and whole", async () => {
  const body = await report(files(150, (index) => `${lines(20, (n) => `define old_a${n}`)}stuck_s${index}\n`));
  expect(body.length).toBeLessThan(GITHUB_LIMIT);
  expect(body.length).toBeGreaterThan(GITHUB_LIMIT * 0.9);
  expect(count(body, "cannot move")).toBe(150);
  expect(count(body, "Rewrite it by hand")).toBe(1);
  expect(count(body, "(20 fixes)")).toBe(150);
  const shown = count(body, "<details>");
  expect(count(body, "```\n\n</details>")).toBe(shown);
  expect(body).toContain(`Left out for length: ${150 - shown} of 150.`);
});

test("with thousands of findings every section keeps a share, and the totals stay true", async () => {
  const body = await report(files(1500, (index) => `define old_a\nnoted_n${index} 語語\nstuck_s${index}\n`));
  expect(Buffer.byteLength(body)).toBeLessThan(GITHUB_LIMIT);
  expect(body).toContain("Would fix 3000 sites in 1500 files, 1500 skipped.");
  expect(body).toContain("terraform init -upgrade");
  for (const part of ["as visible as", "cannot move", "(2 fixes)"]) expect(count(body, part)).toBeGreaterThan(100);
});

test("one huge diff or message does not push out the others", async () => {
  const body = await report({
    "a.txt": `noted_a ${"x".repeat(70_000)}\nstuck_${"y".repeat(70_000)}\n`,
    "b.txt": "noted_b stuck_b\n",
  });
  expect(body.length).toBeLessThan(2000);
  expect(body).toContain("+new_b stuck_b");
  expect(body).toContain("b cannot move");
});

test("outside code, users' text has no live mention, issue number, link or tag", async () => {
  const body = renderMarkdown(await saturatedWith("@team fixes #12 GH-3 [x](http://a.example) <img src=x>"), preview);
  const prose = body.replace(/^( *)```[^]*?^\1```$|`[^`\n]*`|<summary>.*<\/summary>/gm, "");
  expect(prose).toContain("team fixes");
  expect(prose).not.toMatch(/@\w|(?<!&)#\d|GH-\d|(?<!\\)(?:\[|<img|:\/\/)/);
});

test.each([
  ["a | b\nc", "a &#124; b c"],
  ["snake_case _em_ *em* $x$ &amp;", "snake_case \\_em\\_ \\*em\\* \\$x\\$ \\&amp;"],
  ["# heading", "\\# heading"],
  ["     - item", " \\- item"],
  ["1. item", "1\\. item"],
  ["1.9 or later", "1.9 or later"],
])("escapeMarkdown(%j)", (text, escaped) => expect(escapeMarkdown(text)).toBe(escaped));

test.each([
  ["a_b", "`a_b`"],
  ["`a``", "``` `a`` ```"],
  ["a\n\n# b", "`a\\n\\n# b`"],
  ["a || <b>", "<code>a &#124;&#124; \\<b\\></code>"],
])("markdownCode(%j)", (text, span) => expect(markdownCode(text)).toBe(span));

test("a fence is longer than any in the text", () => {
  expect(markdownBlock(" ````\n", "diff")).toBe("`````diff\n ````\n`````");
});
