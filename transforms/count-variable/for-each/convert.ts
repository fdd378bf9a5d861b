// Decides whether the counted blocks can use `for_each`, and puts that fix together.
import type { Edit } from "../../../lib/core/source.ts";
import { listOf } from "../../../lib/core/wording.ts";
import { denseText } from "../../../lib/hcl/edit/comments.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { TerraformFix } from "../../../lib/terraform/refactor/terraform-fix.ts";
import { referentsIn } from "../../../lib/terraform/references.ts";
import { obstacleIn } from "../../../lib/terraform/symbolic/understood.ts";
import { hasMark, Mark } from "../../../lib/terraform/symbolic/value.ts";
import { testsOf } from "../../../lib/terraform/tests.ts";
import type { Pair } from "../find/candidates.ts";
import type { CountFix } from "../fix/count-fix.ts";
import { removeUnusedLocals } from "../fix/remove-arguments.ts";
import { callerOf, type Inputs } from "../prove/inputs.ts";
import type { Proof } from "../prove/length.ts";
import { type CountedBlock, countedBlocks, whyCountStays } from "./counted-blocks.ts";
import { type ForEachFix, keysOf } from "./keys.ts";
import { moveInstances } from "./moves.ts";
import { ForEachWriter } from "./writer.ts";

/**
 * Returns what the finding says, and makes those of `lengthEdits` that are still needed. If no block can be converted,
 * it adds nothing to the fix but a note that says why.
 */
export function convertToForEach(fix: CountFix, proof: Proof, lengthEdits: readonly Edit[]): string | undefined {
  const { pair, uses } = proof;
  const { blocks, others } = countedBlocks(pair, uses);
  if (blocks.length === 0 && others.length === 0) return undefined;
  const computed = `the count of ${listOf(others)} is not just ${nameOf(pair.count)}, with or without a switch`;
  const attempt: ForEachFix = new TerraformFix(fix.project, fix.at);
  if (blocks.length === 0) attempt.refuse("needs-count", computed);
  else convert(attempt, proof, blocks, lengthEdits, others.length > 0 ? [`length() is used where ${computed}.`] : []);

  if (attempt.refusal) {
    const { code, message } = attempt.refusal;
    const clause = message.replace(/^A /, "a ").replace(/\.$/, "");
    fix.note(`for_each is not used, because ${clause}${code === "old-terraform" ? " (see --target)" : ""}.`);
    return undefined;
  }
  const addresses = listOf(blocks.map(({ definition }) => definition.address));
  const message = `${nameOf(pair.count)} gives way to for_each over ${pair.list.address} in ${addresses}.`;
  fix.include(attempt);
  fix.nextStep(
    "Apply the new moved blocks before any other change. Until then `-detailed-exitcode` gives 2 and `-target` fails.",
  );
  const unguarded = blocks.filter(({ guard }) => !guard).map(({ file, count }) => ({ file, node: count.value }));
  removeUnusedLocals(fix, pair.module, unguarded);
  return message;
}

function convert(
  fix: ForEachFix,
  proof: Proof,
  blocks: readonly CountedBlock[],
  lengthEdits: readonly Edit[],
  notes: readonly string[],
): void {
  const { pair, calls } = proof;
  const keys = keysOf(fix, pair, calls);
  if (!keys) return;
  const cause = whyCountIsNeeded(fix.project, pair, blocks, calls);
  if (cause) return fix.refuse("needs-count", cause);

  const lists = calls.map(({ list }) => list);
  const type = lists.find((list) => list.type !== "null")?.type;
  const shape = {
    type: type === "map" || type === "set" ? type : "list",
    field: keys.field,
    areStrings: lists.every(({ items = [] }) => items.every((item) => item.type === "string")),
    isNullable: proof.isNullable,
    holdsSecret: lists.some((list) => hasMark(list, Mark.holdsSecret)),
  } as const;
  fix.edit(new ForEachWriter(pair, blocks, shape, lengthEdits).edits());
  fix.requireVersion(pair.module, "1.1", "A moved block");
  const addresses = blocks.map(({ definition }) => definition.address);
  moveInstances(fix, pair, addresses, keys);
  fix.note(...notes);
  if ([...keys.byInstance.values()].some((own) => own.length === 1)) {
    fix.note(
      "If a state still holds a lone instance without an index, as Terraform 0.11 wrote it, apply the old code once first.",
    );
  }
}

function whyCountIsNeeded(
  project: Project,
  pair: Pair,
  blocks: readonly CountedBlock[],
  calls: readonly Inputs[],
): string | undefined {
  const { module } = pair;
  if (module.broken.length > 0) return "a file of the module does not parse";
  const addresses = new Set(blocks.map(({ definition }) => definition.address));
  const tests = new Set(
    project.withCallers(module).flatMap((caller) => testsOf(project, caller).blocks.map(({ file }) => file)),
  );
  for (const block of blocks) {
    const { address } = block.definition;
    const test = [...tests].find((file) =>
      denseText(file, { start: 0, end: file.text.length })
        .split(address)
        .slice(1)
        .some((rest) => /^(?:\[|\.[*\d])/.test(rest)),
    );
    if (test) return `${project.workspace.display(test.path)} picks instances of ${address} by index`;
    const obstacle = obstacleIn(block.definition, project.calleeOf(project.callAt(module, address)));
    if (obstacle) return `${address} has an argument or a block that tfshift does not know`;
    const cause = whyCountStays(project, pair, block, addresses);
    if (cause) return cause;
    const { guard } = block;
    if (!guard) continue;
    if (referentsIn(guard.condition).some((referent) => addresses.has(referent.address)))
      return `the switch of ${address} reads another of the counted blocks`;
    const secret = calls.find(({ instance }) =>
      hasMark(instance.evaluate(guard.file, guard.condition), Mark.sensitive),
    );
    if (secret) return `the switch of ${address} is sensitive in ${callerOf(secret.instance)}`;
  }
  return undefined;
}
