// Writes the `moved` blocks that carry objects in the state to new addresses.
import { groupBy, memoize } from "../../core/memo.ts";
import { denseText } from "../../hcl/edit/comments.ts";
import { appendAfterBlock } from "../../hcl/edit/layout.ts";
import type { Block } from "../../hcl/syntax/ast.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import { attributeOf } from "../../hcl/syntax/query.ts";
import type { Definition, Module, PlacedBlock } from "../module.ts";
import type { Project } from "../project.ts";
import { placesFor, type Program, PROGRAMS, type View, viewsOf } from "../views.ts";
import type { FixWithCodes } from "./terraform-fix.ts";

/** Two addresses, as seen from the module that holds the block. */
export interface Move {
  readonly from: string;
  readonly to: string;
  /** If only one program needs it. */
  readonly program?: Program | undefined;
}

/**
 * Refuses if a block of the module or of a caller contradicts a move of a resource or a call. Both addresses are
 * without keys, so they are the same if only the keys of the instances change.
 */
export function checkMove(fix: FixWithCodes<never>, module: Module, { from, to }: Move): void {
  const { project } = fix;
  if (from === to) {
    if (mentionsOf(project, module, from).some(({ role, hasKey }) => role !== "to" && hasKey))
      fix.refuse("cannot-move", `A moved or import block already names an instance of ${from}.`);
    return;
  }
  // Terraform moves single instances before their resource, so those moves still lead to the new address.
  const isInTheWay = mentionsOf(project, module, from).some(({ role, isWhole }) =>
    role === "from" ? isWhole : role !== "to",
  );
  const taken = isInTheWay ? from : isNamedInState(project, module, to) ? to : undefined;
  if (taken) fix.refuse("cannot-move", `A moved, removed or import block already names ${taken}.`);
}

/** Whether a block of the module or of a caller shows that a state has, or had, an object at the address. */
export function isNamedInState(project: Project, module: Module, address: string): boolean {
  return mentionsOf(project, module, address).length > 0;
}

/**
 * Adds the blocks to each view of `module`, below one of its definitions if that can be. The version that they need depends on the
 * kind of move, so the caller requires it.
 */
export function addMovedBlocks(
  fix: FixWithCodes<never>,
  module: Module,
  below: Definition,
  moves: readonly Move[],
): void {
  if (moves.length === 0) return;
  const { address } = below;
  const movesFor = (program: Program) => moves.filter((move) => (move.program ?? program) === program);
  const textFor = (program: Program) => [...new Set(movesFor(program).map(movedBlock))].join("\n");
  const isAmbiguous = (same: readonly Move[]) => same.some(({ to }) => to !== same[0]?.to);
  const clashes = PROGRAMS.some((program) =>
    [...groupBy(movesFor(program), ({ from }) => from).values()].some(isAmbiguous),
  );
  const readers = viewsOf(module).filter(({ definitions }) => definitions.has(address));
  const [first = "", second] = new Set(PROGRAMS.map(textFor).filter(Boolean));
  if (clashes || (second !== undefined && readers.some(({ program }) => !program)))
    return fix.refuse(
      "cannot-move",
      `A moved block for ${address} would not suit every program and unit that reads it.`,
    );

  for (const [text, views] of groupBy(readers, ({ program }) => (program ? textFor(program) : first)))
    if (text !== "") addBelow(fix, module, views, address, text);
}

/** Gives each of `views` the top-level blocks in `text` once, below the definition at `address` if that can be. */
export function addBelow(
  fix: FixWithCodes<never>,
  module: Module,
  views: readonly View[],
  address: string,
  text: string,
): void {
  const find = (view: View, isInView: (file: Document) => boolean) => {
    const isFit = ({ file, isOverride }: PlacedBlock) =>
      !isOverride && isInView(file) && file.syntax === "native" && fix.project.modulesHolding(file).length === 1;
    const own = view.definitions.get(address)?.parts[0];
    return own && isFit(own) ? (lastMoveUnder(view).get(own.block) ?? own) : view.blocks.findLast(isFit);
  };
  const places = placesFor(module, views, find);
  const [type] = text.trimStart().split(" ");
  if (!places)
    return fix.refuse("cannot-move", `${address} is in no native file of its own that could hold the ${type} blocks.`);
  for (const { file, block } of places) fix.edit(appendAfterBlock(file, block, text.split("\n")));
}

/** An `import` block needs its resource in the code, even once it has been applied. */
export function refuseIfImported(fix: FixWithCodes<never>, module: Module, resource: string): void {
  if (mentionsOf(fix.project, module, resource).some(({ role }) => role === "import"))
    fix.refuse("cannot-move", `An import block names ${resource}.`);
}

export function movedBlock({ from, to }: Move): string {
  return `\nmoved {\n  from = ${from}\n  to   = ${to}\n}`;
}

function mentionsOf(project: Project, module: Module, address: string) {
  return project
    .withCallers(module)
    .flatMap((holder) =>
      (mentionsIn(holder).get(address) ?? []).filter(({ calls }) => mayLeadTo(project, holder, calls, module)),
    );
}

/** What a module's `moved`, `removed` and `import` blocks name, by the last part of the address without its key. */
const mentionsIn = memoize((module: Module) => {
  const named = (type: string, name: string, role: "from" | "to" | "import" | "removed") =>
    module.blocksOfType(type).flatMap(({ file, block }) => {
      const textAt = (argument: string) => {
        const value = attributeOf(block.body, argument)?.value;
        return value ? denseText(file, value).replace(/\[(?:"(?:[^"\\]|\\.)*"\]|[^\]]*\])/g, "[]") : "";
      };
      const text = textAt(name);
      const match = /([\w-]+\.[\w-]+)(\[\])?"?$/.exec(text);
      const calls = text.slice(0, match?.index).match(/\bmodule\.[\w-]+/g) ?? [];
      // One key on either side makes it a move of one instance.
      const isWhole = !["from", "to"].some((side) => /\]"?$/.test(textAt(side)));
      return match?.[1] ? [{ role, calls, address: match[1], hasKey: match[2] !== undefined, isWhole }] : [];
    });
  const all = [
    ...named("moved", "from", "from"),
    ...named("moved", "to", "to"),
    ...named("import", "to", "import"),
    ...named("removed", "from", "removed"),
  ];
  return groupBy(all, ({ address }) => address);
});

/** A call that is gone, as after a rename, may have led anywhere. */
export function mayLeadTo(project: Project, from: Module, calls: readonly string[], goal: Module): boolean {
  const follow = (module: Module | undefined, call: string) => module && project.calleeOf(project.callAt(module, call));
  return (calls.reduce(follow, from)?.directory ?? goal.directory) === goal.directory;
}

const lastMoveUnder = memoize(({ blocks }: Module) => {
  const moves = new Map<Block, PlacedBlock>();
  let above: PlacedBlock | undefined;
  for (const placed of blocks) {
    if (placed.block.type === "moved" && placed.file === above?.file) moves.set(above.block, placed);
    else above = placed;
  }
  return moves;
});
