import { countWhile, type SourceFile, type Span } from "../../core/source.ts";
import { wholeWord } from "./text.ts";

/** A node of a Go syntax tree. Types and roles are those of tree-sitter's grammar. */
export class GoNode implements Span {
  readonly root: GoNode;
  /** The number of its ancestors. */
  readonly depth: number;
  /** Without punctuation, keywords, comments and the pieces of a string. */
  readonly children: GoNode[] = [];
  operator: string | undefined;

  constructor(
    readonly type: string,
    /** The grammar's name for this node's place in its parent. */
    readonly role: string | null,
    readonly file: SourceFile,
    readonly start: number,
    readonly end: number,
    readonly parent: GoNode | undefined,
  ) {
    this.root = parent?.root ?? this;
    this.depth = parent ? parent.depth + 1 : 0;
  }

  get text(): string {
    return this.file.text.slice(this.start, this.end);
  }

  field(role: string): GoNode | undefined {
    return this.children.find((child) => child.role === role);
  }

  fields(role: string): GoNode[] {
    return this.children.filter((child) => child.role === role);
  }

  /** The nearest enclosing node of one of the types. */
  closest(...types: string[]): GoNode | undefined {
    let node = this.parent;
    while (node && !types.includes(node.type)) node = node.parent;
    return node;
  }

  /** Innermost first. */
  ancestors(): GoNode[] {
    const found = [];
    for (let node = this.parent; node; node = node.parent) found.push(node);
    return found;
  }

  contains(other: GoNode): boolean {
    return this.file === other.file && this.start <= other.start && other.end <= this.end;
  }

  /** The innermost node at an offset. */
  at(offset: number): GoNode {
    const child = this.children[countWhile(this.children, ({ end }) => end <= offset)];
    return child && child.start <= offset ? child.at(offset) : this;
  }

  /** The innermost nodes at the matches of a global pattern: far quicker than walking the tree. */
  search(pattern: RegExp): GoNode[] {
    return Array.from(this.text.matchAll(pattern), ({ index }) => this.at(this.start + index));
  }

  /** Every identifier with this name, whatever it refers to. */
  named(name: string): GoNode[] {
    return this.search(wholeWord(name)).filter(({ type, text }) => type.endsWith("identifier") && text === name);
  }

  /** In source order. */
  descendants(...types: string[]): GoNode[] {
    const found: GoNode[] = [];
    const visit = (node: GoNode) => {
      if (types.includes(node.type)) found.push(node);
      node.children.forEach(visit);
    };
    this.children.forEach(visit);
    return found;
  }
}
