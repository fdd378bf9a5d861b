// A wrapper's count stays for as long as the one that it is passed to.
import type { FixBuilder } from "../../../lib/core/fix-builder.ts";
import { argumentOf, nameOf } from "../../../lib/terraform/module.ts";
import type { ModuleCall, Project } from "../../../lib/terraform/project.ts";
import { referencesFrom, referentsIn } from "../../../lib/terraform/references.ts";
import type { Candidate } from "../find/candidates.ts";
import type { Code } from "../reasons.ts";

/** Refuses those of the `removals` whose count is passed, at any remove, to another of the `candidates` that stays. */
export function* countsPassedOn(
  project: Project,
  candidates: readonly Candidate[],
  removals: ReadonlyMap<Candidate, FixBuilder<Code>>,
): Generator<[Candidate, FixBuilder<Code>]> {
  const byCount = new Map([...removals].map((removal) => [removal[0].count, removal]));
  const staying = candidates.filter((candidate) => candidate.lists.length > 0 && !removals.has(candidate));
  for (const { module, count } of removals.size > 0 ? staying : []) {
    for (const call of project.callsTo(module)) {
      for (const name of variablesBehind(call, [nameOf(count)])) {
        const variable = call.caller.definitions.get(`var.${name}`);
        const [outer, fix] = (variable && byCount.get(variable)) ?? [];
        if (!outer || !fix || fix.refusal) continue;
        fix.refuse("count-passed-on", `${name} feeds ${nameOf(count)} of module.${call.name}, which has to stay.`);
        staying.push(outer);
        yield [outer, fix];
      }
    }
  }
}

/** The caller's variables that some arguments of a call depend on. */
export function variablesBehind({ caller, definition }: ModuleCall, names: readonly string[]): string[] {
  const written = names.flatMap((name) => argumentOf(definition, name) ?? []);
  const reached = new Set(
    written.flatMap(({ attribute }) => referentsIn(attribute.value)).map(({ address }) => address),
  );
  for (const owner of reached) for (const { address } of referencesFrom(caller, owner)) reached.add(address);
  return [...reached].filter((address) => address.startsWith("var.")).map((address) => address.slice("var.".length));
}
