// Removes a count from its module and from every caller, and replaces each use by the length of the list.
import type { Edit } from "../../../lib/core/source.ts";
import type { Finding } from "../../../lib/core/transform.ts";
import { soleInterpolation } from "../../../lib/hcl/syntax/query.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import { projectOf } from "../../../lib/terraform/project.ts";
import { referencesTo } from "../../../lib/terraform/references.ts";
import { referencesInTests } from "../../../lib/terraform/refactor/live-references.ts";
import { noteMentions } from "../../../lib/terraform/refactor/mentions/documents.ts";
import { hasMark, Mark } from "../../../lib/terraform/symbolic/value.ts";
import { BASELINE } from "../../../lib/terraform/versions.ts";
import { redundantChecksIn, usesOutside } from "../find/checks.ts";
import { lengthText, needsParentheses, replaceUse, type Use, usesOf } from "../find/uses.ts";
import { whyUneditable, whyUnremovable } from "../prove/files.ts";
import type { Proof } from "../prove/length.ts";
import type { Code } from "../reasons.ts";
import type { CountFix } from "./count-fix.ts";
import { removeArguments, removeUnusedLocals } from "./remove-arguments.ts";
import { removeChecks, removeDeclaration } from "./remove-declaration.ts";

export function removeCount(fix: CountFix, proof: Proof): Finding<Code> {
  const { project } = fix;
  const { pair, uses } = proof;
  const { module, count, list } = pair;
  fix.refuseWith(whyUneditable(project, pair, uses) ?? whyUnremovable(project, pair, uses));
  if (fix.refusal) return fix.refused();

  fix.edit(replaceUses(proof, uses)).requireVersion(module, BASELINE, "Counting by the length of a computed list");
  const fallbacks = uses.filter(({ isFallback }) => isFallback);
  removeUnusedLocals(
    fix,
    module,
    fallbacks.map(({ reference: { file }, visit: { node } }) => ({ file, node })),
  );
  noteCaveats(fix, proof);
  removeDeclaration(fix, proof);
  removeArguments(fix, pair);

  const inTests = usesOf(pair, referencesInTests(project, module, count.address));
  const assertions = redundantChecksIn(pair, inTests);
  fix.edit(replaceUses(proof, usesOutside(inTests, assertions)));
  removeChecks(fix, assertions);

  const original = projectOf(project.workspace.original).module(module.directory);
  if (proof.isUnread || referencesTo(original, count.address).length === 0)
    return fix.finding("count-unread", `${nameOf(count)} is meant to count ${nameOf(list)}, but nothing reads it.`);
  return fix.finding("count-to-length", `${nameOf(count)} gives way to length(${list.address}).`);
}

function replaceUses({ pair, isNullable, stringUses }: Proof, uses: readonly Use[]): Edit[] {
  const length = lengthText(pair, isNullable);
  return uses.map((use) => {
    // The variable's validations are the list's from now on.
    if (use.reference.attribute.name === "expect_failures") return replaceUse(use, pair.list.address);
    if (stringUses.has(use)) return replaceUse(use, `tostring(${length})`);
    return replaceUse(use, isNullable && needsParentheses(use) ? `(${length})` : length);
  });
}

function noteCaveats(fix: CountFix, { pair, uses, calls }: Proof): void {
  if (uses.length > 0 && calls.some(({ list }) => hasMark(list, Mark.followsInstances))) {
    fix.note(
      `${nameOf(pair.list)} is a splat of resources: \`terraform import\` fails with "Invalid count argument" until they are in the state.`,
    );
  }
  if (uses.some(({ reference: { file, attribute } }) => file.syntax === "native" && soleInterpolation(attribute.value)))
    fix.note("The result needs Terraform 0.12 or newer.");
  noteMentions(fix, pair.module, nameOf(pair.count));
}
