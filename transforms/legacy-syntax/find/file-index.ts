// The nodes of a file that the rules ask for, collected in one walk.
import type {
  Attribute,
  Block,
  Body,
  BodyItem,
  Call,
  Expression,
  LegacyForm,
  LegacyKind,
} from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { type Visit, walk, walkAttributes } from "../../../lib/hcl/syntax/walk.ts";
import { type Referent, referentAt } from "../../../lib/terraform/references.ts";
import { isCollection, isVariableFile, mustBeArgument, mustBeBlock } from "./items.ts";

export interface Placed<Node> {
  readonly node: Node;
  /** The blocks round it, outermost first. */
  readonly blocks: readonly Block[];
}

export interface FileIndex {
  readonly file: Document;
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
  /** Those of them that are given a list or a map in brackets. */
  readonly collections: Placed<Attribute>[];
  /** At any depth, also inside `misfits`, as are the `references`. */
  readonly calls: Used<Call>[];
  /** Only those to resources and data sources. */
  readonly references: (Used<Expression> & { readonly referent: Referent })[];
}

interface Used<Node> extends Placed<Node> {
  readonly visit: Visit;
  /** The argument whose value it is in. */
  readonly attribute: Attribute;
  readonly isInMisfit: boolean;
}

const NO_RESOURCES = new Set(["var", "local", "module", "path", "self", "count", "terraform"]);

export function indexFile(file: Document, isDirectory: FileIndex["isDirectory"]): FileIndex {
  const index: FileIndex = {
    file,
    isDirectory,
    misfits: [],
    bodies: [],
    blocks: [],
    attributes: [],
    collections: [],
    calls: [],
    references: [],
  };
  const holdsValues = isVariableFile(file.path);
  const addExpressions = (attribute: Attribute, blocks: readonly Block[], isInMisfit = true) =>
    walk(attribute.value, (visit) => {
      const { node } = visit;
      if (node.kind === "call") index.calls.push({ node, blocks, visit, attribute, isInMisfit });
      if (node.kind !== "traversal" || node.source.kind !== "variable" || NO_RESOURCES.has(node.source.name)) return;
      const referent = referentAt(visit);
      if (referent) index.references.push({ node, blocks, visit, attribute, isInMisfit, referent });
    });
  const addBody = (body: Body, blocks: readonly Block[]) => {
    index.bodies.push({ node: body, blocks });
    for (const node of body.items) {
      if (node.kind === "attribute") {
        const isMisfit = !holdsValues && mustBeBlock(node, blocks);
        const placed = { node, blocks };
        (isMisfit ? index.misfits : index.attributes).push(placed);
        if (!isMisfit && isCollection(node)) index.collections.push(placed);
        addExpressions(node, blocks, isMisfit);
      } else if (holdsValues ? node.labels.length === 0 : mustBeArgument(node, blocks)) {
        index.misfits.push({ node, blocks });
        walkAttributes(node.body, addExpressions, blocks.concat(node));
      } else {
        index.blocks.push({ node, blocks });
        addBody(node.body, blocks.concat(node));
      }
    }
  };
  addBody(file.body, []);
  return index;
}

/** Every expression, for the few files in which the parser has recorded an old form. */
export function visitsInFile({ body }: Document): Visit[] {
  const visits: Visit[] = [];
  walkAttributes(body, ({ value }) => walk(value, (visit) => visits.push(visit)));
  return visits;
}

export function formsOf({ legacy }: Document, kind: LegacyKind): LegacyForm[] {
  return legacy.filter((form) => form.kind === kind);
}

/** The expressions that start where the parser recorded such a form. */
export function expressionsAt({ file }: FileIndex, kind: LegacyKind): Expression[] {
  const starts = new Set(formsOf(file, kind).map(({ start }) => start));
  return starts.size === 0
    ? []
    : visitsInFile(file)
        .map(({ node }) => node)
        .filter(({ start }) => starts.has(start));
}
