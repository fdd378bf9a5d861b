// Replaces a variable that repeats the length of a list, a workaround for Terraform 0.11:
//
//     count = var.number_of_records    becomes    count = length(var.records)
//
// and removes it from the module and all its callers. It does so only if
// - a name, a description or a check says that the two belong together: a fleet size may equal a length by chance;
// - the tree holds every caller, since one that still passes the variable stops loading;
// - every call keeps the two in step, whatever the values of the root variables;
// - a plan from nothing knows the length: on existing state an unknown one goes unnoticed;
// - no type, sensitivity or ordering changes, and no dependency cycle closes.
import { locate } from "../../lib/core/source.ts";
import { nameOf } from "../../lib/terraform/module.ts";
import { type Project, projectOf } from "../../lib/terraform/project.ts";
import { Instances } from "../../lib/terraform/symbolic/instances.ts";
import type { Finding, Transform, Workspace } from "../../lib/core/transform.ts";
import { variablesBehind } from "./fix/remove-arguments.ts";
import { editsOfAll } from "./fix/count-fix.ts";
import { brokenFilesAround } from "./prove/files.ts";
import { type Offer, overrideOffer, removalOffer, unnamedOffer } from "./fix/findings.ts";
import { orderingFaults } from "./prove/ordering.ts";
import { exposureOf } from "./find/outside-callers.ts";
import { type Candidate, findCandidates } from "./find/candidates.ts";
import { options } from "./options.ts";
import { reasons } from "./reasons.ts";
import { judge, type Proved } from "./prove/length.ts";

export const countVariable: Transform = {
  id: "count-variable",
  summary: "Replaces a hand-kept count of a list with length() or for_each",
  reasons,
  options,
  keepsComments: true,
  run,
};

function run(workspace: Workspace): Finding[] {
  const project = projectOf(workspace);
  const instances = new Instances(project, (module) => exposureOf(project, module) !== undefined);
  const broken = new Set<Finding>();
  const offers = new Map<Candidate, Offer>();
  const proved = new Map<Candidate, Proved>();
  for (const candidate of findCandidates(project)) {
    if (!candidate.count.parts.some(({ file }) => workspace.isTarget(file.path))) continue;
    const verdict = examine(project, instances, candidate, broken);
    if (verdict && "pair" in verdict) proved.set(candidate, verdict);
    else if (verdict) offers.set(candidate, verdict);
  }

  const faults = orderingFaults([...proved.values()].filter(({ uses }) => uses.length > 0));
  for (const [candidate, proof] of proved)
    offers.set(candidate, faults.get(proof.pair) ?? removalOffer(project, proof));
  keepFeeders(project, offers);
  return [...findingsFrom(offers, workspace.options.unsafe), ...broken];
}

/** A proof, what to say instead, or nothing for a variable that turns out to be a setting. */
function examine(
  project: Project,
  instances: Instances,
  candidate: Candidate,
  broken: Set<Finding>,
): Proved | Offer | undefined {
  const {
    module,
    count,
    lists: [list],
  } = candidate;
  const exposure = exposureOf(project, module);
  const all = instances.of(module);
  if (!list) return unnamedOffer(project, candidate, all ?? []);

  const [unread, ...more] = brokenFilesAround(project, candidate);
  if (unread) {
    for (const { finding } of [unread, ...more]) broken.add(finding);
    const { code, at } = unread.finding;
    const message = `${nameOf(count)} may be used or set in ${project.workspace.display(at.file)}, which cannot be read.`;
    return { code, message, related: [{ at, message: unread.finding.message }] };
  }
  if (exposure) return overrideOffer(project, { module, count, list }, exposure, all ?? []);
  if (!all)
    return { code: "too-many-instances", message: `The calls that set ${nameOf(count)} cannot all be followed.` };
  return judge(project, candidate, all);
}

/** A wrapper's count stays for as long as the one that it is passed to. */
function keepFeeders(project: Project, offers: Map<Candidate, Offer>): void {
  const isRemoved = (offer: Offer) => offer.change !== undefined && !offer.isUnsafe;
  const removed = new Map(
    [...offers].filter(([, offer]) => isRemoved(offer)).map(([candidate]) => [candidate.count, candidate]),
  );
  const staying = [...offers.keys()].filter(({ count, lists }) => lists.length > 0 && !removed.has(count));
  for (const inner of removed.size > 0 ? staying : []) {
    const innerName = nameOf(inner.count);
    for (const call of project.callsTo(inner.module)) {
      for (const name of variablesBehind(call, [innerName])) {
        const variable = call.caller.definitions.get(`var.${name}`);
        const outer = variable && removed.get(variable);
        if (!outer) continue;
        removed.delete(outer.count);
        staying.push(outer);
        offers.set(outer, {
          code: "count-passed-on",
          message: `${name} feeds ${innerName} of module.${call.name}, which has to stay.`,
        });
      }
    }
  }
}

function findingsFrom(offers: ReadonlyMap<Candidate, Offer>, makesUnsafe: boolean): Finding[] {
  // Only the fixes that will be made may share their blank lines.
  const made = [...offers.values()].flatMap(({ change, isUnsafe }) =>
    change && (makesUnsafe || !isUnsafe) ? [change] : [],
  );
  const shared = new Map(editsOfAll(made).map((edits, index) => [made[index], edits]));
  return Array.from(offers, ([{ count }, { change, isUnsafe, ...words }]) => {
    const { file, block } = count.parts[0];
    const edits = change && (shared.get(change) ?? editsOfAll([change]).flat());
    return { ...words, at: locate(file, block), fix: edits && { edits, unsafe: isUnsafe } };
  });
}
