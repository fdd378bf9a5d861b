import fs from "node:fs";
import path from "node:path";
import { projectRoot } from "../support/files.js";

export function pageText(page) {
  return fs.readFileSync(path.join(projectRoot, page), "utf8").replaceAll("\r\n", "\n");
}

export function codeBlocks(page, language) {
  const blocks = pageText(page).matchAll(/^```(\w+)\n([^]*?)^```$/gm);
  return [...blocks].filter((block) => block[1] === language).map((block) => block[2]);
}

/** The blocks of a page whose first line is a comment with a file's name, keyed by that name. */
export function namedBlocks(page, language) {
  return Object.fromEntries(codeBlocks(page, language).map((code) => [/^\S+ (\S+)\n/.exec(code)[1], code]));
}
