// Reads the value of one argument as 0.11 did, and collects the splices that keep that meaning.
import { type Splice, spliced, textOf } from "../../../lib/core/source.ts";
import { endsInHeredoc, isCompound } from "../../../lib/hcl/edit/layout.ts";
import type { BodyItem, Expression, Template, Traversal } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { keyOf, soleInterpolation, stringValue } from "../../../lib/hcl/syntax/query.ts";
import { nameOfItem } from "../find/items.ts";
import { convert, Differences, inPlace, type Term, type Want } from "./convert.ts";
import { called, wantOf } from "./functions.ts";
import { binary, branches, truncated } from "./operators.ts";
import { absolute, checkPath, dropsDirectory, type PathUse } from "./paths.ts";
import { heredocSplices, octalValue, signSplices } from "./text.ts";
import {
  BOOL,
  collection,
  computed,
  constant,
  elementOf,
  isCollection,
  leafOf,
  mapLeaves,
  mayBeZero,
  originOf,
  STRING,
  UNKNOWN,
  type LegacyValue,
} from "./value.ts";

/** What takes a value. */
export interface Slot {
  readonly want: Want;
  /** False in a default and in a variable file. */
  readonly isEvaluated: boolean;
  readonly isJson?: boolean;
  /** What takes the value under a key. The same slot, if this is absent. */
  readonly at?: (key: string) => Slot;
}

/** What a reference stands for, and how many of the traversal's steps name it. */
export type Resolve = (node: Traversal) => { value: LegacyValue; steps: number };

export class Reader {
  readonly found = new Differences();
  readonly splices: Splice[] = [];

  constructor(
    private readonly file: Document,
    private readonly resolve: Resolve,
    private pathUse?: PathUse,
  ) {}

  /** To 0.11 a block was a map. */
  item(item: BodyItem, slot: Slot): LegacyValue {
    if (item.kind === "attribute") return this.value(item.value, slot);
    return mapOf(
      item.body.items.map((inner) => [nameOfItem(inner), this.item(inner, slot.at?.(nameOfItem(inner)) ?? slot)]),
    );
  }

  /** Outside `${}`. */
  private value(node: Expression, slot: Slot): LegacyValue {
    if (node.kind === "object")
      return mapOf(
        node.items.map((item) => [keyOf(item) ?? "", this.value(item.value, slot.at?.(keyOf(item) ?? "") ?? slot)]),
      );
    if (node.kind === "tuple") {
      const items = node.items.map((item) => ({ item, value: this.value(item, slot) }));
      const isSpread = ({ item, value }: (typeof items)[number]) => value.type === "list" && item.kind === "template";
      const elements = items.map((one) => (isSpread(one) ? one.value.element : one.value));
      return {
        ...collection("list", elements),
        mayBeEmpty: items.every((one) => isSpread(one) && one.value.mayBeEmpty),
      };
    }
    if (node.kind === "template") {
      const { term, splices } = this.template(node, slot);
      this.splices.push(...splices);
      if (this.pathUse) checkPath(term, leafOf(term)?.path, this.found);
      return term;
    }
    const term = convert(this.bare(node), slot.want, this.found);
    this.splices.push(...this.changed(node, term.code));
    return term;
  }

  private bare(node: Expression): Term {
    const literal = node.kind === "unary" ? node.operand : node;
    if (literal.kind !== "literal") return this.term(node, UNKNOWN);
    if (typeof literal.value === "boolean")
      return this.literal(node, constant("string", "bit", literal.value ? "1" : "0"));
    const octal = octalValue(textOf(this.file, literal));
    const text = `${node === literal ? "" : "-"}${octal ?? literal.value}`;
    const term = this.literal(node, constant("string", "number", text));
    return octal === undefined
      ? term
      : this.found.rewrite(term, "To 0.11 a number with a leading zero was octal.", text);
  }

  private template(node: Template, { want, isEvaluated, isJson = false }: Slot): { term: Term; splices: Splice[] } {
    const { file, found } = this;
    const only = isEvaluated ? soleInterpolation(node) : undefined;
    if (only) {
      const inner = this.expression(only, want);
      const splices = this.changed(only, inner.code);
      const value: LegacyValue = isCollection(inner) ? inner : { ...inner, type: "string" };
      return { term: this.term(node, value, splices), splices };
    }
    const splices = [...signSplices(file, node, isEvaluated, found), ...heredocSplices(file, node, isJson, found)];
    const terms: Term[] = [];
    for (const part of isEvaluated ? node.parts : []) {
      if (part.kind !== "interpolation") continue;
      const term = this.expression(part.expression, "text");
      terms.push(term);
      splices.push(...this.changed(part.expression, term.code));
    }
    splices.sort((a, b) => a.start - b.start || a.end - b.end);
    const text = splices.length === 0 ? stringValue(node) : undefined;
    if (text === undefined) {
      const isBelowPath = node.parts.at(-1)?.kind === "text" || !terms.at(-1)?.path;
      return { term: this.term(node, { ...STRING, ...originOf(terms), isBelowPath }, splices), splices };
    }
    const term = convert(this.literal(node, constant("string", "string", text)), want, found);
    return { term, splices: this.changed(node, term.code) };
  }

  /** Inside `${}`. */
  private expression(node: Expression, want: Want): Term {
    return convert(this.unconverted(node, want), want, this.found);
  }

  private unconverted(node: Expression, want: Want): Term {
    const { found } = this;
    const write =
      (children: readonly Expression[], codeOf: (term: Term) => string) =>
      (value: LegacyValue, terms: readonly Term[]) =>
        this.term(
          node,
          value,
          children.flatMap((child, index) => (terms[index] ? this.changed(child, codeOf(terms[index])) : [])),
        );
    const codeOf = ({ code }: Term) => code;
    switch (node.kind) {
      case "literal": {
        if (typeof node.value !== "number") return this.literal(node, constant("bool", "bool", String(node.value)));
        const isFloat = textOf(this.file, node).includes(".");
        const precision = isFloat && node.value >= 1e6 ? "quotient" : undefined;
        return this.literal(node, { ...constant(isFloat ? "float" : "int", "number", String(node.value)), precision });
      }
      case "template":
        return this.template(node, { want: "any", isEvaluated: true }).term;
      case "parentheses": {
        const inner = this.expression(node.inner, want);
        return write([node.inner], codeOf)(inner, [inner]);
      }
      case "unary": {
        const operand = this.expression(node.operand, node.operator === "!" ? "bool" : "number");
        const { type, precision } = operand;
        const samples = operand.samples.map((text) => String(-Number(text)));
        const negated = {
          ...computed(type === "float" ? type : "int", "number"),
          precision,
          samples,
          mayBeNegative: true,
          isComputed: operand.isComputed,
          hasSignedZero: mayBeZero(operand),
        };
        return write([node.operand], inPlace)(node.operator === "!" ? BOOL : negated, [operand]);
      }
      case "binary": {
        const { operator, left, right } = node;
        return binary(
          operator,
          this.expression(left, "any"),
          this.expression(right, "any"),
          want,
          write([left, right], inPlace),
          found,
        );
      }
      case "conditional": {
        const { condition, whenTrue, whenFalse } = node;
        const { value, terms } = branches(
          this.expression(whenTrue, "any"),
          this.expression(whenFalse, "any"),
          want,
          found,
        );
        return write([condition, whenTrue, whenFalse], inPlace)(value, [this.expression(condition, "bool"), ...terms]);
      }
      case "call": {
        const { pathUse } = this;
        const [first] = node.args;
        if (dropsDirectory(node, first?.kind === "template" && first.parts.length > 1)) this.pathUse = undefined;
        const args = node.args.map((arg, index) => this.expression(arg, wantOf(node, index)));
        this.pathUse = pathUse;
        const result = called(node, args, write(node.args, codeOf), found);
        const { path, isFromOutside } = originOf(args);
        const origin = {
          path: dropsDirectory(node, args[0]?.isBelowPath) ? undefined : path,
          isFromOutside: isFromOutside && node.name !== "length",
        };
        return { ...result, ...mapLeaves(result, (leaf) => ({ ...leaf, ...origin })) };
      }
      case "traversal":
        return this.traversal(node);
      default:
        return this.term(node, UNKNOWN);
    }
  }

  private traversal(node: Traversal): Term {
    const { value: named, steps } = this.resolve(node);
    let value = named;
    const splices: Splice[] = [];
    for (const [index, step] of node.steps.entries()) {
      let key: Term | undefined;
      if (step.kind === "index" && !step.dotted) {
        const isList = value.type === "list" || index < steps;
        key = this.expression(step.key, isList ? "natural" : "text");
        splices.push(...this.changed(step.key, (isList ? truncated(key, this.found) : key).code));
      }
      if (index >= steps) value = elementOf(value, key?.isLiteral ? key.samples[0] : undefined) ?? STRING;
    }
    const term = this.term(node, value, splices);
    return this.pathUse && term.path && term.code.startsWith("path.") ? absolute(term, this.pathUse, this.found) : term;
  }

  /** Field by field, since a spread of values with so many forms is the costliest step of a run. */
  private term(node: Expression, value: LegacyValue, splices: readonly Splice[] = [], isLiteral = false): Term {
    return {
      type: value.type,
      sorts: value.sorts,
      samples: value.samples,
      isComputed: value.isComputed,
      precision: value.precision,
      mayBeNegative: value.mayBeNegative,
      isFromOutside: value.isFromOutside,
      path: value.path,
      isBelowPath: value.isBelowPath,
      hasSignedZero: value.hasSignedZero,
      element: value.element,
      fields: value.fields,
      mayBeEmpty: value.mayBeEmpty,
      code: this.codeOf(node, splices),
      binds: isCompound(node) ? "as-operator" : "tightly",
      isLiteral,
    } satisfies Term & Record<keyof Term, unknown>;
  }

  private literal(node: Expression, value: LegacyValue): Term {
    return this.term(node, value, [], true);
  }

  /** Other code may be put after it, so the marker of a heredoc keeps the end of its line. */
  private codeOf(node: Expression, splices: readonly Splice[] = []): string {
    const code = splices.length > 0 ? spliced(this.file, node, splices) : textOf(this.file, node);
    if (!code.includes("<<") || !endsInHeredoc(node)) return code;
    return code + (this.file.syntax === "json" ? "\\n" : "\n");
  }

  private changed(node: Expression, text: string): Splice[] {
    return this.codeOf(node) === text ? [] : [{ start: node.start, end: node.end, text }];
  }
}

function mapOf(entries: readonly (readonly [string, LegacyValue])[]): LegacyValue {
  return {
    ...collection(
      "map",
      entries.map(([, value]) => value),
    ),
    fields: new Map(entries),
  };
}
