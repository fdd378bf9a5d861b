// Every Terraform fixture, saved in each of the ways that people do, has to give what the clean one gives.
import { fixtureTrees, isNative, migrateTree } from "./fuzz/trees.js";
import { projectRoot } from "./support/files.js";
import { isByDesign } from "./variants-by-design.js";
import { SAVINGS, tokensOf } from "./variants-savings.js";

const trees = fixtureTrees(projectRoot);
beforeAll(async () => {
  for (const tree of trees) tree.clean = await migrateTree(tree.texts, tree.options);
});

/** What a fix writes in place of shorter code, to give comments a place. */
const ROOM_FOR_COMMENTS = /\w_values\b|\bflatten\b|\brequired_providers\b|\blocals\b/g;

/** What new text has to keep of the way in which a file was saved. */
const STYLES = {
  "CRLF between tokens": (text) => tokensOf(text).every((token) => token.kind !== "newline" || token.text === "\r\n"),
  "CRLF everywhere": (text) => !/(?<!\r)\n/.test(text),
  "a BOM": (text) => text.lastIndexOf("\uFEFF") === 0,
  tabs: (text) => SAVINGS.tabs(text, "main.tf") === text,
  "no final newline": (text) => !text.endsWith("\n"),
};

const mapFiles = (texts, change) => Object.fromEntries(Object.entries(texts).map(([file, text]) => change(file, text)));

const findingsOf = ({ findings }) => findings.map(({ file, status, code }) => `${file} ${status} ${code}`).toSorted();

/** Without layout, comments and the quotes of labels. */
function codeOf(file, text) {
  const tokens = isNative(file) ? tokensOf(SAVINGS["unquoted labels"](text, file)) : [];
  const words = tokens.filter((token) => token.kind !== "newline" && token.kind !== "comment");
  return (tokens.length > 0 ? words.map((token) => token.text).join(" ") : text).replace(/[\r\uFEFF]/g, "").trim();
}

const commentsOf = (file, text) =>
  (isNative(file) ? tokensOf(text.replaceAll("\r", "")) : []).flatMap((token) =>
    token.kind === "comment" ? token.text : [],
  );

const holds = (text, comment) => text.replaceAll("\r", "").includes(comment);

/** A comment may go with code that is deleted, but not with code that is rewritten. */
function lostComments({ before, after, regions }) {
  const rewritten = regions.filter((region) => after.slice(region.after.start, region.after.end).trim() !== "");
  return rewritten
    .flatMap((region) => before.slice(region.before.start, region.before.end).match(/¶\d+ /g) ?? [])
    .filter((comment) => !after.includes(comment));
}

function differences(saving, texts, clean, result) {
  const [expected, received] = [findingsOf(clean), findingsOf(result)];
  if (String(expected) !== String(received)) return [{ aspect: "findings", expected, received }];
  const found = [];
  for (const [file, after] of Object.entries(result.after)) {
    const rooms = (text) => text.match(ROOM_FOR_COMMENTS)?.length ?? 0;
    const madeRoom = after.includes("¶") && rooms(after) > rooms(clean.after[file]);
    if (!madeRoom && codeOf(file, after) !== codeOf(file, clean.after[file]))
      found.push({ aspect: "code", expected: clean.after[file], received: after });
    // A comment that was copied from another file only has to survive in one.
    const homesOf = (comment) => (holds(texts[file], comment) ? [after] : Object.values(result.after));
    const isKept = (comment) => homesOf(comment).some((text) => holds(text, comment));
    const lost = commentsOf(file, clean.after[file]).filter((comment) => !isKept(comment));
    if (lost.length > 0) found.push({ aspect: "own comments", lost });
    const hasStyle = STYLES[saving];
    const showsStyle = isNative(file) && hasStyle?.(texts[file]) && (saving !== "tabs" || texts[file].includes("\t"));
    if (showsStyle && after.trim() !== "" && !hasStyle(after)) found.push({ aspect: "style", received: after });
  }
  const lost = result.changes.flatMap(lostComments);
  return lost.length > 0 ? [...found, { aspect: "comments", lost }] : found;
}

test.each(Object.entries(SAVINGS))("%s", async (saving, save) => {
  const faults = [];
  let varied = 0;
  for (const { name, texts: original, options, clean } of trees) {
    const texts = mapFiles(original, (file, text) => [file, save(text, file)]);
    varied += Number(Object.keys(texts).some((file) => texts[file] !== original[file]));
    for (const difference of differences(saving, texts, clean, await migrateTree(texts, options))) {
      if (!isByDesign(`${saving}: ${difference.aspect} of ${name}`)) faults.push({ name, ...difference });
    }
  }
  expect(faults).toEqual([]);
  expect(varied).toBeGreaterThan(trees.length / 2);
});

test("accents, emoji and spaces in paths and text, and Windows separators", async () => {
  const ACCENTS = " é e\u0301 😀";
  const accented = (text) => text.replace(/(?=\.tpl\b)|(?<=\bmain)(?=\.(?:tf|tofu)$)|(?<=^# \w+\b)(?![-:])/gm, ACCENTS);
  const plain = (text) => text.replaceAll(ACCENTS, "");
  const squeezed = (file, text) => [plain(file), plain(text).replace(/ +/g, " ")];
  for (const { name, texts, options, clean } of trees) {
    const saved = mapFiles(texts, (file, text) => [accented(file).replaceAll("/", "\\"), accented(text)]);
    const result = await migrateTree(saved, options);
    const after = mapFiles(result.after, (file, text) => squeezed(file.replaceAll("\\", "/"), text));
    expect({ name, findings: findingsOf(result).map(plain).toSorted(), after }).toEqual({
      name,
      findings: findingsOf(clean),
      after: mapFiles(clean.after, squeezed),
    });
  }
});
