// A module's definitions by their addresses.
import type { Block } from "../hcl/ast.ts";
import { entry } from "../memo.ts";
import type { Definition, Module, PlacedBlock } from "./module.ts";

/** The type of block that an address names, by its first word. Any other word is the type of a resource. */
const BLOCK_TYPES: ReadonlyMap<string, string> = new Map([
  ["var", "variable"],
  ["local", "locals"],
  ...["output", "module", "data", "ephemeral"].map((type) => [type, type] as const),
]);

export function addressOf({ type, labels }: Block): string | undefined {
  const name = labels[labels.length - 1]?.value;
  if (labels.length === 1 && type === "variable") return `var.${name}`;
  if (labels.length === 1) return type === "output" || type === "module" ? `${type}.${name}` : undefined;
  if (labels.length !== 2) return undefined;
  const address = `${labels[0]?.value}.${name}`;
  return type === "resource" ? address : type === "data" || type === "ephemeral" ? `${type}.${address}` : undefined;
}

/** To find one, it reads only the blocks of that type. */
export class Definitions implements ReadonlyMap<string, Definition> {
  readonly #module: Module;
  readonly #byType = new Map<string, ReadonlyMap<string, Definition>>();
  #all: ReadonlyMap<string, Definition> | undefined;

  constructor(module: Module) {
    this.#module = module;
  }

  get(address: string): Definition | undefined {
    return this.ofType(BLOCK_TYPES.get(address.slice(0, address.indexOf("."))) ?? "resource").get(address);
  }

  has(address: string): boolean {
    return this.get(address) !== undefined;
  }

  ofType(type: string): ReadonlyMap<string, Definition> {
    return entry(this.#byType, type, () => index(this.#module.blocksOfType(type)));
  }

  get size() {
    return this.#inOrder().size;
  }
  keys() {
    return this.#inOrder().keys();
  }
  values() {
    return this.#inOrder().values();
  }
  entries() {
    return this.#inOrder().entries();
  }
  [Symbol.iterator]() {
    return this.entries();
  }
  forEach(...args: Parameters<ReadonlyMap<string, Definition>["forEach"]>) {
    this.#inOrder().forEach(...args);
  }

  #inOrder(): ReadonlyMap<string, Definition> {
    return (this.#all ??= new Map(
      this.#module.blocks.flatMap(({ block }) => {
        const definition = this.ofType(block.type).get(addressOf(block) ?? "");
        return definition ? [[definition.address, definition]] : [];
      }),
    ));
  }
}

function index(blocks: readonly PlacedBlock[]): Map<string, Definition> {
  const definitions = new Map<string, { address: string; parts: [PlacedBlock, ...PlacedBlock[]] }>();
  for (const placed of blocks) {
    const address = addressOf(placed.block);
    if (address === undefined) continue;
    const known = definitions.get(address);
    if (known) known.parts.push(placed);
    else definitions.set(address, { address, parts: [placed] });
  }
  return definitions;
}
