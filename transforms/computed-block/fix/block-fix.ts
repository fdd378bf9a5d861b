// One fix in the making: its edits, and all that was learned for and against it.
import { GoEditor } from "../../../lib/go/edit/editor.ts";
import type { GoModule } from "../../../lib/go/module.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import type { Hop } from "../../../lib/go/terms.ts";
import { entry } from "../../../lib/core/memo.ts";
import type { Location } from "../../../lib/core/source.ts";
import type { Block } from "../find/blocks.ts";
import type { Kind } from "../find/framework.ts";
import type { Code } from "../reasons.ts";

export interface Objection {
  readonly code: Code | "parse-error";
  readonly message: string;
  readonly at?: GoNode | Location;
}

export class Conversion {
  readonly module: GoModule;
  readonly editor: GoEditor;
  /** The first reason why there is no fix. */
  refusal: Objection | undefined;
  /** Why the fix is unsafe. */
  readonly doubts: Objection[] = [];
  readonly notes = new Set<string>();
  /** The steps through variables and helpers whose value the fix alters. Each of their uses has to be among them. */
  readonly altered: Hop[] = [];
  /** The text of each entry that moves, as it was before it left its place. */
  readonly movedTexts = new Map<GoNode, string>();
  /** The literals of the set blocks that become lists. */
  readonly lists = new Set<GoNode>();
  readonly #done = new Map<GoNode, Set<string>>();

  constructor(module: GoModule) {
    this.module = module;
    this.editor = new GoEditor(module);
  }

  /** What a block is after the fix. */
  kindOf({ kind, term }: Block): Kind {
    return this.lists.has(term.node) ? "List" : kind;
  }

  refuse(code: Objection["code"], message: string, at?: Objection["at"]): undefined {
    this.refusal ??= { code, message, at };
    return undefined;
  }

  doubt(message: string, at?: GoNode, code: Code = "unproved-value"): void {
    if (!this.doubts.some((known) => known.message === message)) this.doubts.push({ code, message, at });
  }

  /** True only the first time: a helper that is reached twice is edited once. */
  isFirst(task: string, node: GoNode): boolean {
    const tasks = entry(this.#done, node, () => new Set<string>());
    return tasks.size < tasks.add(task).size;
  }
}
