// The body of a block that has only been skimmed. Each item is parsed when it is first asked for.
import type { Attribute, Body, BodyItem } from "./ast.ts";
import { matchAt } from "./scanner.ts";
import type { Skimmed } from "./skim.ts";

const EQUALS = /[ \t]*=/y;

type ParseItems = (text: string, start: number, count: number) => BodyItem[];

/** It holds no legacy form, and no comment inside a header or between a name and its value. */
export class DeferredBody implements Body {
  /** An own property and not a class's getter, so that a copy of a body has its items. */
  static readonly #ITEMS: PropertyDescriptor = {
    enumerable: true,
    get(this: DeferredBody) {
      return (this.#items ??= this.#parseAll());
    },
  };

  declare readonly items: readonly BodyItem[];
  readonly start: number;
  readonly end: number;
  readonly #text: string;
  readonly #ownStarts: readonly number[];
  readonly #allStarts: readonly number[];
  readonly #parse: ParseItems;
  #parsedAlone: (BodyItem | undefined)[] | undefined;
  #items: readonly BodyItem[] | undefined;

  constructor(text: string, start: number, { end, ownStarts, allStarts }: Skimmed, parse: ParseItems) {
    Object.defineProperty(this, "items", DeferredBody.#ITEMS);
    this.start = start;
    this.end = end;
    this.#text = text;
    this.#ownStarts = ownStarts;
    this.#allStarts = allStarts;
    this.#parse = parse;
  }

  attribute(name: string): Attribute | undefined {
    const text = this.#text;
    const index = this.#ownStarts.findIndex(
      (at) => text[at] === name[0] && text.startsWith(name, at) && matchAt(EQUALS, text, at + name.length),
    );
    if (index < 0) return undefined;
    const parseAlone = () => this.#parse(text, this.#ownStarts[index] ?? 0, 1)[0];
    const item = this.#items?.[index] ?? ((this.#parsedAlone ??= [])[index] ??= parseAlone());
    return item?.kind === "attribute" ? item : undefined;
  }

  /** Whether a sticky pattern matches where an argument or a block starts, at any depth. It parses nothing. */
  someItemMatches(pattern: RegExp): boolean {
    return this.#allStarts.some((start) => matchAt(pattern, this.#text, start) !== undefined);
  }

  /** An item that was handed out keeps its identity. */
  #parseAll(): BodyItem[] {
    const items = this.#parse(this.#text, this.start + 1, this.#ownStarts.length);
    return items.map((item, index) => this.#parsedAlone?.[index] ?? item);
  }
}
