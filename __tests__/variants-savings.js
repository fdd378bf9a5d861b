// The ways in which people save the same configuration.
import { parseConfig } from "../lib/hcl/syntax/parser.ts";
import { isName } from "../lib/hcl/syntax/scanner.ts";
import { isNative } from "./fuzz/trees.js";

/** Empty if the text does not parse. */
export function tokensOf(text) {
  const tokens = [];
  if (!parseConfig(text, tokens).ok) return [];
  return tokens.map((token) => ({ ...token, text: text.slice(token.start, token.end) }));
}

function blocksIn(text) {
  const within = ({ items }) => items.flatMap((item) => (item.kind === "block" ? [item, ...within(item.body)] : []));
  const parsed = parseConfig(text);
  return parsed.ok ? within(parsed.root) : [];
}

function edited(text, edits) {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}

/** The gaps in code, each with the tokens on its sides. Those inside strings are left out. */
function gapsIn(text) {
  const tokens = tokensOf(text);
  let depth = 0;
  const brackets = [];
  return tokens.flatMap((right, index) => {
    const left = tokens[index - 1];
    const isInString = depth > 0;
    if (['"', '\\"', "<<"].includes(right.kind)) depth++;
    if (right.kind === "template-end") depth--;
    const bracket = brackets.at(-1);
    if (["(", "[", "{"].includes(right.kind)) brackets.push(right.kind);
    if ([")", "]", "}"].includes(right.kind)) brackets.pop();
    const endsHeredoc = left?.kind === "template-end" && !left.text.endsWith('"');
    if (isInString || endsHeredoc || left?.kind === "comment" || ["comment", "end"].includes(right.kind)) return [];
    return { start: left?.end ?? right.start, end: right.start, left, right, bracket };
  });
}

/** Changes the line ends between tokens. Those in a heredoc are part of its value. */
const withLineEnds = (lineEndOf) => (text) =>
  edited(
    text,
    tokensOf(text)
      .filter(({ kind }) => kind === "newline")
      .map((token, index) => ({ ...token, text: lineEndOf(index) })),
  );

const startsLine = ({ left }) => left?.kind === "newline";

const withTabs = (text) =>
  edited(
    text,
    gapsIn(text)
      .filter(startsLine)
      .map((gap) => ({ ...gap, text: text.slice(gap.start, gap.end).replaceAll("  ", "\t") })),
  );

const withBareLabels = (text) =>
  edited(
    text,
    blocksIn(text).flatMap(({ labels }) =>
      labels.filter(({ value }) => isName(value)).map((label) => ({ ...label, text: label.value })),
    ),
  );

const withOneLineBlocks = (text) =>
  edited(
    text,
    blocksIn(text).flatMap(({ body }) => {
      const inner = text.slice(body.start + 1, body.end - 1).trim();
      const [only] = body.items;
      const fits = only?.kind === "attribute" && inner === text.slice(only.start, only.end) && !inner.includes("\n");
      return fits ? { ...body, text: `{ ${inner} }` } : [];
    }),
  );

/** Each comment is numbered, so that a lost one can be named. */
const withComments = (isWanted, comment) => (text) =>
  edited(
    text,
    gapsIn(text)
      .filter((gap) => isWanted(gap, text))
      .map(({ end }, index) => ({ start: end, end, text: comment(`¶${index} é😀`) })),
  );

/** To 0.11, `a.b` was a single token. */
const partsName = ({ start, end, left, right }) => start === end && (left?.kind === "." || right.kind === ".");

const inNativeFiles = (save) => (text, file) => (isNative(file) ? save(text) : text);

/** From a file's text and path to another text, which means the same to Terraform. */
export const SAVINGS = {
  "CRLF between tokens": inNativeFiles(withLineEnds(() => "\r\n")),
  "CRLF everywhere": (text) => text.replace(/\r?\n/g, "\r\n"),
  "mixed line ends": inNativeFiles(withLineEnds((index) => (index % 3 === 0 ? "\r\n" : "\n"))),
  "a BOM": inNativeFiles((text) => text.replace(/^\uFEFF?/, "\uFEFF")),
  tabs: inNativeFiles(withTabs),
  "no final newline": inNativeFiles((text) => text.replace(/(?<=\})\s+$/, "")),
  "unquoted labels": inNativeFiles(withBareLabels),
  "one-line blocks": inNativeFiles(withOneLineBlocks),
  "comments between tokens": inNativeFiles(
    withComments(
      (gap) => !partsName(gap),
      (words) => `/* ${words} */`,
    ),
  ),
  "comments inside references": inNativeFiles(
    withComments(
      (gap, text) => partsName(gap) && /\b(?:data|var|local|count)\b[\w.-]*$/.test(text.slice(0, gap.end).slice(-80)),
      (words) => `/* ${words} */`,
    ),
  ),
  "comments of two lines": inNativeFiles(
    withComments(
      (gap) => !partsName(gap),
      (words) => `/* ${words}\n*/`,
    ),
  ),
  "comments that end lines in calls": inNativeFiles(
    withComments(
      ({ left, bracket }) => bracket === "(" && left.kind !== "newline",
      (words) => ` # ${words}\n`,
    ),
  ),
  "comments at line ends": inNativeFiles(
    withComments(
      ({ right }) => right.kind === "newline",
      (words) => ` # ${words}`,
    ),
  ),
};
