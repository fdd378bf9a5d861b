// `"${x}"` is `x`, type and all. Code that a fix writes or rewrites does without the quotes.
import { type Edit, insert, overlaps, replace } from "../../core/source.ts";
import { breaksOutsideBrackets, endsInHeredoc, isCompound } from "../../hcl/edit/layout.ts";
import type { Expression } from "../../hcl/syntax/ast.ts";
import { commentsIn, type Document } from "../../hcl/syntax/document.ts";
import { soleInterpolation } from "../../hcl/syntax/query.ts";
import type { Visit } from "../../hcl/syntax/walk.ts";
import { kindOf } from "../flow/kinds.ts";
import { valueOf } from "../flow/value.ts";
import { isGenerated, type Module } from "../module.ts";
import type { Project } from "../project.ts";

/** Takes the quotes off a visit, if it is a lone interpolation that can do without them. */
export function unquote(project: Project, module: Module, file: Document, visit: Visit): Edit[] {
  const { node, parent } = visit;
  const inner = soleInterpolation(node);
  if (!inner || node.kind !== "template" || node.form !== "quoted") return [];
  if (file.syntax === "json" || isGenerated(file) || endsInHeredoc(inner)) return [];
  const outer = parent?.node;
  // A bare key is a name, and steps would join those of a splat.
  if (isKey(visit) || (outer?.kind === "traversal" && outer.source === node)) return [];
  // Some forms of 0.11 are only read inside a string. And by `["${list}"]`, legacy-syntax knows a list to flatten.
  if (file.legacy.some((form) => overlaps(form, node))) return [];
  if (outer?.kind === "tuple" && !isPrimitive(project, file, module, inner)) return [];

  const [before, after] = [
    { start: node.start, end: inner.start },
    { start: inner.end, end: node.end },
  ];
  if (commentsIn(file, before).length + commentsIn(file, after).length > 0) return [];
  const isOperand = outer !== undefined && isCompound(outer) && isCompound(insideQuotes(inner));
  const breaksLine = breaksOutsideBrackets(file, inner) && outer?.kind !== "call" && outer?.kind !== "parentheses";
  if (!isOperand && !breaksLine) return [replace(file, before, ""), replace(file, after, "")];
  const gap = (span: typeof before) => /\r?\n[ \t]*/.exec(file.text.slice(span.start, span.end))?.[0] ?? "";
  return [replace(file, before, `(${gap(before)}`), replace(file, after, `${gap(after)})`)];
}

/** Quotes inside quotes go too. */
function insideQuotes(node: Expression): Expression {
  const inner = soleInterpolation(node);
  return inner ? insideQuotes(inner) : node;
}

function isKey({ node, parent }: Visit): boolean {
  return parent?.node.kind === "object" && parent.node.items.some(({ key }) => key === node);
}

/** For a key that a fix may make a plain reference of, which Terraform would take for a name or reject. */
export function keyParentheses(file: Document, visit: Visit): Edit[] {
  const { kind, start, end } = visit.node;
  const isBare = (kind === "traversal" || kind === "call") && isKey(visit);
  return isBare ? [insert(file, start, "("), insert(file, end, ")")] : [];
}

/** Takes the quotes off whatever holds a visit. */
export function unquoteAround(project: Project, module: Module, file: Document, { parent }: Visit): Edit[] {
  return parent ? [...unquote(project, module, file, parent), ...unquoteAround(project, module, file, parent)] : [];
}

/** In every module that has the file, since they all have to write it alike. */
function isPrimitive(project: Project, file: Document, own: Module, node: Expression): boolean {
  return [own, ...project.modulesHolding(file)].every(
    (module) => !["collection", "unknown"].includes(kindOf(project, valueOf(module, node))),
  );
}
