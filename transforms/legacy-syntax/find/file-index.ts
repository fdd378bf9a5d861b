// The nodes of a file that the rules ask for, collected in one walk.
import type {
  Attribute,
  Block,
  Body,
  BodyItem,
  Expression,
  LegacyForm,
  LegacyKind,
} from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { type Visit, walk, walkAttributes } from "../../../lib/hcl/syntax/walk.ts";
import { isVariableFile, mustBeArgument, mustBeBlock } from "./items.ts";
import { isOldBody } from "./old-style.ts";

export interface Placed<Node> {
  readonly node: Node;
  /** The blocks round it, outermost first. */
  readonly blocks: readonly Block[];
}

export interface FileIndex {
  readonly file: Document;
  /** Whether the file does without everything that 0.12 brought. */
  readonly isOldStyle: boolean;
  /** Whether a source names a module in the tree. */
  readonly isDirectory: (source: string) => boolean;
  /**
   * Blocks that can only be arguments, and the reverse. What is wrong inside one depends on what it becomes, so
   * `bodies`, `blocks` and `attributes` leave it to the next round.
   */
  readonly misfits: Placed<BodyItem>[];
  readonly bodies: Placed<Body>[];
  readonly blocks: Placed<Block>[];
  readonly attributes: Placed<Attribute>[];
  /** At any depth, also inside `misfits`. */
  readonly expressions: (Placed<Expression> & { readonly visit: Visit; readonly attribute: Attribute })[];
}

export function indexFile(file: Document, isDirectory: FileIndex["isDirectory"]): FileIndex {
  const lists = { misfits: [], bodies: [], blocks: [], attributes: [], expressions: [] };
  const index: FileIndex = { file, isOldStyle: isOldBody(file.body), isDirectory, ...lists };
  const holdsValues = isVariableFile(file.path);
  const addExpressions = (attribute: Attribute, blocks: readonly Block[]) =>
    walk(attribute.value, (visit) => index.expressions.push({ node: visit.node, blocks, visit, attribute }));
  const addBody = (body: Body, blocks: readonly Block[]) => {
    index.bodies.push({ node: body, blocks });
    for (const node of body.items) {
      if (node.kind === "attribute") {
        (!holdsValues && mustBeBlock(node, blocks) ? index.misfits : index.attributes).push({ node, blocks });
        addExpressions(node, blocks);
      } else if (holdsValues ? node.labels.length === 0 : mustBeArgument(node, blocks)) {
        index.misfits.push({ node, blocks });
        walkAttributes(node.body, addExpressions, [...blocks, node]);
      } else {
        index.blocks.push({ node, blocks });
        addBody(node.body, [...blocks, node]);
      }
    }
  };
  addBody(file.body, []);
  return index;
}

export function formsOf({ legacy }: Document, kind: LegacyKind): LegacyForm[] {
  return legacy.filter((form) => form.kind === kind);
}

/** The expressions that start where the parser recorded such a form. */
export function expressionsAt({ file, expressions }: FileIndex, kind: LegacyKind): Expression[] {
  const starts = new Set(formsOf(file, kind).map(({ start }) => start));
  return starts.size === 0 ? [] : expressions.map(({ node }) => node).filter(({ start }) => starts.has(start));
}
