import fs from "node:fs";
import path from "node:path";
import { commonReasons } from "../lib/core/reasons.ts";
import { transforms } from "../transforms/index.ts";
import { projectRoot } from "./support/files.js";
import { isUpdating } from "./support/fixtures.js";

const TABLE = /(?<=<!-- reasons -->\n)[^]*?(?=<!-- \/reasons -->)/;

const pages = [
  ...transforms.map(({ id, reasons }) => [`docs/transforms/${id}.md`, reasons]),
  ["docs/commands.md", commonReasons],
];

function tableOf(reasons) {
  const row = (...cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`;
  const rows = Object.entries(reasons).map(([code, { why, help }]) => row(`\`${code}\``, why, help));
  return [row("Code", "Meaning", "What to do"), row("---", "---", "---"), ...rows].join("");
}

test.each(pages)("%s lists its reason codes in the words of `explain`", (page, reasons) => {
  const file = path.join(projectRoot, page);
  if (isUpdating)
    fs.writeFileSync(
      file,
      fs.readFileSync(file, "utf8").replace(TABLE, () => tableOf(reasons)),
    );
  expect(TABLE.exec(fs.readFileSync(file, "utf8").replaceAll("\r\n", "\n"))?.[0]).toBe(tableOf(reasons));
});

test("every link in the manual leads to a file, and to a heading in it", () => {
  const textOf = (file) => fs.readFileSync(file, "utf8").replace(/^```[^]*?^```/gm, "");
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const anchorsIn = (file) => (textOf(file).match(/(?<=^#+ ).*/gm) ?? []).map(anchorOf);
  const names = fs.readdirSync(path.join(projectRoot, "docs"), { recursive: true }).map((name) => `docs/${name}`);
  const links = ["README.md", ...names.filter((name) => name.endsWith(".md"))].flatMap(
    (page) =>
      textOf(path.join(projectRoot, page))
        .replace(/`[^`\n]*`/g, "")
        .match(/(?<=\]\()(?!https:)[^)\s]+(?=\))/g)
        ?.map((link) => ({ page, link })) ?? [],
  );
  const isBroken = ({ page, link }) => {
    const [name, anchor] = link.split("#");
    const file = path.join(projectRoot, path.dirname(page), name || path.basename(page));
    return !fs.existsSync(file) || (anchor !== undefined && !anchorsIn(file).includes(anchor));
  };
  expect(links.length).toBeGreaterThan(50);
  expect(links.filter(isBroken)).toEqual([]);
});

test("a reason code means one thing", () => {
  // Transforms that share a rewrite share its reasons.
  const distinct = new Map(pages.flatMap(([, reasons]) => Object.entries(reasons).map(([code, one]) => [one, code])));
  const codes = [...distinct.values(), ...transforms.map(({ id }) => id)];
  expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
});
