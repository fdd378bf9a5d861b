// One finding for a count that stays and all the wrappers that only hand theirs on to it.
import { FixBuilder } from "../../../lib/core/fix-builder.ts";
import { groupBy } from "../../../lib/core/memo.ts";
import { type Location, overlaps } from "../../../lib/core/source.ts";
import type { Finding } from "../../../lib/core/transform.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import type { Candidate } from "../find/candidates.ts";
import { isOnlyHandedOn } from "../find/uses.ts";
import { MOST_RELATED } from "../prove/inputs.ts";
import { variablesBehind } from "../prove/wrappers.ts";
import type { Code } from "../reasons.ts";

export interface CountResult {
  readonly candidate: Candidate;
  readonly fix: FixBuilder<Code>;
  readonly finding: Finding<Code>;
  /** A call is out of step, which may be a live bug and so is always told. */
  readonly isMismatch?: boolean;
}

/** The fixes that make the counts of a chain optional become one. An `ignored` count keeps a finding of its own. */
export function joinChains(
  project: Project,
  outcomes: readonly CountResult[],
  ignored: readonly Location[],
): Finding<Code>[] {
  const staying = outcomes.filter(
    ({ finding: { fix, at } }) =>
      (!fix || fix.unsafe) && !ignored.some((site) => site.file === at.file && overlaps(site, at)),
  );
  const byCount = new Map(staying.map((outcome) => [outcome.candidate.count, outcome]));
  const inner = new Map<CountResult, CountResult>();
  const innermost = (outcome: CountResult) => {
    let last = outcome;
    for (let next; (next = inner.get(last));) last = next;
    return last;
  };
  for (const outcome of staying) {
    const { module, count } = outcome.candidate;
    for (const call of project.callsTo(module)) {
      for (const name of variablesBehind(call, [nameOf(count)])) {
        const variable = call.caller.definitions.get(`var.${name}`);
        const outer = variable && byCount.get(variable);
        if (!outer || inner.has(outer) || outer.isMismatch || outer.finding.code === "count-mismatch") continue;
        if ((outer.finding.fix && !outcome.finding.fix) || !isOnlyHandedOn(call.caller, variable)) continue;
        const first = innermost(outcome);
        if (first !== outer) inner.set(outer, first);
      }
    }
  }
  const wrappers = groupBy([...inner.keys()], innermost);
  return outcomes.filter((one) => !inner.has(one)).map((one) => joined(one, wrappers.get(one) ?? []));
}

function joined({ fix, finding }: CountResult, wrappers: readonly CountResult[]): Finding<Code> {
  if (wrappers.length === 0) return finding;
  const others = wrappers.length === 1 ? "A count of a wrapper is" : `${wrappers.length} counts of wrappers are`;
  const message = `${finding.message} ${others} only handed on to it.`;
  const places = wrappers.slice(0, MOST_RELATED).map(({ finding: { at, message: own } }) => ({ at, message: own }));
  const related = [...(finding.related ?? []), ...places];
  if (!finding.fix) return { ...finding, message, related };
  const whole = new FixBuilder<Code>(finding.at).include(fix).markUnsafe();
  for (const wrapper of wrappers) if (wrapper.finding.fix) whole.include(wrapper.fix).alsoRewrites(wrapper.finding.at);
  return whole.finding(finding.code, message, { related, help: finding.help });
}
