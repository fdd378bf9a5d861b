// A module's definitions by their addresses.
import type { Block } from "../hcl/syntax/ast.ts";
import { entry } from "../core/memo.ts";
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

/** To find one, it reads only the blocks of that type. The map itself is filled when it is first listed. */
export class Definitions extends Map<string, Definition> {
  readonly #module: Module;
  readonly #byType = new Map<string, ReadonlyMap<string, Definition>>();
  #isFilled = false;

  constructor(module: Module) {
    super();
    this.#module = module;
  }

  /** Like any map, it may be asked for `undefined` from JavaScript. */
  override get(address = ""): Definition | undefined {
    return this.ofType(BLOCK_TYPES.get(address.slice(0, address.indexOf("."))) ?? "resource").get(address);
  }

  override has(address: string): boolean {
    return this.get(address) !== undefined;
  }

  ofType(type: string): ReadonlyMap<string, Definition> {
    return entry(this.#byType, type, () => index(this.#module.blocksOfType(type)));
  }

  override get size() {
    this.#fill();
    return super.size;
  }
  override keys() {
    this.#fill();
    return super.keys();
  }
  override values() {
    this.#fill();
    return super.values();
  }
  override entries() {
    this.#fill();
    return super.entries();
  }
  override [Symbol.iterator]() {
    return this.entries();
  }
  override forEach(...args: Parameters<Map<string, Definition>["forEach"]>) {
    this.#fill();
    super.forEach(...args);
  }

  #fill(): void {
    if (this.#isFilled) return;
    this.#isFilled = true;
    for (const { block } of this.#module.blocks) {
      const definition = this.ofType(block.type).get(addressOf(block) ?? "");
      if (definition) this.set(definition.address, definition);
    }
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
