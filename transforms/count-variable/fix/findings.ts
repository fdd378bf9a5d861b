// What the transform offers for a count variable: the words of the finding, and the change behind its fix.
import { soleInterpolation } from "../../../lib/hcl/syntax/query.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import type { Instance } from "../../../lib/terraform/symbolic/instance.ts";
import { hasMark, Mark } from "../../../lib/terraform/symbolic/value.ts";
import type { Finding } from "../../../lib/core/transform.ts";
import { listOf } from "../../../lib/core/wording.ts";
import { BASELINE, requireVersion } from "../../../lib/terraform/versions.ts";
import { unusedAfter, withoutArguments } from "./remove-arguments.ts";
import type { Change } from "./count-fix.ts";
import { effectsOf } from "../find/effects.ts";
import { forEachChange } from "../for-each/convert.ts";
import { replaceUses, testChange, withoutVariable } from "./remove-variable.ts";
import { whyUneditable, whyUnremovable } from "../prove/files.ts";
import { orderingFaults } from "../prove/ordering.ts";
import type { Exposure } from "../find/outside-callers.ts";
import { changesForCallers, isOptional, optionalCount } from "./optional-count.ts";
import type { Candidate, Pair } from "../find/candidates.ts";
import { disproof, leak, readingsOf } from "../prove/instance-values.ts";
import { reasons } from "../reasons.ts";
import { usesOf } from "../find/uses.ts";
import { judge, mostTelling, type Proved } from "../prove/length.ts";

export interface Offer extends Omit<Finding, "at" | "fix"> {
  readonly change?: Change;
  readonly isUnsafe?: boolean;
}

function joined(...changes: readonly Change[]): Change {
  return {
    edits: changes.flatMap(({ edits }) => edits),
    removals: changes.flatMap(({ removals }) => removals),
    extras: changes.flatMap(({ extras = [] }) => extras),
  };
}

/** Removes the variable from its module and from every caller. */
export function removalOffer(project: Project, proved: Proved): Offer {
  const { pair, uses, truisms, spelling } = proved;
  const countName = nameOf(pair.count);
  const obstacle = whyUneditable(project, pair, uses) ?? whyUnremovable(project, pair, uses);
  if (obstacle) return obstacle;
  const version = requireVersion(project, pair.module, BASELINE, "Counting by the length of a computed list");
  if (!version.ok) return version.refusal;

  const lengthEdits = replaceUses(pair, uses, spelling);
  const wantsForEach = project.workspace.options.countStyle === "for-each";
  const attempt = wantsForEach ? forEachChange(project, proved, lengthEdits) : undefined;
  const forEach = typeof attempt === "object" ? attempt : undefined;
  const fallbacks = uses
    .filter(({ isFallback }) => isFallback)
    .map(({ reference: { file, attribute }, visit }) => ({ file, attribute: { ...attribute, value: visit.node } }));
  const callers = withoutArguments(project, pair);
  const change = joined(
    withoutVariable(pair, uses, truisms, forEach?.edits ?? [...lengthEdits, ...version.edits]),
    callers,
    testChange(project, pair, spelling),
    { edits: [], removals: forEach?.removals ?? unusedAfter(project, pair.module, fallbacks).removals },
  );

  const notes = [...(forEach ?? version).notes, ...cautions(project, proved)];
  if (typeof attempt === "string") notes.unshift(`for_each is not used, because ${attempt}.`);
  if (callers.orphans.length > 0)
    notes.push(`Nothing uses ${listOf([...new Set(callers.orphans)])} of the calling root module any more.`);
  if (!forEach)
    return {
      code: "count-to-length",
      message: `${countName} gives way to length(${pair.list.address}).`,
      notes,
      change,
    };
  const message = `${countName} gives way to for_each over ${pair.list.address} in ${listOf(forEach.addresses)}.`;
  const nextSteps = [
    "Apply the new moved blocks before any other change. Until then `-detailed-exitcode` gives 2 and `-target` fails.",
  ];
  return { code: "count-to-for-each", message, notes, change, nextSteps };
}

function cautions({ workspace }: Project, { pair, uses, readings }: Proved): string[] {
  const notes: string[] = [];
  const listName = nameOf(pair.list);
  if (uses.length > 0 && readings.some(({ list }) => hasMark(list, Mark.followsInstances))) {
    notes.push(
      `${listName} is a splat of resources: \`terraform import\` fails with "Invalid count argument" until they are in the state.`,
    );
  }
  const isOld = ({ file, attribute }: (typeof uses)[number]["reference"]) =>
    file.syntax === "native" && soleInterpolation(attribute.value);
  if (uses.some(({ reference }) => isOld(reference))) notes.push("The result needs Terraform 0.12 or newer.");
  const readme = workspace.filesIn(pair.module.directory).find((path) => /(?:^|\/)readme\.md$/i.test(path));
  if (readme && workspace.read(readme)?.text.includes(nameOf(pair.count))) {
    notes.push(`${workspace.display(readme)} still mentions ${nameOf(pair.count)}.`);
  }
  return notes;
}

/** Keeps the variable for the callers that cannot be seen. Undefined if it is optional already. */
export function overrideOffer(
  project: Project,
  pair: Pair,
  exposure: Exposure,
  instances: readonly Instance[],
): Offer | undefined {
  const uses = usesOf(pair);
  if (isOptional(pair, uses)) return undefined;
  const seen = instances.filter(({ origin }) => origin.kind === "call");
  const failures = readingsOf(pair, uses, seen).flatMap((reading) => disproof(pair, reading) ?? []);
  const mismatch = mostTelling(failures.filter(({ code }) => code === "count-mismatch"));
  const lead = `${nameOf(pair.count)} repeats the length of ${nameOf(pair.list)}, but the module ${exposure.cause}.`;
  const finding = {
    code: "outside-callers",
    message: mismatch ? `${lead} Also, ${mismatch.message}` : lead,
    related: mismatch?.related,
    help: `${exposure.isPresumed ? "If the tree holds every caller, run with `--no-outside-callers`. " : ""}${reasons["outside-callers"].help}`,
  };
  const version = requireVersion(project, pair.module, BASELINE, "A default of null");
  if (!version.ok || whyUneditable(project, pair, uses)) {
    return { ...finding, help: version.ok ? reasons["count-uneditable"].help : version.refusal.help };
  }
  // The fallback reads the list even for a caller that passes the count.
  const { isVisible } = effectsOf(project, pair.module, pair.count.address);
  const cycle = orderingFaults([{ pair, instances: seen, uses }]).get(pair);
  const harm =
    cycle?.code === "length-cycle"
      ? cycle
      : readingsOf(pair, uses, instances)
          .filter(({ list }) => hasMark(list, Mark.sensitive | Mark.ephemeral))
          .flatMap((reading) => leak(pair, reading, isVisible) ?? [])[0];
  if (harm) return harm;
  const change = joined(optionalCount(pair, uses), { edits: version.edits, removals: [] });
  return { ...finding, change, isUnsafe: true, notes: [...changesForCallers(pair, seen), ...version.notes] };
}

/** With nothing to show intent, only a count that follows a list for every value of some setting is worth a word. */
export function unnamedOffer(
  project: Project,
  candidate: Candidate,
  instances: readonly Instance[],
): Offer | undefined {
  const seen = instances.filter(({ origin }) => origin.kind === "call");
  const verdict = seen.length > 0 ? judge(project, candidate, seen) : undefined;
  if (!verdict || !("pair" in verdict) || verdict.readings.some(({ count }) => count.isLiteral)) return undefined;
  const { count, list } = verdict.pair;
  const message = `${nameOf(count)} is the length of ${nameOf(list)} in every call, but nothing says that it is meant to be.`;
  return { code: "count-unnamed", message };
}
