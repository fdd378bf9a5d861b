// Collects the edits of one fix. New text is written with `\n` and tabs and takes on the style of its place.
import { entry } from "../../core/memo.ts";
import {
  encloses,
  indentAt,
  lineEndAt,
  lineStart,
  locate,
  nextLineStart,
  replace,
  spliced,
  type Edit,
  type Span,
} from "../../core/source.ts";
import { SpanIndex } from "../../core/span-index.ts";
import { addImports, type Import } from "./imports.ts";
import { indentOf, indentUnit, reindent, removalOf, startsLine, withLeadingComments } from "./layout.ts";
import { directoryOf, isExported, type GoModule } from "../module.ts";
import { byPlace } from "./order.ts";
import { isLocal, localNamed } from "../syntax/scope.ts";
import type { GoNode } from "../syntax/node.ts";

export class GoEditor {
  readonly #edits = new Set<Edit>();
  readonly #index = new SpanIndex<Edit>();
  readonly #imports = new Map<GoNode, Import[]>();

  constructor(readonly module: GoModule) {}

  /** The import paths that the edits add. */
  get imported(): string[] {
    return [...this.#imports.values()].flat().map(({ path }) => path);
  }

  /** The imports of a file, with those that the edits add. */
  importsAt(root: GoNode): Import[] {
    return [...this.module.importsOf(root), ...(this.#imports.get(root) ?? [])];
  }

  /** Indents every line but the first by one level of the place's file. */
  indent(place: GoNode, text: string): string {
    return reindent(text, "", indentUnit(place));
  }

  /** Replaces a node, or a span of its file, and forgets the edits inside it. */
  replace(node: GoNode, text: string, span: Span = node): void {
    this.#write(node, span, reindent(text, "", indentAt(node.file.text, span.start)));
  }

  insert(node: GoNode, offset: number, text: string): void {
    this.replace(node, text, { start: offset, end: offset });
  }

  remove(node: GoNode): void {
    this.#write(node, removalOf(node), "");
  }

  insertBefore(statement: GoNode, text: string): void {
    const { start } = withLeadingComments(statement);
    const indent = indentOf(statement);
    this.#write(statement, { start, end: start }, reindent(`${text}\n`, "", indent));
  }

  /** Adds an element, given without its comma, before another. */
  insertElementBefore(next: GoNode, element: string): void {
    if (!startsLine(next, next.start)) return this.insert(next, next.start, `${element}, `);
    const start = lineStart(next.file.text, withLeadingComments(next).start);
    this.#write(next, { start, end: start }, `${indentOf(next)}${reindent(element, "", indentOf(next))},\n`);
  }

  /** Adds an element, given without its comma, at the start of a literal's braces. */
  prepend(body: GoNode, element: string): void {
    const [first] = body.children;
    if (first) this.insertElementBefore(first, element);
    else this.append(body, `${element},`);
  }

  /** Adds lines of elements, each with its comma, at the end of a literal's braces. */
  append(body: GoNode, lines: string): void {
    const brace = body.end - 1;
    const last = body.children.at(-1);
    const outer = indentAt(body.file.text, brace);
    const indented = reindent(`\n${lines}`, "", outer + indentUnit(body));
    if (startsLine(body, brace)) {
      const start = lineStart(body.file.text, brace);
      return this.#write(body, { start, end: start }, `${indented.slice(1)}\n`);
    }
    const at = { start: brace, end: brace };
    const isOpen = this.#index.near(locate(body.file, at)).some(({ start, end }) => start === brace && end === brace);
    if (isOpen) return this.#write(body, at, `${indented.slice(1 + outer.length)}\n${outer}`);
    const [first] = body.children;
    if (first && !startsLine(first, first.start)) {
      this.#write(body, { start: body.start + 1, end: body.start + 1 }, `\n${outer}${indentUnit(body)}`);
    }
    const comma = last && !body.file.text.slice(last.end, brace).includes(",") ? "," : "";
    this.#write(body, at, `${comma}${indented}\n${outer}`);
  }

  /** The text of a node, or of a span of its file, with the edits so far and without its indentation. */
  render(node: GoNode, span: Span = node): string {
    const edits = this.#index.near(locate(node.file, span)).filter((edit) => encloses(span, edit));
    const text = spliced(node.file, span, edits);
    return reindent(text.replaceAll("\r\n", "\n"), indentAt(node.file.text, span.start), "");
  }

  #write(node: GoNode, span: Span, text: string): void {
    const { file } = node;
    const unit = indentUnit(node);
    const styled =
      unit === "\t" ? text : text.replaceAll(/`[^`]*`|(?<=\n[ \t]*)\t/g, (match) => (match === "\t" ? unit : match));
    const edit = replace(file, span, styled.replaceAll("\n", lineEndAt(file.text, span.start)));
    const near = this.#index.near(edit);
    const isGone = (other: Edit) => other.text === "" && encloses(other, span) && span.start < span.end;
    if (near.some(isGone)) return;
    const isInside = (other: Edit) => encloses(span, other) && other.end > span.start && other.start < span.end;
    const isSame = (other: Edit) => other.start === span.start && other.end === span.end && other.text === edit.text;
    for (const other of near.filter((one) => isInside(one) || isSame(one))) {
      this.#edits.delete(other);
      this.#index.delete(other);
    }
    // Two removals can both claim the blank line between them.
    const overlaps = text === "" && near.some((other) => other.start < edit.start && edit.start < other.end);
    const added = overlaps ? { ...edit, start: nextLineStart(file.text, edit.start) } : edit;
    this.#edits.add(added);
    this.#index.add(added);
  }

  /** How to spell `name` of a package at `place`. The package is imported if need be, under an alias if its name is taken. */
  qualify(place: GoNode, path: string, name: string): string {
    const root = place.root;
    const imports = this.importsAt(root);
    const usable = imports.find((one) => one.path === path && !/^[_.]$/.test(one.name) && !localNamed(one.name, place));
    if (usable) return `${usable.name}.${name}`;
    let alias = this.module.packageName(path);
    while (imports.some((one) => one.name === alias) || this.module.meaningAt(alias, place)) alias = `fw${alias}`;
    entry(this.#imports, root, () => []).push({ path, name: alias });
    return `${alias}.${name}`;
  }

  canSpell(type: GoNode, place: GoNode): boolean {
    return new GoEditor(this.module).spell(type, place) !== undefined;
  }

  /** How to spell at `place` a type that is written elsewhere. Undefined if it cannot be named there. */
  spell(type: GoNode, place: GoNode): string | undefined {
    const { module } = this;
    const qualified = type.type === "qualified_type" ? module.qualifiedName(type) : undefined;
    if (qualified) {
      const isOwn = module.directoryFor(qualified.package) === directoryOf(place);
      return isOwn ? qualified.name : this.qualify(place, qualified.package, qualified.name);
    }
    if (type.type === "type_identifier") {
      const declaration = module.resolve(type);
      if (declaration === module.meaningAt(type.text, place)) return type.text;
      if (!declaration || isLocal(declaration) || !isExported(type.text) || directoryOf(type) === directoryOf(place))
        return;
      const path = module.importPathOf(directoryOf(type));
      return path && this.qualify(place, path, type.text);
    }
    if (type.type === "struct_type") return undefined;
    const parts: Edit[] = [];
    for (const child of type.children) {
      const text = this.spell(child, place);
      if (text === undefined) return undefined;
      parts.push(replace(type.file, child, text));
    }
    return spliced(type.file, type, parts);
  }

  /** The edits in order, with insertions at one offset joined. */
  finish(): Edit[] {
    const all = [...this.#edits, ...[...this.#imports].flatMap(([root, imports]) => addImports(root, imports))];
    const edits: Edit[] = [];
    for (const edit of all.toSorted((a, b) => byPlace(a, b) || a.end - b.end)) {
      const last = edits.at(-1);
      if (last?.file === edit.file && last.start === edit.start && last.end === edit.start) {
        edits[edits.length - 1] = { ...edit, text: last.text + edit.text };
      } else edits.push(edit);
    }
    return edits;
  }
}
