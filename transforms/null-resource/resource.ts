// A `null_resource` becomes a `terraform_data`, and a `moved` block keeps its object.
import { type Edit, locate, textOf } from "../../lib/core/source.ts";
import type { Explanation } from "../../lib/core/transform.ts";
import { removeItems } from "../../lib/hcl/edit/removal.ts";
import type { Expression } from "../../lib/hcl/syntax/ast.ts";
import { attributeOf, attributesOf, isNull, unwrap } from "../../lib/hcl/syntax/query.ts";
import { isRunByOpenTofu } from "../../lib/terraform/callers/roots.ts";
import { sensitiveSource } from "../../lib/terraform/flow/sensitivity.ts";
import { valueOf } from "../../lib/terraform/flow/value.ts";
import { nameOfItem } from "../../lib/terraform/language.ts";
import { argumentOf, type PlacedBlock } from "../../lib/terraform/module.ts";
import { providerNameAt, requirementsOf } from "../../lib/terraform/providers.ts";
import { refuseIfBlocked } from "../../lib/terraform/refactor/blockers.ts";
import { addMovedBlocks, checkMove } from "../../lib/terraform/refactor/moved.ts";
import { attributeRenames, freeLabel, rename } from "../../lib/terraform/refactor/rename.ts";
import { editEachModule, type Member } from "../../lib/terraform/refactor/shared-files.ts";
import { readEdits } from "./reads.ts";
import { APPLY_STEP, MOVE_STEP } from "./next-steps.ts";
import { refuseIfStoredOtherwise } from "./old-provider.ts";
import type { Code, NullFix } from "./reasons.ts";
import type { Strings } from "./strings.ts";

const TYPE = "terraform_data";

const ITEMS = new Set("triggers count for_each provider depends_on lifecycle provisioner connection".split(" "));

export function convertResource(fix: NullFix, group: readonly Member[], strings: Strings): Explanation<Code> {
  const { project } = fix;
  const name = freeLabel(project, group, TYPE);
  const move = { from: group[0]?.definition.address ?? "", to: `${TYPE}.${name}` };
  const convert = (member: Member) => {
    refuseIfBlocked(fix, member, { isMoved: true });
    refuseOtherProvider(fix, member);
    checkMove(fix, member.module, move);
    const edits = [
      ...attributeRenames(project, member, "triggers", "triggers_replace"),
      ...member.definition.parts.flatMap((part) => argumentEdits(fix, member, part, strings)),
      ...readEdits(fix, member, strings),
    ];
    if (!fix.refusal) rename(fix, member, [TYPE, name], edits);
    return member.definition;
  };
  fix.nextStep(MOVE_STEP, APPLY_STEP);
  editEachModule(fix, group, convert, (module, definition) => {
    if (isRunByOpenTofu(project, module)) fix.requireVersion(module, "1.10", "On OpenTofu, a move to terraform_data");
    else fix.requireVersion(module, "1.9", "A move to terraform_data");
    addMovedBlocks(fix, module, definition, [move]);
  });
  return { code: "to-terraform-data", message: `\`${move.from}\` moves to \`${move.to}\`.` };
}

function argumentEdits(fix: NullFix, member: Member, { file, block }: PlacedBlock, strings: Strings): Edit[] {
  const { module, definition } = member;
  const stray = block.body.items.find(
    (item) => !ITEMS.has(nameOfItem(item)) || (item.kind === "block" && item.type === "triggers"),
  );
  if (stray) {
    const related = [{ at: locate(file, stray), message: "It is here." }];
    fix.refuse("unknown-argument", `A null_resource takes no \`${nameOfItem(stray)}\` in this form.`, { related });
  }
  const provider = attributeOf(block.body, "provider");
  const conversions = attributesOf(block.body).flatMap(({ name, value: node }) => {
    if (name !== "triggers") return [];
    if (!mayBeStringMap(unwrap(node))) {
      const related = [{ at: locate(file, node), message: "They are here." }];
      fix.refuse("unknown-argument", `The triggers of ${definition.address} are no map of strings.`, { related });
    }
    const value = valueOf(module, node, argumentOf(definition, "for_each")?.attribute.value);
    const secret = sensitiveSource(fix.project, value);
    if (secret !== undefined)
      fix.refuse("sensitive-trigger", `The triggers of ${definition.address} hold ${secret}, which may be sensitive.`);
    refuseIfStoredOtherwise(fix, definition.address, value, strings);
    return strings.toObject(file, value, (copied) => {
      fix.reads(locate(file, copied));
      return textOf(file, copied);
    });
  });
  return [
    ...(provider ? removeItems(file, [provider]) : []),
    ...conversions.map((splice) => ({ ...splice, file: file.path })),
  ];
}

function mayBeStringMap(node: Expression): boolean {
  if (node.kind === "object") return node.items.every(({ value }) => !["tuple", "object"].includes(value.kind));
  return isNull(node) || !["template", "tuple", "literal"].includes(node.kind);
}

/** Terraform takes the state of no other provider, and `terraform` has to name its own. */
function refuseOtherProvider(fix: NullFix, { module, definition }: Member): void {
  const given = argumentOf(definition, "provider");
  const localName = given ? providerNameAt(given.file, given.attribute.value) : "null";
  const other = requirementsOf(module).find(({ attribute: { name }, source }) =>
    name === localName
      ? !/(?:^|\/)hashicorp\/null$/.test(source)
      : name === "terraform" && !source.endsWith("builtin/terraform"),
  );
  if (!other) return;
  const related = [{ at: locate(other.file, other.attribute), message: "It is declared here." }];
  fix.refuse("other-provider", `In this module, the provider ${other.attribute.name} is ${other.source}.`, { related });
}
