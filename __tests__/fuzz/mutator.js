// Seeded mutations of the project's own fixtures. It uses nothing of jest, so that scripts can use it too.
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";

/** What parsers trip over: every delimiter and keyword, half-finished forms and odd characters. */
// prettier-ignore
const FRAGMENTS = [
  "{", "}", "[", "]", "(", ")", ",", ".", "...", ":", "::", "?", "=", "=>", "==", "!", "-", "*", "/", "%", "&&", "<", ">",
  '"', '\\"', "\\", "\\n", "\\u00e9", "\\U0001F600", "\\x41", "'", "$", "$$", "%%", "${", "$${", "%{", "%%{", "~", "~}", "${~",
  "%{ if a }", "%{ else }", "%{ endif }", "%{ for a, b in c }", "%{ endfor }", "for ", " in ", " if ", "null", "true",
  "<<EOF\n", "<<-EOF\n", "\nEOF\n", "EOF", "#", "//", "/*", "*/", "/* a */", "/*\n*/", "# a\n", ".*", "[*]", ".0", "0", "1.5", "1e3", "e",
  "\n", "\r\n", "\r", "\t", " ", "\f", "\0", "\uFEFF", "\u00A0", "\u0085", "\u2028", "é", "e\u0301", "😀", "_", "a", "a = 1", "a {}", "f(",
];

/** The inputs of all fixtures whose names match, as `{ file, text }`. */
export function fixtureFiles(projectRoot, pattern) {
  return fs
    .readdirSync(path.join(projectRoot, "__testfixtures__"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && pattern.test(entry.name) && /[/\\]input\b/.test(entry.parentPath))
    .map((entry) => path.join(entry.parentPath, entry.name))
    .sort()
    .map((file) => ({ file, text: fs.readFileSync(file, "utf8") }));
}

const position = fc.noBias(fc.nat());
const length = fc.integer({ min: 1, max: 24 });
const splice = (text, at, removed, added) => {
  const start = at % (text.length + 1);
  return text.slice(0, start) + added + text.slice(start + removed);
};

/** Functions from a text to a slightly different one. `donors` are texts to take pieces from. */
export function mutation(donors) {
  const fragment = fc.noBias(fc.constantFrom(...FRAGMENTS));
  const piece = fc.tuple(position, position, length).map(([which, at, size]) => {
    const donor = donors[which % donors.length];
    return donor.slice(at % (donor.length + 1)).slice(0, size);
  });
  const splicing = (removed, added) =>
    fc.tuple(position, removed, added).map((args) => (text) => splice(text, ...args));
  const besideDelimiter = fc.tuple(position, fc.nat(1), fragment).map(([which, side, added]) => (text) => {
    const delimiters = [...text.matchAll(/[^\w ]/g)];
    return splice(text, (delimiters[which % delimiters.length]?.index ?? 0) + side, 0, added);
  });
  return fc.oneof(
    { weight: 4, arbitrary: besideDelimiter },
    { weight: 3, arbitrary: splicing(fc.nat(1), fragment) },
    { weight: 2, arbitrary: splicing(fc.constant(1), fc.constant("")) },
    { weight: 1, arbitrary: splicing(length, fc.constant("")) },
    { weight: 2, arbitrary: splicing(fc.nat(8), piece) },
    { weight: 1, arbitrary: position.map((at) => (text) => splice(text, at, Infinity, "")) },
  );
}

/** A fast-check arbitrary: one of `texts` after up to three mutations. It can always be saved as UTF-8. */
export function mutantOf(texts, donors = texts) {
  return fc
    .tuple(position, fc.array(mutation(donors), { minLength: 1, maxLength: 3 }))
    .map(([which, mutations]) =>
      mutations.reduce((text, mutate) => mutate(text), texts[which % texts.length]).toWellFormed(),
    );
}
