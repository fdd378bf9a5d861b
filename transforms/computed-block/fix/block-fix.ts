import { FixBuilder } from "../../../lib/core/fix-builder.ts";
import { entry } from "../../../lib/core/memo.ts";
import type { Location } from "../../../lib/core/source.ts";
import type { Related } from "../../../lib/core/transform.ts";
import { GoEditor } from "../../../lib/go/edit/editor.ts";
import type { GoModule } from "../../../lib/go/module.ts";
import { GoNode } from "../../../lib/go/syntax/node.ts";
import type { Hop } from "../../../lib/go/terms.ts";
import type { Block } from "../find/blocks.ts";
import type { Kind } from "../find/framework.ts";
import { firstLineOf, locationOf, type Group } from "../find/sites.ts";
import type { Code } from "../reasons.ts";

/** Whether a block becomes a nested attribute, or a list, set or object attribute with a type. */
export type Style = "nested" | "typed";

/** The fix for blocks that change together. */
export class BlockFix extends FixBuilder<Code> {
  /** Later edits replace and move earlier ones, so they become the fix's own only at the end. */
  readonly editor: GoEditor;
  /** The steps through variables and helpers whose value the fix alters. Each of their uses has to be among them. */
  readonly altered: Hop[] = [];
  /** The text of each entry that moves, as it was before it left its place. */
  readonly movedTexts = new Map<GoNode, string>();
  /** The name of each entry that gets a declaration of its own. */
  readonly entryNames = new Map<GoNode, string>();
  /** What each literal of attributes gains, and the steps by which the schemas that need it reach that literal. */
  readonly additions = new Map<GoNode, { readonly text: string; readonly hops: Hop[] }>();
  /** The literals of the set blocks that become lists. */
  readonly lists = new Set<GoNode>();
  readonly #done = new Map<GoNode, Set<string>>();

  constructor(
    readonly module: GoModule,
    readonly sites: Group,
    readonly style: Style,
  ) {
    super(locationOf(sites[0]));
    this.editor = new GoEditor(module);
  }

  /** What a block is after the fix. */
  kindOf({ kind, term }: Block): Kind {
    return this.lists.has(term.node) ? "List" : kind;
  }

  refuseAt(code: Code | "parse-error", message: string, cause: GoNode | Location | undefined): undefined {
    return this.refuse(code, message, { related: relatedTo(cause) });
  }

  doubt(message: string, cause?: GoNode, code: Code = "unproved-value"): void {
    this.markUnsafe({ code, message, related: relatedTo(cause) });
  }

  /** True only the first time: a helper that is reached twice is edited once. */
  isFirst(task: string, node: GoNode): boolean {
    const tasks = entry(this.#done, node, () => new Set<string>());
    return tasks.size < tasks.add(task).size;
  }
}

function relatedTo(cause: GoNode | Location | undefined): Related[] {
  return cause ? [{ at: cause instanceof GoNode ? firstLineOf(cause) : cause, message: "The cause is here." }] : [];
}
