// `triggers` was a map and `triggers_replace` is an object. What names one key, or reads them all, can tell.
import { type Edit, locate, replace, type Span } from "../../lib/core/source.ts";
import { replaceCode } from "../../lib/hcl/edit/layout.ts";
import type { Step } from "../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../lib/hcl/syntax/document.ts";
import { keyOf, stepName, unwrap } from "../../lib/hcl/syntax/query.ts";
import { isName } from "../../lib/hcl/syntax/scanner.ts";
import type { Visit } from "../../lib/hcl/syntax/walk.ts";
import { valueOf } from "../../lib/terraform/flow/value.ts";
import { builtInOf } from "../../lib/terraform/functions.ts";
import { argumentOf, type Module } from "../../lib/terraform/module.ts";
import { ignoredIn, type Read, stepsAfter, type Use, usesOf } from "../../lib/terraform/refactor/attribute-reads.ts";
import type { Member } from "../../lib/terraform/refactor/shared-files.ts";
import { referencesTo } from "../../lib/terraform/references.ts";
import { variantsOf } from "../../lib/terraform/views.ts";
import { needsMap, outermost } from "./map-readers.ts";
import { IGNORED_KEY_STEP } from "./next-steps.ts";
import type { NullFix } from "./reasons.ts";
import { mapWrapper, type Strings, wrap } from "./strings.ts";

export function readEdits(fix: NullFix, member: Member, strings: Strings): Edit[] {
  const { project } = fix;
  const { module, definition } = member;
  const { address } = definition;
  const triggers = variantsOf(definition).map((variant) => argumentOf(variant, "triggers")?.attribute.value);
  const hasEntry = triggers.every((node) => node && strings.hasEntry(valueOf(module, node)));

  const edits = usesOf(project, member).flatMap((use) => {
    const { file, node, attribute, blocks, reads } = use;
    const related = [{ at: locate(file, node), message: "It is read here." }];
    if (!reads || reads.some(({ name }) => name !== "id" && name !== "triggers"))
      fix.refuse("whole-resource", `All of ${address} is read, and terraform_data has other attributes.`, { related });
    if (reads?.some((read) => read.name === "id" && !read.splat && isTakenAsNumber(module, use, read.visit)))
      fix.refuse("numeric-id", `The id of ${address} is used as a number, and a new one would be a UUID.`, { related });
    return (reads ?? []).flatMap((read) => {
      if (read.name !== "triggers") return [];
      if (attribute.name === "replace_triggered_by" && blocks.at(-1)?.type === "lifecycle")
        return keyEdits(fix, file, node, stepsAfter(read), () => true);
      return needsMap(strings, module, use, read) ? mapEdits(file, read, hasEntry) : [];
    });
  });

  const isWritten = (key: string) =>
    triggers.every((node) => {
      const object = node && unwrap(node);
      return object?.kind === "object" && object.items.some((item) => keyOf(item) === key);
    });
  const ignored = definition.parts.flatMap((part) => ignoredIn(part, "triggers"));
  // No way of writing it suits both a state that has the key and one that lacks it.
  if (ignored.some(({ steps }) => steps.length > 0)) fix.nextStep(IGNORED_KEY_STEP);
  return [...edits, ...ignored.flatMap(({ file, node, steps }) => keyEdits(fix, file, node, steps, isWritten))];
}

/**
 * In a `lifecycle` block, `["key"]` works only on a map and `.key` only on an object, and neither is an error on the
 * other: `ignore_changes` would ignore every trigger, and `replace_triggered_by` would never replace.
 */
function keyEdits(fix: NullFix, file: Document, at: Span, steps: readonly Step[], isThere: (key: string) => boolean) {
  const [step, further] = steps;
  const key = stepName(step);
  if (!step) return [];
  if (step.kind === "index" && !further && key !== undefined && isName(key) && isThere(key))
    return [replace(file, step, `.${key}`)];
  const message =
    step.kind === "attribute"
      ? `\`triggers.${key}\` has no effect in a lifecycle block today, and would begin to.`
      : "A lifecycle block names a trigger whose key is no plain name, or is not written out in `triggers`.";
  fix.refuse("trigger-key", message, { related: [{ at: locate(file, at), message: "It is named here." }] });
  return [];
}

function mapEdits(file: Document, { visit, step, splat }: Read, hasEntry: boolean): Edit[] {
  const span = { start: visit.node.start, end: step.end };
  const outer = visit.parent?.node.kind ?? "parentheses";
  const isDelimited = span.end === visit.node.end && ["parentheses", "call", "tuple", "template"].includes(outer);
  const [before, after] = mapWrapper(hasEntry, isDelimited || splat !== undefined);
  const splices = splat ? wrap(span, "[for triggers in ", ` : ${before}triggers${after}]`) : wrap(span, before, after);
  return splices.map((splice) => replaceCode(file, splice, splice.text));
}

/** Also by way of locals, and of a part of the digits. */
function isTakenAsNumber(module: Module, use: Pick<Use, "attribute" | "blocks">, start: Visit): boolean {
  const pending = [{ ...use, visit: start }];
  const passed = new Set<string>();
  for (const { attribute, blocks, visit } of pending) {
    const { node, parent } = outermost(visit);
    const outer = parent?.node;
    const local = `local.${attribute.name}`;
    if (!outer && blocks[0]?.type === "locals" && !passed.has(local)) {
      passed.add(local);
      pending.push(...referencesTo(module, local));
    }
    if (outer?.kind === "unary" || (outer?.kind === "binary" && !["==", "!="].includes(outer.operator))) return true;
    if (!parent || outer?.kind !== "call") continue;
    const takes = builtInOf(outer)?.takes ?? [];
    const wanted = takes[outer.args.indexOf(node)] ?? takes.at(-1);
    if (/^(?:tonumber|parseint)$/.test(outer.name) || wanted === "number") return true;
    if (outer.name === "substr") pending.push({ attribute, blocks, visit: parent });
  }
  return false;
}
