// What a value from outside a slice has to be like, going by its type and by how the code uses it.
import { entry, mapPer } from "../../../../core/memo.ts";
import type { Call, Expression, Step } from "../../../../hcl/syntax/ast.ts";
import { soleInterpolation, stepName, stringValue, unwrap } from "../../../../hcl/syntax/query.ts";
import { type Visit, walk } from "../../../../hcl/syntax/walk.ts";
import { builtInOf, parameterType } from "../../../../terraform/functions.ts";
import { argumentOf, type Module } from "../../../../terraform/module.ts";
import type { Project } from "../../../../terraform/project.ts";
import { ownerOf, type Reference, referencesInBlock, referencesTo } from "../../../../terraform/references.ts";
import { type Constraint, constraintOf } from "../../../../terraform/type-constraints.ts";

export type Scalar = string | number | boolean;

/** A `key` picks an entry or a file, so only the tree's own value is likely to work. A `path` is a whole one. */
type Use = "text" | "number" | "condition" | "length" | "key" | "path" | "cidr" | "json" | "base64";

export class Shape {
  kind: "string" | "number" | "bool" | "list" | "map" | "object" | undefined;
  readonly uses = new Set<Use>();
  /** What it is compared with. */
  readonly literals = new Set<Scalar>();
  readonly attributes = new Map<string, Shape>();
  element: Shape | undefined;
  /** What it is split at. */
  separator: string | undefined;

  elements(kind: "list" | "map"): Shape {
    this.kind ??= kind;
    return (this.element ??= new Shape());
  }

  attribute(name: string): Shape {
    this.kind ??= "object";
    return entry(this.attributes, name, () => new Shape());
  }

  add(other: Shape | undefined): this {
    if (!other || other === this) return this;
    this.kind ??= other.kind;
    this.separator ??= other.separator;
    for (const use of other.uses) this.uses.add(use);
    for (const literal of other.literals) this.literals.add(literal);
    for (const [name, shape] of other.attributes) this.attribute(name).add(shape);
    if (other.element) this.elements("list").add(other.element);
    return this;
  }
}

const shapes = mapPer<Module, string, Shape>();

/** Of a resource or a call, the shape is that of one instance. */
export function shapeOf(project: Project, module: Module, address: string): Shape {
  const known = shapes(module).get(address);
  if (known) return known;
  const definition = module.definitions.get(address);
  const shape = address.startsWith("var.") ? fromConstraint(constraintOf(definition)) : new Shape();
  shapes(module).set(address, shape);
  const fallback = argumentOf(definition, "default")?.attribute.value;
  if (fallback?.kind === "tuple" || fallback?.kind === "object")
    shape.kind ??= fallback.kind === "tuple" ? "list" : "map";
  const whole = new Shape();
  const isRepeated = argumentOf(definition, "count") ?? argumentOf(definition, "for_each");
  if (isRepeated) whole.element = shape;
  for (const reference of referencesTo(module, address)) {
    const { rest, visit } = reference;
    const [first] = rest;
    const uses = new Uses(project, module, reference);
    // Terraform 0.11 let the index of a single instance be left out, and any version lets a splat be added.
    if (!isRepeated && first?.kind === "splat" && !/^(?:var|local)\./.test(address)) {
      whole.element = shape;
      uses.follow(visit, whole, rest);
    } else uses.follow(visit, isRepeated && first?.kind !== "attribute" ? whole : shape, rest);
  }
  return shape;
}

function fromConstraint(constraint: Constraint): Shape {
  const shape = new Shape();
  if ("element" in constraint)
    shape.elements(constraint.type === "map" ? "map" : "list").add(fromConstraint(constraint.element));
  else if (constraint.type === "tuple")
    for (const one of constraint.elements) shape.elements("list").add(fromConstraint(one));
  else if (constraint.type === "object") {
    shape.kind = "object";
    for (const [name, field] of constraint.attributes) shape.attribute(name).add(fromConstraint(field.constraint));
  } else if (constraint.type !== "any") shape.kind = constraint.type;
  return shape;
}

const TAKES_MAP = new Set(["keys", "values", "merge", "tomap", "transpose"]);
const FORMATS: readonly [RegExp, Use][] = [
  [/^cidr/, "cidr"],
  [/^(?:json|yaml)decode$/, "json"],
  [/^base64decode$/, "base64"],
];

/** Follows the value of one reference outwards, and notes what each use asks of it. */
class Uses {
  constructor(
    private readonly project: Project,
    private readonly module: Module,
    private readonly reference: Reference,
  ) {}

  follow(visit: Visit, start: Shape, steps: readonly Step[] = []): void {
    let shape = start;
    let isSplat = false;
    for (const step of steps) {
      const name = stepName(step);
      // An index in brackets ends a `.*` splat, and picks one of its results.
      if (isSplat && step.kind === "index" && !step.dotted && name === undefined) isSplat = false;
      else shape = name === undefined ? shape.elements("list") : shape.attribute(name);
      isSplat ||= step.kind === "splat";
    }
    const result = isSplat ? Object.assign(new Shape(), { element: shape }) : shape;
    if (visit.parent) this.inParent(visit.node, visit.parent, result);
    else this.inArgument(result);
  }

  private inParent(node: Expression, parent: Visit, shape: Shape): void {
    const outer = parent.node;
    if (outer.kind === "parentheses" || soleInterpolation(outer)) return this.follow(parent, shape);
    if (outer.kind === "call") return this.inCall(node, outer, parent, shape);
    if (outer.kind === "conditional") {
      if (outer.condition === node) shape.uses.add("condition");
      else this.follow(parent, shape);
    } else if (outer.kind === "traversal") {
      if (outer.source === node) this.follow(parent, shape, outer.steps);
      else shape.uses.add("key");
    } else if (outer.kind === "unary") shape.uses.add(outer.operator === "!" ? "condition" : "number");
    else if (outer.kind === "binary") {
      const other = unwrap(outer.left === node ? outer.right : outer.left);
      const literal = other.kind === "literal" ? other.value : stringValue(other);
      if (!/^[=!]=$/.test(outer.operator)) shape.uses.add(/[&|]/.test(outer.operator) ? "condition" : "number");
      else if (literal !== undefined && literal !== null) shape.literals.add(literal);
    } else if (outer.kind === "for" && outer.collection === node) {
      const element = shape.elements(outer.symbols.length > 1 && outer.key ? "map" : "list");
      const visitSymbol = (at: Visit) => {
        if (at.node.kind === "variable" && at.node.name === outer.symbols.at(-1)?.name) this.follow(at, element);
      };
      for (const part of [outer.key, outer.value, outer.condition]) if (part) walk(part, visitSymbol, parent);
    } else if (outer.kind === "template") {
      const part = outer.parts.find((one) => one.kind !== "text" && one.expression === node);
      if (part?.kind !== "directive") this.asText(parent, shape);
      else if (part.keyword === "for") shape.elements("list");
      else shape.uses.add("condition");
    }
  }

  private inCall(node: Expression, call: Call, at: Visit, shape: Shape): void {
    const { name, args } = call;
    const builtIn = builtInOf(call);
    const takes = parameterType(call, node);
    if (args[0] === node) {
      if (builtIn?.readsFiles || name === "pathexpand") shape.uses.add("path").add("key");
      for (const [pattern, use] of FORMATS) if (pattern.test(name)) shape.uses.add(use);
      if (name === "length") return void shape.uses.add("length");
      if (name === "element" || name === "one") return this.follow(at, shape.elements("list"));
      const key = stringValue(args[1]);
      if (name === "lookup") return this.follow(at, key === undefined ? shape.elements("map") : shape.attribute(key));
    }
    if (name === "split" && args[1] === node) shape.separator ??= stringValue(args[0]);
    if (name === "lookup" && args[1] === node) shape.uses.add("key");
    else if (takes === "number") shape.uses.add("number");
    else if (takes === "string" || name === "format") this.asText(at, shape);
    else if (takes === "collection") shape.elements(TAKES_MAP.has(name) ? "map" : "list");
    if (builtIn?.from === "arguments" || builtIn?.from === "subset") this.follow(at, shape);
  }

  /** The value becomes part of the string at `at`. */
  private asText(at: Visit, shape: Shape): void {
    const whole = new Shape();
    this.follow(at, whole);
    shape.uses.add("text");
    if (whole.uses.has("key")) shape.uses.add("key");
  }

  private inArgument(shape: Shape): void {
    const { project, module, reference } = this;
    const { attribute, blocks, file } = reference;
    const [top, inner] = blocks;
    const owner = ownerOf(reference);
    if (!top || inner) return;
    if (top.type === "locals") shape.add(shapeOf(project, module, owner));
    else if (attribute.name === "count") shape.uses.add("number");
    else if (attribute.name === "for_each") {
      for (const each of referencesInBlock(file, top)) {
        if (each.address === "each.value" && each.attribute !== attribute)
          new Uses(project, module, each).follow(each.visit, shape.elements("map"), each.rest);
      }
      shape.elements("map");
    } else if (top.type === "module") {
      const callee = project.calleeOf(project.callAt(module, owner));
      shape.add(callee && shapeOf(project, callee, `var.${attribute.name}`));
    } else if (attribute.name === "vars") shape.elements("map");
  }
}
