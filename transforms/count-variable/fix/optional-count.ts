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
import { amountOf, lengthOf } from "../../../lib/terraform/symbolic/value.ts";
import { listOf } from "../../../lib/core/wording.ts";
import type { Change } from "./count-fix.ts";
import { lengthText } from "./remove-variable.ts";
import type { Pair } from "../find/candidates.ts";
import { callerOf, isOwnValidation } from "../prove/instance-values.ts";
import { needsParentheses, replaceUse, type Use } from "../find/uses.ts";

/** Whether callers can leave the count out already. */
export function isOptional(pair: Pair, uses: readonly Use[]): boolean {
  const real = uses.filter((use) => !isOwnValidation(pair, use));
  const fallback = argumentOf(pair.count, "default");
  return real.length === 0 || (fallback !== undefined && real.some(({ isFallback }) => isFallback));
}

export function optionalCount(pair: Pair, uses: readonly Use[]): Change {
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
  const edits = real.map((use) => {
    const inline = needsParentheses(use) ? `(${fallback})` : fallback;
    return replaceUse(use, hasLocal && shared.has(use) ? `local.${nameOf(count)}` : inline);
  });
  if (hasLocal) edits.push(appendAfterBlock(file, block, ["", "locals {", `  ${nameOf(count)} = ${fallback}`, "}"]));
  // Terraform works out a message even if the condition holds, and a template takes no null.
  for (const use of uses.filter(
    (one) => isOwnValidation(pair, one) && one.reference.attribute.name === "error_message",
  ))
    edits.push(replaceUse(use, `coalesce(${count.address}, 0)`));
  const nullable = argumentOf(count, "nullable");
  if (nullable) edits.push(replace(nullable.file, nullable.attribute.value, "true"));
  return { edits: [...edits, ...nullDefault(pair), ...validationsAllowingNull(pair)], removals: [] };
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
export function changesForCallers(pair: Pair, instances: readonly Instance[]): string[] {
  const [countName, listName] = [nameOf(pair.count), nameOf(pair.list)];
  const written = argumentOf(pair.count, "default");
  if (!written) return [`Callers that pass ${countName} see no change, and new ones can leave it out.`];
  const affected = instances
    .filter((instance) => instance.origin.kind === "call" && !instance.argumentFor(countName))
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
