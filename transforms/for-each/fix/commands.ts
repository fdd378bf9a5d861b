// The `state mv` commands that take the place of moved blocks.
import { shellWord } from "../../../lib/core/wording.ts";
import type { Move } from "../../../lib/terraform/refactor/moved.ts";
import type { ForEachFix } from "../reasons.ts";
import type { State } from "../states/state.ts";

export function printCommands(fix: ForEachFix, state: State, moves: readonly Move[]): void {
  const { plan, layers } = state.evidence;
  const needed = moves.filter(
    ({ from, program }) => !plan || (plan.existing.has(from) && (program ?? plan.program) === plan.program),
  );
  const targets = new Map<string, string>();
  for (const { from, to } of needed) {
    if ((targets.get(from) ?? to) !== to)
      return fix.refuse("cannot-move", `The key of ${from} depends on the program or the unit that reads the module.`);
    targets.set(from, to);
  }
  if (targets.size === 0) return;
  const program = state.unit === undefined ? (plan?.program === "OpenTofu" ? "tofu" : "terraform") : "terragrunt";
  const commands = Array.from(targets, ([from, to]) => `  ${program} state mv ${shellWord(from)} ${shellWord(to)}`);
  const place = fix.project.workspace.display(state.directory);
  const lead = `${place === "." ? "With" : `In ${place}, with`} ${(plan ?? layers) ? "the" : "each"} state of ${state.name} selected, run`;
  fix.nextStep(`${lead}${plan ? "" : " these for the instances that it has"}:\n${commands.join("\n")}`);
}
