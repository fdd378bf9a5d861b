// The body of a block that has only been skimmed. Each item is parsed when it is first asked for.
import type { Attribute, Body, BodyItem } from "./ast.ts";
import type { Skimmed } from "./skim.ts";

const EQUALS = /[ \t]*=/y;

/** It holds no legacy form, and no comment inside a header or between a name and its value. */
export class DeferredBody implements Body {
  readonly end: number;
  private readonly ownStarts: readonly number[];
  private readonly allStarts: readonly number[];
  private parsed: (BodyItem | undefined)[] | undefined;
  private whole: readonly BodyItem[] | undefined;

  constructor(
    private readonly text: string,
    readonly start: number,
    { end, ownStarts, allStarts }: Skimmed,
    private readonly parseItemsAt: (text: string, start: number, count: number) => BodyItem[],
  ) {
    this.end = end;
    this.ownStarts = ownStarts;
    this.allStarts = allStarts;
  }

  get items(): readonly BodyItem[] {
    // An item that was handed out keeps its identity.
    return (this.whole ??= this.parseItemsAt(this.text, this.start + 1, this.ownStarts.length).map(
      (item, index) => this.parsed?.[index] ?? item,
    ));
  }

  attribute(name: string): Attribute | undefined {
    const { text, ownStarts } = this;
    const initial = name.charCodeAt(0);
    for (let index = 0, start; (start = ownStarts[index]) !== undefined; index++) {
      if (text.charCodeAt(start) !== initial || !text.startsWith(name, start)) continue;
      if (!matchesAt(EQUALS, text, start + name.length)) continue;
      const item = this.whole?.[index] ?? ((this.parsed ??= [])[index] ??= this.parseItemsAt(text, start, 1)[0]);
      return item?.kind === "attribute" ? item : undefined;
    }
    return undefined;
  }

  /** Whether a sticky pattern matches where an argument or a block starts, at any depth. It parses nothing. */
  someItemMatches(pattern: RegExp): boolean {
    return this.allStarts.some((start) => matchesAt(pattern, this.text, start));
  }
}

function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}
