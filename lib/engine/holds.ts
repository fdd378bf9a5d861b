// What a transform offers, and why the engine keeps some of it back.
import { UsageError } from "../core/errors.ts";
import { memoizePair } from "../core/memo.ts";
import type { CommonCode } from "../core/reasons.ts";
import type { Location } from "../core/source.ts";
import type { Explanation, Finding, Fix, Transform } from "../core/transform.ts";
import { isReported } from "../terraform/callers/reported.ts";
import type { Draft } from "./draft.ts";
import { isIgnoredFile, isIgnoredSite } from "./ignore-comments.ts";
import type { Standing } from "./tree.ts";

const NOT_WRITABLE: Readonly<Record<Exclude<Standing, "target">, { cause: string; help: string }>> = {
  "outside-paths": { cause: "is outside the paths given", help: "Run again with paths that include that file." },
  excluded: { cause: "matches --exclude", help: "Run again without excluding that file." },
  "git-ignored": { cause: "is ignored by git", help: "Take that file out of .gitignore for one run, or move it away." },
  "untracked-lock": { cause: "git does not track", help: "Commit that file and run again, or pass --allow-dirty." },
  vendored: {
    cause: "is under a directory named vendor",
    help: "If that code is your own, add its directory to the paths.",
  },
  "off-disk": {
    cause: "a sparse checkout leaves off the disk",
    help: "Check its directory out with `git sparse-checkout add`, and run again.",
  },
};

export function held({ at, related }: Finding, code: CommonCode, message: string, help?: string): Finding {
  return { code, at, message, help, related };
}

/** The findings in the files that the user asked about. Those that are held back have no fix, and say why. */
export async function offeredBy(transform: Transform, draft: Draft, known?: readonly Location[]): Promise<Finding[]> {
  const { tree, workspace } = draft;
  const isIgnored = async (at: Location, code: string) => {
    const file = workspace.read(at.file);
    return file !== undefined && isIgnoredSite(file, transform.id, { at, code });
  };
  const findings: Finding[] = [];
  const ignoredSites = new Map<Fix, Location[]>();
  let takesIgnored = false;
  for (const found of await run(transform, draft, known)) {
    const finding = withRealPaths(draft, found);
    const { at, code, fix } = finding;
    const isLinked = tree.linksTo(at.file).some((path) => tree.standingOf(path) === "target");
    if (!isLinked && !isReported(workspace, at.file)) continue;
    if (fix?.sites && !ignoredSites.has(fix)) {
      const sites = [];
      for (const site of fix.sites) if (await isIgnored(site, code)) sites.push(site);
      ignoredSites.set(fix, sites);
    }
    if (await isIgnored(at, code)) {
      findings.push(held(finding, "ignored", "A tfshift-ignore comment keeps this as it is."));
    } else if (fix && ignoredSites.get(fix)?.length) {
      findings.push(held(finding, "ignored", "The fix would also change a site that a tfshift-ignore comment keeps."));
      takesIgnored = true;
    } else {
      findings.push(withWriteHolds(draft, finding));
    }
  }
  if (known || !takesIgnored) return findings;
  // In a workspace of its own, since a transform keeps such things as the names that its fixes take by that.
  return offeredBy(transform, draft.restarted(), [...ignoredSites.values()].flat());
}

async function run(transform: Transform, { workspace }: Draft, ignored: readonly Location[] = []): Promise<Finding[]> {
  try {
    return await transform.run(workspace, ignored);
  } catch (cause) {
    if (cause instanceof UsageError) throw cause;
    const detail = (cause as Error | undefined)?.stack ?? String(cause);
    throw new Error(
      `The transform ${transform.id} failed, and nothing was written. Please report this; --skip ${transform.id} runs the others.\n${detail}`,
      { cause },
    );
  }
}

// Thousands of sites may share one fix that edits them all, so whatever goes through its spans is cached.
const atRealPaths = memoizePair(({ tree }: Draft, spans: readonly Location[]) =>
  spans.map((at) => ({ ...at, file: tree.realPath(at.file) })),
) as <At extends Location>(draft: Draft, spans: readonly At[]) => readonly At[];

const realFix = memoizePair((draft: Draft, fix: Fix): Fix => ({
  ...fix,
  edits: atRealPaths(draft, fix.edits),
  reads: fix.reads && atRealPaths(draft, fix.reads),
  removes: fix.removes && atRealPaths(draft, fix.removes),
}));

/** An edit that names a link edits the link's target, so that is the file to check and to write. */
export function withRealPaths(draft: Draft, { at, fix, ...rest }: Finding): Finding {
  return { ...rest, at: { ...at, file: draft.tree.realPath(at.file) }, fix: fix && realFix(draft, fix) };
}

/** Holds back a fix that edits a file which may not be written. */
export function withWriteHolds(draft: Draft, finding: Finding): Finding {
  const hold = finding.fix && holdOn(draft, finding.fix.edits);
  return hold ? held(finding, hold.code, hold.message, hold.help) : finding;
}

const holdOn = memoizePair(({ workspace, tree }: Draft, edits: Fix["edits"]): Explanation<never> | undefined => {
  for (const path of new Set(edits.map(({ file }) => file))) {
    const lead = `The fix has to edit ${tree.display(path)}, which`;
    const standing = tree.standingOf(path);
    if (standing !== "target") {
      const { cause, help } = NOT_WRITABLE[standing];
      return { code: "not-writable", message: `${lead} ${cause}.`, help };
    }
    const damage = tree.whyNotText(path);
    if (damage !== undefined) return { code: "unreadable-file", message: `${lead} is only read. ${damage}` };
    const edited = workspace.read(path);
    if (edited && isIgnoredFile(edited))
      return { code: "ignored", message: `${lead} has a tfshift-ignore-file comment.` };
  }
  return undefined;
});
