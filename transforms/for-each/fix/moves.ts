// The moves that carry each instance from its index to its key, and where they go.
import { entry, groupBy, mapPer } from "../../../lib/core/memo.ts";
import { listOf } from "../../../lib/core/wording.ts";
import { isName } from "../../../lib/hcl/syntax/scanner.ts";
import { ownVariableFiles } from "../../../lib/terraform/callers/tfvars.ts";
import { argumentOf, type Definition } from "../../../lib/terraform/module.ts";
import { addMovedBlocks, checkMove, type Move } from "../../../lib/terraform/refactor/moved.ts";
import type { Instance } from "../../../lib/terraform/symbolic/instance.ts";
import type { Instances } from "../../../lib/terraform/symbolic/instances.ts";
import { type CountedBlock, isInState } from "../find/counted-blocks.ts";
import type { Group } from "../find/families.ts";
import { isOff, type Keying } from "../prove/keys.ts";
import { refuseCallers, refuseKeys } from "../prove/missing.ts";
import type { ForEachFix } from "../reasons.ts";
import { callsDownTo, keyText, plannedPrefixesOf, prefixesOf, type State, stateOf } from "../states/state.ts";
import { isAutomatic } from "../states/variable-files.ts";
import { printCommands } from "./commands.ts";
import { addUnitMoves } from "./unit-moves.ts";

export interface InstanceMove extends Move {
  readonly block: CountedBlock;
}

interface PlacedMove extends InstanceMove {
  /** The directory of the module or the Terragrunt unit that holds it. */
  readonly directory: string;
  /** The call that it goes through first, or else the block itself. */
  readonly below: Definition;
  /** If it follows from evidence, and not from the code alone. */
  readonly state?: State | undefined;
}

export class Mover {
  /** By a module that stands alone and the calls from there, the moves that its code fixes. */
  private readonly fixed = mapPer<Instance, string, PlacedMove[] | undefined>();
  private readonly blocks: readonly CountedBlock[];

  constructor(
    private readonly fix: ForEachFix,
    private readonly instances: Instances,
    private readonly group: Group,
    private readonly keying: Keying,
  ) {
    this.blocks = group.blocks.filter(isInState);
  }

  /** Returns the sentence that says which states the moves cover. A test starts without a state, and needs none. */
  move(all: readonly Instance[]): string {
    const { fix, blocks } = this;
    const leaves = all.filter(({ top }) => top.origin.kind !== "test");
    if (blocks.length === 0) return "It has no state to move.";
    for (const { address } of blocks) checkMove(fix, this.group.module, { from: address, to: address });
    const invalid = leaves.flatMap((leaf) => callsDownTo(leaf)).find(({ call }) => !isName(call.name));
    if (invalid) fix.refuse("cannot-move", `The label of module.${invalid.call.name} is no valid name.`);
    return fix.project.workspace.options.moves === "commands" ? this.byCommands(leaves) : this.byBlocks(leaves);
  }

  private byCommands(leaves: readonly Instance[]): string {
    const states = groupBy(leaves, stateOf);
    for (const [state, own] of states) {
      const [first] = own;
      if (state)
        printCommands(
          this.fix,
          state,
          own.flatMap((leaf) => this.movesInState(leaf, leaf.top)),
        );
      else if (first) refuseCallers(this.fix, first.top, "no commands can be given for its states");
    }
    return `The commands cover ${describeStates([...states.keys()])}.`;
  }

  private byBlocks(leaves: readonly Instance[]): string {
    const { fix } = this;
    const { project } = fix;
    // The blocks in a root also apply wherever else that module runs.
    const needingEvidence = leaves.filter((leaf) => chainOf(leaf).every((holder) => !this.fixedBy(holder, leaf)));
    const roots = new Set(needingEvidence.map((leaf) => stateOf(leaf)?.directory));
    const placed = new Set(leaves.map((leaf) => this.place(leaf, roots)));
    const moves = [...placed].flat();
    if (fix.refusal) return "";

    for (const [directory, held] of groupBy(moves, (move) => move.directory)) {
      this.checkOneToOne(held);
      const unit = held.find(({ state }) => state?.directory === directory && !this.isModuleOf(state, leaves))?.state
        ?.unit;
      if (unit !== undefined) addUnitMoves(fix, unit, held);
      else
        for (const [address, same] of groupBy(held, ({ below }) => below.address)) {
          const module = project.module(directory);
          const below = module.definitions.get(address);
          if (below) addMovedBlocks(fix, module, below, same);
        }
    }
    if (needingEvidence.length === 0) return "The code fixes the keys, so the moves cover every state.";
    const covered = new Set(leaves.map(stateOf));
    for (const state of new Set(needingEvidence.map(stateOf))) this.noteUnusedFiles(state);
    return `The moves cover ${describeStates([...covered])}.`;
  }

  private noteUnusedFiles(state: State | undefined): void {
    const { workspace } = this.fix.project;
    if (!state?.evidence.layers) return;
    const given = new Set(workspace.evidence.get("varFile")?.map(({ text }) => text));
    const unused = ownVariableFiles(workspace, state.directory).filter(
      (path) =>
        !isAutomatic(state.directory, path) && !given.has(workspace.read(path)?.text.replace(/^\uFEFF/, "") ?? ""),
    );
    if (unused.length > 0)
      this.fix.note(
        `No move is written for a state that uses ${listOf(unused.map((path) => workspace.display(path)))}. If there is one, undo this and pass it with --var-file.`,
      );
  }

  private isModuleOf(state: State, leaves: readonly Instance[]): boolean {
    return leaves.some((leaf) => stateOf(leaf) === state && leaf.top.module.directory === state.directory);
  }

  /** In the nearest module whose code fixes the keys, so that they are right whoever calls it, or else with the state. */
  private place(leaf: Instance, roots: ReadonlySet<string | undefined>): readonly PlacedMove[] {
    const state = stateOf(leaf);
    for (const holder of chainOf(leaf)) {
      const fixed = this.fixedBy(holder, leaf);
      if (fixed) return fixed;
      const directory = roots.has(holder.module.directory)
        ? holder.module.directory
        : holder === leaf.top
          ? (state ?? holder.module).directory
          : undefined;
      if (directory === undefined) continue;
      return this.movesInState(leaf, holder).map((move) => ({
        ...move,
        directory,
        below: belowOf(leaf, holder, move),
        state,
      }));
    }
    return [];
  }

  private fixedBy(holder: Instance, leaf: Instance): PlacedMove[] | undefined {
    const alone = this.instances.alone(holder);
    const addresses = callsDownTo(leaf, holder).map(({ call }) => call.definition.address);
    return entry(this.fixed(alone), addresses.join(), () => {
      let leaves: readonly (Instance | undefined)[] = [alone];
      for (const address of addresses)
        leaves = leaves.flatMap((one): typeof leaves => one?.childrenAt(address) ?? [undefined]);
      const moves = leaves.map((one) => one && this.movesOf(one, prefixesOf(one, alone)));
      if (!moves.every((own) => own !== undefined)) return undefined;
      return moves
        .flat()
        .map((move) => ({ ...move, directory: holder.module.directory, below: belowOf(leaf, holder, move) }));
    });
  }

  private movesInState(leaf: Instance, holder: Instance): InstanceMove[] {
    const prefixes = holder === leaf.top ? plannedPrefixesOf(leaf) : prefixesOf(leaf, holder);
    const moves = this.movesOf(leaf, prefixes);
    if (moves) return moves;
    const open = callsDownTo(leaf, holder).find(({ repetition }) => repetition.key && !repetition.possibleKeys?.());
    const argument = argumentOf(open?.call.definition, "for_each") ?? argumentOf(open?.call.definition, "count");
    if (!open || !argument) throw new Error("An instance that has to move has no keys.");
    const fault = { kind: "unseen", cause: "are not written in the tree" } as const;
    refuseKeys(this.fix, open.parent, fault, `the instances of module.${open.call.name}`, {
      instance: open.parent,
      node: argument.attribute.value,
    });
    return [];
  }

  /** Undefined if the keys or the addresses are not known. */
  private movesOf(leaf: Instance, prefixes: readonly string[] | undefined): InstanceMove[] | undefined {
    const blocks = this.blocks.filter((block) => !isOff(leaf, block));
    if (blocks.length === 0 || prefixes?.length === 0 || prefixesOf(leaf, leaf.top)?.length === 0) return [];
    const keys = this.keying.keysAt(leaf);
    if ("kind" in keys || (!prefixes && keys.length > 0)) return undefined;
    return (prefixes ?? []).flatMap((prefix) =>
      blocks.flatMap((block) =>
        keys.map((key, index) => {
          const address = `${prefix}${block.address}`;
          return { from: address + keyText(index), to: address + keyText(key), program: leaf.program, block };
        }),
      ),
    );
  }

  private checkOneToOne(moves: readonly PlacedMove[]): void {
    const seen = new Map<string, PlacedMove>();
    for (const move of moves) {
      for (const end of [move.from, move.to]) {
        const other = entry(seen, `${move.program} ${end}`, () => move);
        if (other.from === move.from && other.to === move.to) continue;
        const [first, second] = [other, move].map(
          ({ from, to, state }) =>
            `${from} is ${to.slice(from.lastIndexOf("["))}${state ? ` in the state of ${state.name}` : ""}`,
        );
        return this.fix.refuse("keys-clash", `${first}, but ${second}.`);
      }
    }
  }
}

/** The instance and those above it. */
function chainOf(leaf: Instance): Instance[] {
  return [
    leaf,
    ...callsDownTo(leaf)
      .map(({ parent }) => parent)
      .toReversed(),
  ];
}

function belowOf(leaf: Instance, holder: Instance, { block }: InstanceMove): Definition {
  return callsDownTo(leaf, holder)[0]?.call.definition ?? block.definition;
}

function describeStates(states: readonly (State | undefined)[]): string {
  const names = states.flatMap((state) => {
    if (!state) return [];
    return `${(state.evidence.plan ?? state.evidence.layers) ? "the" : "every"} state of ${state.name}`;
  });
  return listOf([...new Set(names)], Infinity);
}
