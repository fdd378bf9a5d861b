// The provider converted `triggers` and `inputs` to a map of strings. Nothing does that for what replaces them.
import { encloses, indentAt, lineEndAt, type Span, type Splice, textOf } from "../../lib/core/source.ts";
import { endsInHeredoc, isCompound } from "../../lib/hcl/edit/layout.ts";
import type { Expression } from "../../lib/hcl/syntax/ast.ts";
import { commentsIn, type Document } from "../../lib/hcl/syntax/document.ts";
import { blocksOf, isNull, keyOf, soleInterpolation, unwrap } from "../../lib/hcl/syntax/query.ts";
import { kindOf, nullSource } from "../../lib/terraform/flow/kinds.ts";
import { tracer } from "../../lib/terraform/flow/trace.ts";
import {
  alternativesOf,
  ANY,
  type FlowValue,
  instancePath,
  partOf,
  readingsOf,
  sourcesOf,
  type Target,
  targetOf,
} from "../../lib/terraform/flow/value.ts";
import type { Definition } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import type { Schemas } from "../../lib/terraform/schemas/kinds.ts";
import { type Constraint, constraintOf, partsOfConstraint } from "../../lib/terraform/type-constraints.ts";

/** Past this many locals in a row, nothing is known of an object. */
const MAX_HOPS = 6;

const OWN_STRINGS =
  /^(?:(?:null_resource|terraform_data) id|null_resource triggers .+|data\.null_data_source (?:in|out)puts .+)$/s;

export class Strings {
  constructor(
    readonly project: Project,
    readonly schemas: Schemas,
  ) {}

  /**
   * Stricter than `kindOf`, to which a null with no type is as good as a string. There is one in `one([])`, in a variable
   * with no type, and in `var.on ? x[0].id : null`, where an index out of range has no type to give the other branch.
   */
  private readonly otherType = tracer((project, value) => {
    const call = value.node.kind === "call" ? value.node : undefined;
    if (call?.name === "one") return "one()";
    if (call && /^(?:non)?sensitive$/.test(call.name)) return call.args.map((arg) => partOf(value, arg, value.path));
    if (call?.name === "zipmap" && !call.expands && value.path.length === 1)
      return call.args.slice(1).map((values) => partOf(value, values, [ANY]));
    const alternatives = alternativesOf(project, value);
    if (alternatives) return alternatives;
    const target = targetOf(value);
    if (target && /^(?:local\.|module\.|each\.value$)/.test(target.address)) {
      const sources = sourcesOf(project, value);
      return sources.length > 0 ? sources : "an unseen value";
    }
    if (kindOf(project, value) !== "string") return target && this.isStringAttribute(target) ? [] : "another type";
    const readings = target?.address.startsWith("var.") ? readingsOf(value.module, target.definition) : [];
    return readings.some((variable) => hasAny(constraintOf(variable))) ? sourcesOf(project, value) : [];
  });

  private isStringAttribute(target: Target): boolean {
    const { address, definition } = target;
    const type = address.slice(0, address.lastIndexOf("."));
    const path = instancePath(target);
    if (OWN_STRINGS.test([type, ...path].join(" "))) return true;
    // The usual kind of the name too: where one type departs from it, versions of the provider may differ.
    const types = [type, type.replace(/_.*/, "_")];
    return !!definition && path.length === 1 && types.every((one) => this.schemas.kindOf(one, path) === "string");
  }

  private isString(value: FlowValue): boolean {
    return this.otherType(this.project, value) === undefined;
  }

  holdsStrings(value: FlowValue): boolean {
    return this.isString(partOf(value, value.node, [ANY]));
  }

  /** Makes the value an object of strings, or a null with no type. `copy` gives the code of an expression. */
  toObject(file: Document, value: FlowValue, copy = (node: Expression) => textOf(file, node)): Splice[] {
    const inPlace = isNull(value.node) ? [] : this.inPlace(file, value, 0);
    if (inPlace) return inPlace;
    const node = soleInterpolation(value.node) ?? value.node;
    const [object] = node.kind === "call" && node.name === "tomap" && !node.expands ? node.args : [];
    const bare = object && this.inPlace(file, partOf(value, object), 0);
    if (bare) {
      const cut = (start: number, end: number) => ({ start, end, text: "" });
      // The parentheses stay for the sake of a comment between them.
      return commentsIn(file, node).every((comment) => encloses(object, comment))
        ? [cut(node.start, object.start), ...bare, cut(object.end, node.end)]
        : [cut(node.start, node.start + "tomap".length), ...bare];
    }
    const operand = isCompound(node) ? `(${copy(node)})` : copy(node);
    const guard = nullSource(this.project, value) === undefined ? "" : `${operand} == null ? null : `;
    const element = this.holdsStrings(value) ? "value" : "tostring(value)";
    // The loop takes the place of a `"${…}"`, unless the syntax needs that.
    const { start, end } = file.syntax === "native" && file.legacy.length === 0 ? value.node : node;
    return [
      { start, end: node.start, text: `${guard}{ for key, value in ` },
      { start: node.end, end, text: ` : key => ${element} }` },
    ];
  }

  /** Undefined unless the value is an object, and each of its attributes is a string or is written here. */
  private inPlace(file: Document, whole: FlowValue, hops: number): Splice[] | undefined {
    const value = partOf(whole, unwrap(whole.node));
    const { node } = value;
    if (node.kind === "object")
      return node.items.flatMap(({ key, value: item }) =>
        this.isString(partOf(value, item)) ? [] : toText(file, item, key.kind === "template" && key.form === "json"),
      );
    if (node.kind === "for" && node.key && !node.grouped)
      return this.holdsStrings(value) ? [] : toText(file, node.value);
    // Objects with other keys would become a map.
    if (node.kind === "conditional" && keysOf(node.whenTrue) && keysOf(node.whenTrue) === keysOf(node.whenFalse))
      return [node.whenTrue, node.whenFalse].flatMap((branch) => this.inPlace(file, partOf(value, branch), hops) ?? []);
    const merged = mergedIn(value).map((part) => ({ part, splices: this.inPlace(file, part, hops) }));
    // One object among maps makes the result an object.
    if (
      merged.some(({ splices }) => splices) &&
      merged.every(({ part, splices }) => splices ?? this.holdsStrings(part))
    )
      return merged.flatMap(({ splices = [] }) => splices);
    const locals = hops < MAX_HOPS ? this.localsAt(value) : [];
    if (locals.length > 0 && locals.every((one) => this.inPlace(file, one, hops + 1)?.length === 0)) return [];
    return isDeclared(value, "object") && nullSource(this.project, value) === undefined ? [] : undefined;
  }

  /** Whether the collection surely has an element, from which `tomap` can take its type. */
  hasEntry(whole: FlowValue, hops = 0): boolean {
    const value = partOf(whole, unwrap(whole.node));
    const { node } = value;
    if (node.kind === "object") return node.items.length > 0;
    const all = (nodes: readonly Expression[]) => nodes.every((one) => this.hasEntry(partOf(value, one), hops));
    if (node.kind === "conditional") return all([node.whenTrue, node.whenFalse]);
    if (node.kind === "call" && node.name === "tomap") return all(node.args);
    const locals = hops < MAX_HOPS ? this.localsAt(value) : [];
    if (locals.length > 0) return locals.every((one) => this.hasEntry(one, hops + 1));
    return mergedIn(value).some((part) => this.hasEntry(part, hops));
  }

  /** What gives a local its value, or the triggers of a resource that has moved already. */
  private localsAt(value: FlowValue): FlowValue[] {
    const target = targetOf(value);
    if (!target) return [];
    // With `ignore_changes`, the state may hold something else.
    const isTriggers =
      target.address.startsWith("terraform_data.") &&
      instancePath(target).join() === "triggers_replace" &&
      target.definition?.parts.every(({ block }) => blocksOf(block.body, "lifecycle").length === 0);
    const isLocal = target.address.startsWith("local.") && target.path.length === 0;
    return isLocal || isTriggers ? sourcesOf(this.project, value) : [];
  }
}

/** Whether the value is a variable that is declared as a map or an object, of strings. */
export function isDeclared(value: FlowValue, type: Constraint["type"]): boolean {
  const target = targetOf(partOf(value, unwrap(value.node)));
  if (!target?.address.startsWith("var.") || target.path.length > 0) return false;
  return declaresStrings(target.definition, type);
}

export function declaresStrings(variable: Definition | undefined, type: Constraint["type"]): boolean {
  const constraint = constraintOf(variable);
  return constraint.type === type && partsOfConstraint(constraint).every((part) => part.type === "string");
}

function hasAny(constraint: Constraint): boolean {
  return constraint.type === "any" || partsOfConstraint(constraint).some(hasAny);
}

/** Undefined unless it is an object whose keys are all written out. */
function keysOf(node: Expression): string | undefined {
  const keys = node.kind === "object" ? node.items.map(keyOf) : [undefined];
  return keys.includes(undefined) ? undefined : JSON.stringify(keys.map(String).toSorted());
}

function mergedIn(value: FlowValue): FlowValue[] {
  const { node } = value;
  return node.kind === "call" && node.name === "merge" && !node.expands
    ? node.args.map((arg) => partOf(value, arg))
    : [];
}

/** `isJsonValue` is for a value of a JSON object, which is not inside a string. */
function toText(file: Document, node: Expression, isJsonValue = false): Splice[] {
  const quote = file.syntax === "json" && !isJsonValue ? '\\"' : '"';
  // Terraform prints 1.0 and 1e3 otherwise.
  if (/^(?:true|false|0|[1-9]\d*)$/.test(textOf(file, node))) return wrap(node, quote, quote);
  if (isJsonValue && node.kind === "literal") return wrap(node, '"${tostring(', ')}"');
  const inner = soleInterpolation(node) ?? node;
  if (inner.kind === "parentheses" && file.text[inner.start] === "(")
    return [{ start: inner.start, end: inner.start, text: "tostring" }];
  const lineEnd = endsInHeredoc(inner) ? lineEndAt(file.text, inner.end) + indentAt(file.text, inner.start) : "";
  return wrap(inner, "tostring(", `${lineEnd})`);
}

export function wrap({ start, end }: Span, before: string, after: string): Splice[] {
  return [
    { start, end: start, text: before },
    { start: end, end, text: after },
  ];
}

/** What goes round an object of strings to make it a map. Of one that is empty or null, `tomap` gives another type. */
export function mapWrapper(hasEntry: boolean, isDelimited = false): [before: string, after: string] {
  const [open, close] = isDelimited ? ["", ""] : ["(", ")"];
  return hasEntry ? ["tomap(", ")"] : [`${open}true ? `, ` : tomap({ type = "" })${close}`];
}
