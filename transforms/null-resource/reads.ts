// `triggers` was a map and `triggers_replace` is an object. What names one key, or reads them all, can tell.
import { type Edit, locate, replace, type Span } from "../../lib/core/source.ts";
import { replaceCode } from "../../lib/hcl/edit/layout.ts";
import type { Step } from "../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../lib/hcl/syntax/document.ts";
import { keyOf, soleInterpolation, stepName, unwrap } from "../../lib/hcl/syntax/query.ts";
import { isName } from "../../lib/hcl/syntax/scanner.ts";
import type { Visit } from "../../lib/hcl/syntax/walk.ts";
import { valueOf } from "../../lib/terraform/flow/value.ts";
import { builtInOf } from "../../lib/terraform/functions.ts";
import { argumentOf } from "../../lib/terraform/module.ts";
import { ignoredIn, type Read, stepsAfter, usesOf } from "../../lib/terraform/refactor/attribute-reads.ts";
import type { Member } from "../../lib/terraform/refactor/shared-files.ts";
import { variantsOf } from "../../lib/terraform/views.ts";
import type { NullFix } from "./reasons.ts";
import { mapWrapper, type Strings, wrap } from "./strings.ts";

/** They give the same for an object as for a map. */
const TAKE_EITHER = new Set(["jsonencode", "yamlencode", "length"]);

export function readEdits(fix: NullFix, member: Member, strings: Strings): Edit[] {
  const { project } = fix;
  const { module, definition } = member;
  const { address } = definition;
  const triggers = variantsOf(definition).map((variant) => argumentOf(variant, "triggers")?.attribute.value);
  const hasEntry = triggers.every((node) => node && strings.hasEntry(valueOf(module, node)));

  const edits = usesOf(project, member).flatMap(({ file, node, attribute, blocks, reads }) => {
    const related = [{ at: locate(file, node), message: "It is read here." }];
    if (!reads || reads.some(({ name }) => name !== "id" && name !== "triggers"))
      fix.refuse("whole-resource", `All of ${address} is read, and terraform_data has other attributes.`, { related });
    if (reads?.some((read) => read.name === "id" && !read.splat && isTakenAsNumber(read.visit)))
      fix.refuse("numeric-id", `The id of ${address} is used as a number, and a new one would be a UUID.`, { related });
    return (reads ?? []).flatMap((read) => {
      if (read.name !== "triggers") return [];
      if (attribute.name === "replace_triggered_by" && blocks.at(-1)?.type === "lifecycle")
        return keyEdits(fix, file, node, stepsAfter(read), () => true);
      return mapEdits(file, read, hasEntry);
    });
  });

  const isWritten = (key: string) =>
    triggers.every((node) => {
      const object = node && unwrap(node);
      return object?.kind === "object" && object.items.some((item) => keyOf(item) === key);
    });
  const ignored = definition.parts.flatMap((part) => ignoredIn(part, "triggers"));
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

function mapEdits(file: Document, read: Read, hasEntry: boolean): Edit[] {
  const { visit, step, splat } = read;
  const [next, second] = stepsAfter(read);
  const isList = splat !== undefined && !splat.goesOn;
  if (isList ? second : next && next.kind !== "splat") return [];
  if ((!next || isList) && takesEither(visit, isList && !next)) return [];
  const [before, after] = mapWrapper(hasEntry);
  const span = { start: visit.node.start, end: step.end };
  const splices = splat ? wrap(span, "[for triggers in ", ` : ${before}triggers${after}]`) : wrap(span, before, after);
  return splices.map((splice) => replaceCode(file, splice, splice.text));
}

function takesEither(visit: Visit, isList: boolean): boolean {
  const { node, parent } = outermost(visit);
  const outer = parent?.node;
  if (outer?.kind === "for") return outer.collection === node && !isList;
  return outer?.kind === "call" && TAKE_EITHER.has(outer.name);
}

function isTakenAsNumber(visit: Visit): boolean {
  const { node, parent } = outermost(visit);
  const outer = parent?.node;
  if (outer?.kind === "binary") return outer.operator !== "==" && outer.operator !== "!=";
  if (outer?.kind !== "call") return outer?.kind === "unary";
  const takes = builtInOf(outer)?.takes ?? [];
  return /^(?:tonumber|parseint)$/.test(outer.name) || (takes[outer.args.indexOf(node)] ?? takes.at(-1)) === "number";
}

/** With the parentheses and the `"${…}"` round it. */
function outermost(visit: Visit): Visit {
  const { node, parent } = visit;
  return parent && (parent.node.kind === "parentheses" || soleInterpolation(parent.node) === node)
    ? outermost(parent)
    : visit;
}
