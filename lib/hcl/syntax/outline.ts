// The syntax tree of a file that has only been skimmed. Each node is made when it is first asked for.
import { countWhile } from "../../core/source.ts";
import type { Attribute, Block, Body, BodyItem, Label, LegacyForm, Parsed } from "./ast.ts";
import { parseExpression } from "./expression-parser.ts";
import { matchAt, Scanner } from "./scanner.ts";
import { Field, NO_HASH, skim } from "./skim.ts";

const BARE_LABEL = /[\w-]+/y;

const NO_FORMS: readonly LegacyForm[] = [];

/** Undefined if only the parser can read the text. */
export function outlineOf(text: string): Parsed<Body> | undefined {
  const skimmed = skim(text);
  if (!skimmed) return undefined;
  const { rows, comments, listsAndMaps } = skimmed;
  const root = new OutlinedBody(new Outline(text, rows, listsAndMaps), 0, rows.length, 0, text.length);
  return { ok: true, root, comments, legacy: NO_FORMS };
}

/** A file's arguments and blocks at any depth, each known by its row. */
export class Outline {
  private items: (BodyItem | undefined)[] | undefined;

  constructor(
    readonly text: string,
    readonly rows: Int32Array,
    readonly listsAndMaps: readonly number[],
  ) {}

  /**
   * The starts of the items that match a sticky pattern: `outer` at the top level, and below it the one for that type.
   * There, an argument is tried only if the hash of its name is among `names`.
   */
  startsMatching(outer: RegExp, inner: (type: string) => RegExp, names: ReadonlySet<number>): number[] {
    const { text, rows } = this;
    const starts: number[] = [];
    let within: RegExp | undefined;
    for (let row = 0, top = 0, nextTop = 0; row < rows.length; row += Field.Count) {
      const hash = rows[row + Field.NameHash] ?? NO_HASH;
      if (row === nextTop) {
        top = row;
        nextTop = rows[row + Field.NextRow] ?? 0;
        within = undefined;
      } else if (hash === NO_HASH || names.has(hash)) {
        within ??= inner(text.slice(rows[top + Field.Start], rows[top + Field.NameEnd]));
      } else {
        continue;
      }
      const start = rows[row + Field.Start] ?? 0;
      const pattern = within ?? outer;
      pattern.lastIndex = start;
      if (pattern.test(text)) starts.push(start);
    }
    return starts;
  }

  /** Whether an argument, of another name than these, has syntax that came with 0.12. */
  usesNewGrammar(except: ReadonlySet<string>): boolean {
    const { text, rows } = this;
    for (let row = 0; row < rows.length; row += Field.Count) {
      if (rows[row + Field.UsesNewGrammar] === 0) continue;
      if (!except.has(text.slice(rows[row + Field.Start], rows[row + Field.NameEnd]))) return true;
    }
    return false;
  }

  /** The first row of a name among siblings, or `endRow`. An argument is opened by `=` and a block by `{`. */
  find(name: string, opener: "=" | "{", firstRow: number, endRow: number): number {
    const { text, rows } = this;
    for (let row = firstRow; row < endRow; row = rows[row + Field.NextRow] ?? endRow) {
      const start = rows[row + Field.Start] ?? 0;
      if (rows[row + Field.NameEnd] !== start + name.length || !text.startsWith(name, start)) continue;
      if (text[rows[row + Field.Opener] ?? 0] === opener) return row;
    }
    return endRow;
  }

  /** The first row that is not inside this one. */
  after(row: number): number {
    return this.rows[row + Field.NextRow] ?? 0;
  }

  itemAt(row: number): BodyItem {
    this.items ??= Array<undefined>(this.rows.length / Field.Count);
    return (this.items[row / Field.Count] ??= this.make(row));
  }

  private make(row: number): BodyItem {
    const { text, rows } = this;
    const start = rows[row + Field.Start] ?? 0;
    const nameEnd = rows[row + Field.NameEnd] ?? 0;
    const opener = rows[row + Field.Opener] ?? 0;
    const end = rows[row + Field.End] ?? 0;
    const name = text.slice(start, nameEnd);
    if (text[opener] === "=") {
      const scanner = new Scanner(text);
      scanner.resume(opener + 1);
      return { kind: "attribute", name, nameEnd, equals: opener, value: parseExpression(scanner), start, end };
    }
    const body = new OutlinedBody(this, row + Field.Count, this.after(row), opener, end);
    return { kind: "block", type: name, typeEnd: nameEnd, labels: labelsAt(text, nameEnd), body, start, end };
  }
}

/** The usual one or two are listed outright, since an array that is pushed to is mostly spare room. */
function labelsAt(text: string, offset: number): Label[] {
  const first = labelAt(text, offset);
  const second = first && labelAt(text, first.end);
  if (!first || !second) return first ? [first] : [];
  const labels = [first, second];
  for (let label: Label | undefined = second; (label = labelAt(text, label.end));) labels.push(label);
  return labels;
}

function labelAt(text: string, start: number): Label | undefined {
  while (text[start] === " " || text[start] === "\t") start++;
  if (text[start] === "{") return undefined;
  const value =
    text[start] === '"'
      ? text.slice(start + 1, text.indexOf('"', start + 1))
      : (matchAt(BARE_LABEL, text, start) ?? "");
  return { value, start, end: start + value.length + (text[start] === '"' ? 2 : 0) };
}

/** It holds no legacy form, and no comment inside a header or before an `=`. */
export class OutlinedBody implements Body {
  /** An own property and not a class's getter, so that a copy of a body has its items. */
  static readonly #ITEMS: PropertyDescriptor = {
    enumerable: true,
    get(this: OutlinedBody) {
      return (this.#items ??= this.#all());
    },
  };

  declare readonly items: readonly BodyItem[];
  declare readonly start: number;
  declare readonly end: number;
  readonly #outline: Outline;
  readonly #firstRow: number;
  readonly #endRow: number;
  #items: readonly BodyItem[] | undefined;

  constructor(outline: Outline, firstRow: number, endRow: number, start: number, end: number) {
    Object.defineProperty(this, "items", OutlinedBody.#ITEMS);
    this.start = start;
    this.end = end;
    this.#outline = outline;
    this.#firstRow = firstRow;
    this.#endRow = endRow;
  }

  /** That of the whole file. */
  get outline(): Outline {
    return this.#outline;
  }

  attribute(name: string): Attribute | undefined {
    const row = this.#outline.find(name, "=", this.#firstRow, this.#endRow);
    return row < this.#endRow ? (this.#outline.itemAt(row) as Attribute) : undefined;
  }

  blocks(type: string): Block[] {
    const outline = this.#outline;
    const endRow = this.#endRow;
    const found: Block[] = [];
    for (let row = this.#firstRow; (row = outline.find(type, "{", row, endRow)) < endRow; row = outline.after(row))
      found.push(outline.itemAt(row) as Block);
    return found;
  }

  /** The items that hold one of the sorted offsets. */
  around(offsets: readonly number[]): BodyItem[] {
    const { rows } = this.#outline;
    const found: BodyItem[] = [];
    let index = countWhile(offsets, (offset) => offset < this.start);
    for (let row = this.#firstRow, endRow = this.#endRow; row < endRow; row = rows[row + Field.NextRow] ?? endRow) {
      while (index < offsets.length && (offsets[index] ?? 0) < (rows[row + Field.Start] ?? 0)) index++;
      if (index === offsets.length) break;
      if ((offsets[index] ?? 0) < (rows[row + Field.End] ?? 0)) found.push(this.#outline.itemAt(row));
    }
    return found;
  }

  #all(): BodyItem[] {
    const { rows } = this.#outline;
    const all: BodyItem[] = [];
    for (let row = this.#firstRow, endRow = this.#endRow; row < endRow; row = rows[row + Field.NextRow] ?? endRow)
      all.push(this.#outline.itemAt(row));
    return all;
  }
}
