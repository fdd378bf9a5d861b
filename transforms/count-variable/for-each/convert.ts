// Decides whether the counted blocks can use `for_each`, and puts that fix together.
import { denseText } from "../../../lib/hcl/edit/comments.ts";
import type { Edit } from "../../../lib/core/source.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { referentsIn } from "../../../lib/terraform/references.ts";
import { testsOf } from "../../../lib/terraform/tests.ts";
import { hasMark, Mark } from "../../../lib/terraform/symbolic/value.ts";
import { requireVersion } from "../../../lib/terraform/versions.ts";
import { listOf } from "../../../lib/core/wording.ts";
import { unusedAfter } from "../fix/remove-arguments.ts";
import type { Change } from "../fix/count-fix.ts";
import { type CountedBlock, countedBlocks, whyStuck } from "./counted-blocks.ts";
import { ForEachWriter } from "./writer.ts";
import { keysOf } from "./keys.ts";
import { movesFor } from "./moves.ts";
import type { Pair } from "../find/candidates.ts";
import { callerOf, type Reading } from "../prove/instance-values.ts";
import type { Proved } from "../prove/length.ts";

export interface ForEachChange extends Change {
  readonly addresses: readonly string[];
  readonly notes: readonly string[];
}

/** The change, or the condition that failed. Undefined if the module has no block that the variable counts. */
export function forEachChange(
  project: Project,
  { pair, uses, readings, spelling }: Proved,
  lengthEdits: readonly Edit[],
): ForEachChange | string | undefined {
  const { module } = pair;
  const { blocks, others } = countedBlocks(pair, uses);
  const notOneEach = `the count of ${listOf(others)} is not just ${nameOf(pair.count)}, with or without a switch`;
  if (blocks.length === 0) return others.length > 0 ? notOneEach : undefined;

  const keys = keysOf(pair, readings);
  if (typeof keys === "string") return keys;
  const obstacle = obstacleTo(project, pair, blocks, readings);
  if (obstacle) return obstacle;
  const version = requireVersion(project, module, "1.1", "a moved block");
  if (!version.ok) return `${version.refusal.message.replace(/\.$/, "")} (see --target)`;
  const moves = movesFor(
    project,
    pair,
    blocks.map(({ definition }) => definition),
    keys,
  );
  if (typeof moves === "string") return moves;

  const lists = readings.map(({ list }) => list);
  const type = lists.find((list) => list.type !== "null")?.type;
  const shape = {
    type: type === "map" || type === "set" ? type : "list",
    field: keys.field,
    areStrings: lists.every(({ items = [] }) => items.every((item) => item.type === "string")),
    isNullable: spelling.isNullable,
    holdsSecret: lists.some((list) => hasMark(list, Mark.holdsSecret)),
  } as const;
  const unguarded = blocks.filter(({ guard }) => !guard).map(({ file, count }) => ({ file, attribute: count }));
  const notes = [...version.notes];
  if (others.length > 0) notes.push(`length() is used where ${notOneEach}.`);
  if ([...keys.byReading.values()].some((own) => own.length === 1)) {
    notes.push(
      "If a state still holds a lone instance without an index, as Terraform 0.11 wrote it, apply the old code once first.",
    );
  }
  return {
    edits: [...new ForEachWriter(pair, blocks, shape, lengthEdits).edits(), ...moves, ...version.edits],
    removals: unusedAfter(project, module, unguarded).removals,
    addresses: blocks.map(({ definition }) => definition.address),
    notes,
  };
}

function obstacleTo(
  project: Project,
  pair: Pair,
  blocks: readonly CountedBlock[],
  readings: readonly Reading[],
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
    const stuck = whyStuck(project, pair, block, addresses);
    if (stuck) return stuck;
    const { guard } = block;
    if (!guard) continue;
    if (referentsIn(guard.condition).some((referent) => addresses.has(referent.address)))
      return `the switch of ${address} reads another of the counted blocks`;
    const secret = readings.find(({ instance }) =>
      hasMark(instance.evaluate(guard.file, guard.condition), Mark.sensitive),
    );
    if (secret) return `the switch of ${address} is sensitive in ${callerOf(secret.instance)}`;
  }
  return undefined;
}
