// What the code shows of a value: whether it is a string, a list or a map, and what is in it.
import { entry, mapPer } from "../../../lib/core/memo.ts";
import type { Call, Expression, Step, Traversal } from "../../../lib/hcl/syntax/ast.ts";
import { keyOf, stepName, unwrap } from "../../../lib/hcl/syntax/query.ts";
import { builtInOf } from "../../../lib/terraform/functions.ts";
import { outputSource, variableSources } from "../../../lib/terraform/module-calls.ts";
import { type Definition, localOf, type Module, nameOf } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { type Referent, referentOf } from "../../../lib/terraform/references.ts";
import type { SchemaKind } from "../../../lib/terraform/schemas/kinds.ts";
import { constraintOf } from "../../../lib/terraform/type-constraints.ts";
import type { Context } from "../find/rule.ts";

export interface Shape {
  /** `scalar` is a number or a bool. */
  readonly kind: "string" | "scalar" | "list" | "map" | "unknown";
  /** Samples of what a list or a map holds; none if it is empty. */
  readonly members: readonly Shape[];
  /** The keys of `members`, where all are known. */
  readonly keys?: readonly (string | undefined)[];
}

const STRING: Shape = { kind: "string", members: [] };
const SCALAR: Shape = { kind: "scalar", members: [] };
const UNKNOWN: Shape = { kind: "unknown", members: [] };

/** All that tells of an attribute that has no schema, or of an output outside the tree. */
export const STRING_NAME = /^(?:\w+_)?(?:id|arn|name|ip)$/;

/** What the provider's schema says of an attribute of the resource or the data source at `address`. */
export function attributeKind({ schemas }: Context, address: string, steps: readonly Step[]): SchemaKind | undefined {
  const path = steps.filter((step) => step.kind === "attribute").map(({ name }) => name);
  return schemas.kindOf(address.slice(0, address.lastIndexOf(".")), path);
}

/** Of nested expressions and followed references together. Real code stays far below, and the stack has room. */
const MAX_DEPTH = 200;

const shapes = mapPer<Project, Module, Map<string, Shape>>();

export class Shapes {
  constructor(
    private readonly context: Context,
    private readonly module: Module,
    private depth = 0,
  ) {}

  of(expression: Expression): Shape {
    if (this.depth > MAX_DEPTH) return UNKNOWN;
    this.depth++;
    const shape = this.ofNode(unwrap(expression));
    this.depth--;
    return shape;
  }

  private ofNode(node: Expression): Shape {
    switch (node.kind) {
      case "template":
        return STRING;
      case "literal":
      case "binary":
      case "unary":
        return SCALAR;
      case "tuple":
        return { kind: "list", members: node.items.flatMap((item) => this.ofItem(item)) };
      case "object":
        return { kind: "map", members: node.items.map(({ value }) => this.of(value)), keys: node.items.map(keyOf) };
      case "conditional":
        return either([this.of(node.whenTrue), this.of(node.whenFalse)]);
      case "for":
        return { kind: node.key ? "map" : "list", members: [UNKNOWN] };
      case "call":
        return this.ofCall(node);
      case "traversal":
        return this.ofTraversal(node);
      default:
        return UNKNOWN;
    }
  }

  /** The default, and what each caller in the tree passes. */
  valuesOf(variable: Definition): Shape[] {
    const sources = variableSources(this.context.project, this.module, nameOf(variable));
    return sources.map(({ module, attribute }) => this.in(module).of(attribute.value));
  }

  private in(module: Module): Shapes {
    return new Shapes(this.context, module, this.depth);
  }

  /** What an item adds to a list in brackets: to 0.11, an interpolated list added its elements. */
  private ofItem(item: Expression): readonly Shape[] {
    const shape = this.of(item);
    const isSpread = shape.kind === "list" && item.kind === "template";
    return !isSpread ? [shape] : this.context.eraOf(this.module) === "0.11" ? shape.members : [UNKNOWN];
  }

  private ofCall(call: Call): Shape {
    const { name, args } = call;
    const { gives: kind, of, from } = builtInOf(call) ?? {};
    if (kind !== "list" && kind !== "map") return kind === "string" ? STRING : UNKNOWN;
    const given = (count?: number) => args.slice(0, count).map((arg) => this.of(arg));
    if (name === "list") return { kind, members: given() };
    if (name === "map") return { kind, members: given().filter((_, index) => index % 2 === 1) };
    if (name === "chunklist") return { kind, members: given(1) };
    if (!from || name === "values") return { kind, members: [of === "string" ? STRING : UNKNOWN] };
    return { kind, members: membersOf(from === "subset" ? given(1) : given()) };
  }

  private ofTraversal(node: Traversal): Shape {
    const referent = referentOf(node);
    if (!referent) return UNKNOWN;
    const { address, rest } = referent;
    if (rest.some(({ kind }) => kind === "splat")) {
      const last = rest.at(-1);
      return last?.kind === "index" && !last.dotted ? UNKNOWN : { kind: "list", members: [this.ofAttribute(referent)] };
    }
    if (!/^(?:var|local|module)\./.test(address)) return this.ofAttribute(referent);

    const isOutput = address.startsWith("module.");
    let shape = this.ofAddress(isOutput ? `${address} ${stepName(rest[0]) ?? ""}` : address);
    for (let index = Number(isOutput); index < rest.length; index++) shape = either(shape.members);
    return shape;
  }

  private ofAttribute({ address, rest }: Referent): Shape {
    const last = rest.at(-1);
    const kind = last?.kind === "attribute" ? attributeKind(this.context, address, rest) : undefined;
    const isString = kind ? kind === "string" : STRING_NAME.test(stepName(last) ?? "");
    if (isString || attributeKind(this.context, address, rest.slice(0, -1)) === "map") return STRING;
    return kind === "list" || kind === "set" ? { kind: "list", members: [STRING] } : UNKNOWN;
  }

  /** `var.x`, `local.x`, or `module.x` and an output's name. */
  private ofAddress(name: string): Shape {
    const key = `${name} ${this.context.era}`;
    const known = entry(shapes(this.context.project), this.module, () => new Map<string, Shape>());
    return entry(known, key, () => {
      known.set(key, UNKNOWN); // Ends a cycle.
      const [address = "", output] = name.split(" ");
      const variable = address.startsWith("var.") ? this.module.definitions.get(address) : undefined;
      if (variable) return this.ofVariable(variable);
      const { project } = this.context;
      if (output === undefined) {
        const local = address.startsWith("local.") && localOf(this.module, address.slice("local.".length));
        return local ? this.of(local.attribute.value) : UNKNOWN;
      }
      const callee = project.calleeOf(project.callAt(this.module, address));
      const source = callee && outputSource(callee, output);
      return source ? this.in(callee).of(source.attribute.value) : UNKNOWN;
    });
  }

  private ofVariable(variable: Definition): Shape {
    const declared = constraintOf(variable).type;
    if (declared === "string") return STRING;
    const values = this.valuesOf(variable);
    if (declared !== "list" && declared !== "map") return either(values);
    return { kind: declared, members: values.length === 0 ? [UNKNOWN] : membersOf(values) };
  }
}

/** Without repeats, which would double at each step of a chain of `concat`s. */
export function membersOf(collections: readonly Shape[]): Shape[] {
  return [...new Set(collections.flatMap(({ kind, members }) => (kind === "unknown" ? [UNKNOWN] : members)))];
}

/** The shape of a value that is one of `options`, which have to agree for anything to work. */
function either(options: readonly Shape[]): Shape {
  const kinds = new Set(options.map(({ kind }) => kind).filter((kind) => kind !== "unknown"));
  if (kinds.has("string")) kinds.delete("scalar");
  const [kind] = kinds;
  if (kind === undefined || kinds.size > 1) return UNKNOWN;
  return kind === "string" ? STRING : kind === "scalar" ? SCALAR : { kind, members: membersOf(options) };
}
