// Writes the attr.Type of a block's children. What a variable or a helper gives is asked for its type, not repeated.
import { commentsIn, hasBlankLineAbove, tailOf, withLeadingComments } from "../../../../lib/go/edit/layout.ts";
import type { MapEntry } from "../../../../lib/go/maps.ts";
import { elementNamed } from "../../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { fieldOf, stringValue } from "../../../../lib/go/follow.ts";
import type { Term } from "../../../../lib/go/terms.ts";
import { encloses, textOf, type Span } from "../../../../lib/core/source.ts";
import { isWrittenOut, type Block, type Attribute } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { FRAMEWORK, schemaPackage, type Mode } from "../../find/framework.ts";

const PRIMITIVE = /^(String|Bool|Int32|Int64|Float32|Float64|Number)$/;

export class TypeWriter {
  /** The source whose comments are in the new text already. */
  readonly #copied: Span[] = [];

  constructor(
    private readonly fix: BlockFix,
    private readonly place: GoNode,
    private readonly mode: Mode,
  ) {}

  unusedComments(comments: readonly Span[]): Span[] {
    return comments.filter((comment) => !this.#copied.some((span) => encloses(span, comment)));
  }

  /** The type of one element of a list or set block. */
  objectType(block: Block): string {
    const object = elementNamed(block.term.node, "NestedObject")?.value;
    if (object && object !== block.body.term.node) return `${this.#operand(object)}.Type()`;
    return this.#field(block.body.term, "CustomType") ?? this.#plainObjectType(block);
  }

  /** The map of an object type. */
  attributeTypes(block: Block): string {
    if (!isWrittenOut(block)) return `${this.#askedType(block)}.(${this.#types("ObjectType")}).AttrTypes`;
    const { attributes, blocks } = block.body;
    const lines = [
      ...attributes.map((attribute, index) => this.#line(attribute, index, () => this.#attributeType(attribute))),
      ...blocks.map((inner, index) => this.#line(inner, index, () => this.#blockType(inner))),
    ];
    return this.#literal(`map[string]${this.fix.editor.qualify(this.place, `${FRAMEWORK}/attr`, "Type")}`, lines);
  }

  #plainObjectType(block: Block): string {
    if (!isWrittenOut(block)) return this.#askedType(block);
    return this.#literal(this.#types("ObjectType"), [`AttrTypes: ${this.attributeTypes(block)},`]);
  }

  #askedType({ body }: Block): string {
    const fields = ["Attributes", "Blocks"].flatMap((name) => {
      const isEmpty = name === "Blocks" && body.blockEntries.length === 0;
      const value = isEmpty ? undefined : this.#field(body.term, name);
      return value ? [`${name}: ${value}`] : [];
    });
    const type = this.fix.editor.qualify(this.place, schemaPackage(this.mode), "NestedBlockObject");
    return `${this.#compact(type, fields)}.Type()`;
  }

  #blockType(block: Block): string {
    if (block.entry.value.node !== block.term.node) return `${this.#operand(block.entry.value.node)}.Type()`;
    const custom = this.#field(block.term, "CustomType");
    if (custom || block.kind === "Single") return custom ?? this.#plainObjectType(block);
    return this.#compact(this.#types(`${this.fix.kindOf(block)}Type`), [`ElemType: ${this.objectType(block)}`]);
  }

  #attributeType({ entry, term, type = "" }: Attribute): string {
    const isInline = entry.value.node === term.node;
    const custom = isInline ? this.#field(term, "CustomType") : undefined;
    if (custom) return custom;
    const isPlain = fieldOf(this.fix.module, term, "CustomType").state === "zero";
    if (PRIMITIVE.test(type) && isPlain) return this.#types(`${type}Type`);
    const inner =
      isInline &&
      /^(List|Set|Map|Object)$/.test(type) &&
      this.#field(term, type === "Object" ? "AttributeTypes" : "ElementType");
    if (!inner) return `${this.#operand(entry.value.node)}.GetType()`;
    return this.#compact(this.#types(`${type}Type`), [`${type === "Object" ? "AttrTypes" : "ElemType"}: ${inner}`]);
  }

  /** One entry of the map, below its comments and its description. */
  #line({ entry, term }: { entry: MapEntry; term: Term }, index: number, typeOf: () => string): string {
    const { node, keyNode } = entry;
    const type = typeOf();
    const tail = tailOf(node);
    const comments = this.unusedComments(commentsIn(node, withLeadingComments(node))).map((span) =>
      textOf(node.file, span),
    );
    this.#copied.push({ start: withLeadingComments(node).start, end: tail.end });
    const description = /\.(Get)?Type\(\)$/.test(type) && entry.value.node !== term.node ? [] : this.#description(term);
    const line = `${keyNode.text}: ${type}, ${tail.comment}`.trimEnd();
    return [...(index > 0 && hasBlankLineAbove(node) ? [""] : []), ...comments, ...description, line].join("\n");
  }

  #description(term: Term): string[] {
    const { module } = this.fix;
    const given = ["Description", "MarkdownDescription"]
      .map((name) => fieldOf(module, term, name))
      .find(({ state }) => !state);
    const text = given && (stringValue(module, given) ?? given.node.text).trim();
    const lines = text ? text.split(/\r\n|[\r\n]/) : [];
    return lines.map((line) => `// ${line.replaceAll(/[\0\uFEFF]/g, "").trim()}`.trimEnd());
  }

  #field({ node }: Term, name: string): string | undefined {
    const value = elementNamed(node, name)?.value;
    return value && value.type !== "nil" ? this.#copy(value) : undefined;
  }

  #operand(node: GoNode): string {
    return node.type === "unary_expression" ? `(${this.#copy(node)})` : this.#copy(node);
  }

  #copy(node: GoNode): string {
    this.#copied.push(node);
    return this.fix.editor.render(node);
  }

  #types(name: string): string {
    return this.fix.editor.qualify(this.place, `${FRAMEWORK}/types`, name);
  }

  #literal(type: string, lines: readonly string[]): string {
    return `${type}{${this.fix.editor.indent(this.place, `\n${lines.join("\n")}`)}\n}`;
  }

  #compact(type: string, fields: readonly string[]): string {
    const isShort = fields.length === 1 && !/\n|map\[/.test(fields.join());
    if (isShort) return `${type}{${fields.join()}}`;
    const lines = fields.map((field) => `${field},`);
    return this.#literal(type, lines);
  }
}
