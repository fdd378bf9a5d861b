// Why the engine keeps back a fix that a transform offers.
import { memoize, memoizePair } from "../core/memo.ts";
import { lineStart, type Location, type SourceFile } from "../core/source.ts";
import type { Finding, Fix } from "../core/transform.ts";
import type { Draft } from "./draft.ts";
import { languageOf } from "./languages.ts";
import type { Standing } from "./tree.ts";

const MARK = "tfshift-ignore";
const FILE_COMMENT = /^[ \t\uFEFF]*(?:#|\/\/|\/\*)[ \t]*tfshift-ignore-file\b/m;
const SITE_COMMENT = /tfshift-ignore(?![\w-])(?::[ \t]*([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*))?/;
/** Not a line on which code follows a comment. */
const COMMENT_LINE = /^\s*(?:#|\/\/|(?!.*\*\/\s*[^\s#/])\/?\*)/;

const NOT_WRITABLE: Readonly<Record<Exclude<Standing, "target">, { cause: string; help: string }>> = {
  "outside-paths": { cause: "is outside the paths given", help: "Run again with paths that include that file." },
  excluded: { cause: "matches --exclude", help: "Run again without excluding that file." },
  "git-ignored": { cause: "is ignored by git", help: "Take that file out of .gitignore for one run, or move it away." },
};

const hasMark = memoize(({ text }: SourceFile) => text.includes(MARK));
const isIgnoredFile = memoize((file: SourceFile) => hasMark(file) && FILE_COMMENT.test(file.text));

export function held({ at, related }: Finding, code: string, message: string, help?: string): Finding {
  return { code, at, message, help, related };
}

/** Findings in files that the user did not ask about are neither fixed nor reported. */
export function isAskedFor({ tree }: Draft, { at }: Finding): boolean {
  return [at.file, ...tree.linksTo(at.file)].some((path) => tree.standingOf(path) === "target");
}

function atRealPath<At extends Location>({ tree }: Draft, at: At): At {
  const file = tree.realPath(at.file);
  return file === at.file ? at : { ...at, file };
}

// Thousands of sites may share one fix that edits them all, so whatever goes through its edits is cached.
const realFix = memoizePair((draft: Draft, fix: Fix): Fix => {
  const edits = fix.edits.map((edit) => atRealPath(draft, edit));
  return edits.every((edit, index) => edit === fix.edits[index]) ? fix : { ...fix, edits };
});

/** An edit that names a link edits the link's target, so that is the file to check and to write. */
export function withRealPaths(draft: Draft, finding: Finding): Finding {
  const at = atRealPath(draft, finding.at);
  const fix = finding.fix && realFix(draft, finding.fix);
  return at === finding.at && fix === finding.fix ? finding : { ...finding, at, fix };
}

/** The finding itself, or one without a fix that says what holds it back. */
export async function withHolds(draft: Draft, transform: string, finding: Finding): Promise<Finding> {
  const file = draft.workspace.read(finding.at.file);
  if (file && hasMark(file) && (isIgnoredFile(file) || (await isIgnoredSite(file, transform, finding)))) {
    return held(finding, "ignored", "A tfshift-ignore comment keeps this as it is.");
  }
  const hold = finding.fix && holdOn(draft, finding.fix);
  return hold ? held(finding, hold.code, hold.message, hold.help) : finding;
}

const holdOn = memoizePair(({ workspace, tree }: Draft, { edits }: Fix): Omit<Finding, "at"> | undefined => {
  for (const path of new Set(edits.map(({ file }) => file))) {
    const lead = `The fix has to edit ${tree.display(path)}, which`;
    const standing = tree.standingOf(path);
    if (standing !== "target") {
      const { cause, help } = NOT_WRITABLE[standing];
      return { code: "not-writable", message: `${lead} ${cause}.`, help };
    }
    const edited = workspace.read(path);
    if (edited && isIgnoredFile(edited))
      return { code: "ignored", message: `${lead} has a tfshift-ignore-file comment.` };
  }
  return undefined;
});

async function isIgnoredSite(file: SourceFile, transform: string, { at, code }: Finding): Promise<boolean> {
  const language = await languageOf(file.path);
  return [at.start, ...language.enclosingStarts(file, at.start)]
    .flatMap((start) => commentLinesAbove(file.text, start))
    .some((line) => {
      const match = SITE_COMMENT.exec(line);
      const ids = match?.[1]?.split(/\s*,\s*/);
      return match !== null && (ids?.some((id) => id === transform || id === code) ?? true);
    });
}

function commentLinesAbove(text: string, offset: number): string[] {
  const lines: string[] = [];
  for (let end = lineStart(text, offset); end > 1; end = lineStart(text, end - 1)) {
    const line = text.slice(lineStart(text, end - 1), end);
    if (!COMMENT_LINE.test(line)) break;
    lines.push(line);
  }
  return lines;
}
