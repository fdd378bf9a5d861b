// The provider converted `triggers` and `inputs` to a map of strings. Nothing does that for what replaces them.
import { type Span, type Splice, textOf } from "../../lib/core/source.ts";
import { isCompound } from "../../lib/hcl/edit/layout.ts";
import type { Expression } from "../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../lib/hcl/syntax/document.ts";
import { isNull, soleInterpolation, unwrap } from "../../lib/hcl/syntax/query.ts";
import { kindOf, nullSource } from "../../lib/terraform/flow/kinds.ts";
import { tracer } from "../../lib/terraform/flow/trace.ts";
import {
  alternativesOf,
  ANY,
  type FlowValue,
  instancePath,
  partOf,
  sourcesOf,
  type Target,
  targetOf,
} from "../../lib/terraform/flow/value.ts";
import type { Project } from "../../lib/terraform/project.ts";
import type { Schemas } from "../../lib/terraform/schemas/kinds.ts";
import { type Constraint, constraintOf, partsOfConstraint } from "../../lib/terraform/type-constraints.ts";

/** Past this many locals in a row, nothing is known of an object. */
const MAX_HOPS = 6;

const OWN_STRINGS =
  /^(?:(?:null_resource|terraform_data) id|null_resource triggers .+|data\.null_data_source (?:in|out)puts .+)$/s;

export class Strings {
  constructor(
    private readonly project: Project,
    private readonly schemas: Schemas,
  ) {}

  /**
   * Stricter than `kindOf`, which has one string in a conditional convert the other branch. That fails when the
   * string is an index out of range, as in `var.on ? x[0].id : null`, and leaves a null with no type.
   */
  private readonly otherType = tracer((project, value) => {
    const alternatives = alternativesOf(project, value);
    if (alternatives) return alternatives;
    const target = targetOf(value);
    if (target && /^(?:local\.|module\.|each\.value$)/.test(target.address)) {
      const sources = sourcesOf(project, value);
      return sources.length > 0 ? sources : "an unseen value";
    }
    return kindOf(project, value) === "string" || (target && this.isStringAttribute(target)) ? [] : "another type";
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
    if (value.node.kind === "object") return value.node.items.length > 0;
    const locals = hops < MAX_HOPS ? this.localsAt(value) : [];
    if (locals.length > 0) return locals.every((one) => this.hasEntry(one, hops + 1));
    return mergedIn(value).some((part) => this.hasEntry(part, hops));
  }

  private localsAt(value: FlowValue): FlowValue[] {
    const target = targetOf(value);
    return target?.address.startsWith("local.") && target.path.length === 0 ? sourcesOf(this.project, value) : [];
  }
}

/** Whether the value is a variable that is declared as a map or an object, of strings. */
export function isDeclared(value: FlowValue, type: Constraint["type"]): boolean {
  const target = targetOf(partOf(value, unwrap(value.node)));
  if (!target?.address.startsWith("var.") || target.path.length > 0) return false;
  const constraint = constraintOf(target.definition);
  return constraint.type === type && partsOfConstraint(constraint).every((part) => part.type === "string");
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
  return wrap(soleInterpolation(node) ?? node, "tostring(", ")");
}

export function wrap({ start, end }: Span, before: string, after: string): Splice[] {
  return [
    { start, end: start, text: before },
    { start: end, end, text: after },
  ];
}

/** What goes round an object of strings to make it a map. Of one that is empty or null, `tomap` gives another type. */
export function mapWrapper(hasEntry: boolean): [before: string, after: string] {
  return hasEntry ? ["tomap(", ")"] : ["(true ? ", ' : tomap({ type = "" }))'];
}
