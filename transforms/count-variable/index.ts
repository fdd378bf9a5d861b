// Replaces a variable that repeats the length of a list, a workaround for Terraform 0.11:
//
//     count = var.number_of_records    becomes    count = length(var.records)
//
// and removes it from the module and all its callers. It does so only if
// - a name, a description, a check or a shared setting shows that the two belong together: they may be equal by chance;
// - the tree holds every caller, since one that still passes the variable stops loading;
// - every call keeps the two in step, whatever the values of the root variables;
// - a plan from nothing knows the length: on existing state an unknown one goes unnoticed;
// - no type, sensitivity or ordering changes, and no dependency cycle closes.
import type { Location } from "../../lib/core/source.ts";
import type { Finding, Transform, Workspace } from "../../lib/core/transform.ts";
import { isReported } from "../../lib/terraform/callers/reported.ts";
import { nameOf } from "../../lib/terraform/module.ts";
import { projectOf } from "../../lib/terraform/project.ts";
import { Instances } from "../../lib/terraform/symbolic/instances.ts";
import { type Candidate, findCandidates } from "./find/candidates.ts";
import { zeroMeansLength } from "./find/optional.ts";
import { outsideCallersOf } from "../../lib/terraform/callers/outside.ts";
import { joinChains, type CountResult } from "./fix/chains.ts";
import { CountFix } from "./fix/count-fix.ts";
import { makeOptional } from "./fix/optional-count.ts";
import { removeCount } from "./fix/remove-count.ts";
import { options } from "./options.ts";
import { checkReadable } from "./prove/files.ts";
import { checkUnnamed, listByDerivation, type Proof, proveLength } from "./prove/length.ts";
import { orderingFaults } from "./prove/ordering.ts";
import { countsPassedOn } from "./prove/wrappers.ts";
import { type Code, reasons } from "./reasons.ts";

export const countVariable: Transform<Code> = {
  id: "count-variable",
  summary: "Replaces a hand-kept count of a list with length()",
  reasons,
  options,
  keepsComments: true,
  run,
};

function run(workspace: Workspace, ignored: readonly Location[] = []): Finding<Code>[] {
  const project = projectOf(workspace);
  const instances = new Instances(project);
  const outcomes = new Map<Candidate, CountResult>();
  const brokenFiles = new Set<Finding<never>>();
  const proved: { candidate: Candidate; fix: CountFix; proof: Proof }[] = [];
  const derivedList = (candidate: Candidate) =>
    listByDerivation(project, candidate, instances.of(candidate.module) ?? []);

  for (const candidate of findCandidates(project, derivedList)) {
    const { module, count, lists } = candidate;
    if (!count.parts.some(({ file }) => isReported(workspace, file.path))) continue;
    const fix = new CountFix(project, count);
    const outside = outsideCallersOf(project, module);
    const all = instances.of(module);
    if (!lists[0]) checkUnnamed(fix, candidate, all ?? []);
    else if (checkReadable(fix, candidate, brokenFiles)) {
      if (outside) {
        const optional = makeOptional(fix, { module, count, list: lists[0] }, outside, all ?? []);
        if (optional) outcomes.set(candidate, { candidate, fix, ...optional });
        continue;
      }
      if (!all) fix.refuse("too-many-instances", `The calls that set ${nameOf(count)} cannot all be followed.`);
      const proof = all && proveLength(fix, candidate, all);
      if (proof) proved.push({ candidate, fix, proof });
      else if (zeroMeansLength(project, module, count)) continue;
    }
    if (fix.refusal) outcomes.set(candidate, { candidate, fix, finding: fix.refused() });
  }

  const faults = orderingFaults(proved.map(({ proof }) => proof).filter(({ uses }) => uses.length > 0));
  const removed = new Map<Candidate, CountFix>();
  for (const { candidate, fix, proof } of proved) {
    fix.refuseWith(faults.get(proof.pair));
    outcomes.set(candidate, { candidate, fix, finding: removeCount(fix, proof) });
    if (!fix.refusal) removed.set(candidate, fix);
  }
  for (const [candidate, fix] of countsPassedOn(project, [...outcomes.keys()], removed))
    outcomes.set(candidate, { candidate, fix, finding: fix.refused() });
  return [...joinChains(project, [...outcomes.values()], ignored), ...brokenFiles];
}
