// For a module whose callers cannot be seen: the count becomes optional, and falls back to the length of the list.
import { codeLineEnd, codeLineStart, denseText } from "../../../lib/hcl/edit/comments.ts";
import {
  appendAfterBlock,
  appendJsonProperty,
  appendToBlock,
  layOut,
  replaceCode,
} from "../../../lib/hcl/edit/layout.ts";
import { attributeOf, blocksOf, isNull, soleInterpolation } from "../../../lib/hcl/syntax/query.ts";
import { type Edit, indentAt, insert, nextLineStart, replace, textOf } from "../../../lib/core/source.ts";
import { argumentOf, nameOf } from "../../../lib/terraform/module.ts";
import { isKnown, numberIn } from "../../../lib/terraform/symbolic/amount.ts";
import type { Instance } from "../../../lib/terraform/symbolic/instance.ts";
import { amountOf, hasMark, lengthOf, Mark } from "../../../lib/terraform/symbolic/value.ts";
import { BASELINE } from "../../../lib/terraform/versions.ts";
import type { Finding } from "../../../lib/core/transform.ts";
import { listOf } from "../../../lib/core/wording.ts";
import type { Pair } from "../find/candidates.ts";
import { effectsOf } from "../find/effects.ts";
import { zeroMeansLength } from "../find/optional.ts";
import type { OutsideCallers } from "../../../lib/terraform/callers/outside.ts";
import { isOwnValidation, lengthText, needsParentheses, replaceUse, type Use, usesOf } from "../find/uses.ts";
import { whyUneditable } from "../prove/files.ts";
import { callerOf, inputsOf, mostTelling, sensitivityChange, whyNotLength, whyNotUnderstood } from "../prove/inputs.ts";
import { orderingFaults } from "../prove/ordering.ts";
import { type Code, reasons } from "../reasons.ts";
import type { CountFix } from "./count-fix.ts";

/** Undefined if callers can leave the count out already. */
export function makeOptional(
  fix: CountFix,
  pair: Pair,
  outside: OutsideCallers,
  instances: readonly Instance[],
): { finding: Finding<Code>; isMismatch: boolean } | undefined {
  const { module, count, list } = pair;
  const uses = usesOf(pair);
  const real = uses.filter((use) => !isOwnValidation(pair, use));
  const hasFallback = argumentOf(count, "default") && real.some(({ isFallback }) => isFallback);
  if (real.length === 0 || hasFallback || zeroMeansLength(fix.project, module, count)) return undefined;

  const called = instances.filter(({ origin }) => origin.kind === "call");
  const faults = inputsOf(pair, uses, called).flatMap((inputs) => whyNotLength(pair, inputs) ?? []);
  const mismatch = mostTelling(faults.filter(({ code }) => code === "count-mismatch"));
  const message = `${nameOf(count)} repeats the length of ${nameOf(list)}, but the module ${outside.cause}.${mismatch ? ` Also, ${mismatch.message}` : ""}`;
  const [related, isMismatch] = [mismatch?.related, mismatch !== undefined];

  addFallback(fix, pair, uses);
  fix.edit(nullDefault(pair)).edit(validationsAllowingNull(pair));
  fix.note(...changesForCallers(pair, called)).markUnsafe();
  fix.requireVersion(module, BASELINE, "A default of null");
  fix.refuseWith(whyUneditable(fix.project, pair, uses) ?? whyNotUnderstood(fix.project, pair));
  // The outside callers are the first thing to know; the help says why --unsafe would change nothing.
  if (fix.refusal) {
    const { help = reasons["count-uneditable"].help } = fix.refusal;
    return { finding: { code: "outside-callers", at: fix.at, message, related, help }, isMismatch };
  }

  // The fallback reads the list even for a caller that passes the count.
  const fault = orderingFaults([{ pair, instances: called, uses }]).get(pair);
  if (fault?.code === "length-cycle") fix.refuseWith(fault);
  const { isVisible } = effectsOf(fix.project, module, count.address);
  for (const inputs of inputsOf(pair, uses, instances))
    if (hasMark(inputs.list, Mark.sensitive | Mark.ephemeral))
      fix.refuseWith(sensitivityChange(pair, inputs, isVisible));

  const flag = outside.isPresumed ? "If the tree holds every caller, run with `--no-outside-callers`. " : "";
  const help = flag + reasons["outside-callers"].help;
  return { finding: fix.finding("outside-callers", message, { related, help }), isMismatch };
}

function addFallback(fix: CountFix, pair: Pair, uses: readonly Use[]): void {
  const { module, count, list } = pair;
  const listDefault = argumentOf(list, "default");
  const length =
    listDefault && isNull(listDefault.attribute.value) ? `(${lengthText(pair, true)})` : lengthText(pair, false);
  const fallback = `${count.address} != null ? ${count.address} : ${length}`;

  const { file, block } = count.parts[0];
  const real = uses.filter((use) => !isOwnValidation(pair, use) && !use.isFallback);
  // A validation cannot go through a local that needs the variable that it validates.
  const shared = new Set(real.filter(({ reference }) => reference.blocks[0]?.type !== "variable"));
  const hasLocal = shared.size > 1 && file.syntax === "native" && !module.locals.has(nameOf(count));
  for (const use of real) {
    const inline = needsParentheses(use) ? `(${fallback})` : fallback;
    fix.edit(replaceUse(use, hasLocal && shared.has(use) ? `local.${nameOf(count)}` : inline));
  }
  if (hasLocal) fix.edit(appendAfterBlock(file, block, ["", "locals {", `  ${nameOf(count)} = ${fallback}`, "}"]));
  // Terraform works out a message even if the condition holds, and a template takes no null.
  for (const use of uses) {
    if (isOwnValidation(pair, use) && use.reference.attribute.name === "error_message")
      fix.edit(replaceUse(use, `coalesce(${count.address}, 0)`));
  }
  const nullable = argumentOf(count, "nullable");
  if (nullable) fix.edit(replace(nullable.file, nullable.attribute.value, "true"));
}

function nullDefault({ count }: Pair): Edit[] {
  const written = argumentOf(count, "default");
  if (written) return isNull(written.attribute.value) ? [] : [replace(written.file, written.attribute.value, "null")];
  const { file, block } = count.parts[0];
  if (file.syntax === "json") return [appendJsonProperty(file, block.body, "default", "null")];
  const last = block.body.items.findLast(({ kind }) => kind === "attribute");
  const end = last ? codeLineEnd(file, last.end) : block.end;
  if (!last || end >= block.end) return appendToBlock(file, block, ["default = null"]);
  const indent = indentAt(file.text, codeLineStart(file, last.start));
  return [insert(file, nextLineStart(file.text, end), layOut(file, last.start, ["default = null"], indent))];
}

function validationsAllowingNull({ count }: Pair): Edit[] {
  return count.parts.flatMap(({ file, block }) =>
    blocksOf(block.body, "validation").flatMap(({ body }) => {
      const written = attributeOf(body, "condition")?.value;
      const condition = written && (soleInterpolation(written) ?? written);
      const guard = `${count.address} == null`;
      if (!condition || denseText(file, condition).startsWith(`${count.address}==null`)) return [];
      return replaceCode(file, { start: condition.start, end: condition.start }, `${guard} ? true : `);
    }),
  );
}

/** What callers that leave the count out will notice. */
function changesForCallers(pair: Pair, instances: readonly Instance[]): string[] {
  const [countName, listName] = [nameOf(pair.count), nameOf(pair.list)];
  const written = argumentOf(pair.count, "default");
  if (!written) return [`Callers that pass ${countName} see no change, and new ones can leave it out.`];
  const affected = instances
    .filter((instance) => !instance.argumentFor(countName))
    .flatMap((instance) => {
      const before = numberIn(amountOf(instance.valueAt(pair.count.address)));
      const length = lengthOf(instance.valueAt(pair.list.address));
      const after = isKnown(length)
        ? (numberIn(length) ?? `the length of ${listName}`)
        : "a length that may be unknown until apply";
      return before === after ? [] : [`${callerOf(instance)} goes from ${before ?? "null"} to ${after}`];
    });
  return [
    `A caller that passes ${listName} without ${countName} gets one instance for each entry instead of the default, ${textOf(written.file, written.attribute.value)}.`,
    ...(affected.length > 0 ? [`In this tree, ${listOf([...new Set(affected)])}.`] : []),
  ];
}
