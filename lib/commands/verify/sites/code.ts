// One version of a root module and of the local modules below it, as a graph of what refers to what.
import fs from "node:fs";
import path from "node:path";
import { entry, groupBy, memoize } from "../../../core/memo.ts";
import { textAt } from "../../../disk/text-file.ts";
import type { Attribute, Block } from "../../../hcl/syntax/ast.ts";
import { type Document, parseDocument } from "../../../hcl/syntax/document.ts";
import { attributeOf, blocksOf, stepName, stringValue } from "../../../hcl/syntax/query.ts";
import { isQueryFile, isTofuFile, tofuTwinOf } from "../../../terraform/file-kinds.ts";
import { addressOf } from "../../../terraform/module.ts";
import { forgottenBy } from "../../../terraform/refactor/removed.ts";
import { type Reference, referencesInBlock, referentOf } from "../../../terraform/references.ts";
import type { Mirror } from "../mirror.ts";
import { isManagedTemplate } from "../retired.ts";
import { calleeAt, configFilesIn, type RootModule } from "../root-module.ts";

export interface Argument {
  /** Within its block, such as `provisioner.local-exec.command`. */
  readonly path: string;
  readonly file: Document;
  readonly attribute: Attribute;
  /** The blocks round it, without the top-level one. */
  readonly blocks: readonly Block[];
  readonly references: readonly Reference[];
}

/** A top-level block, a local or one input of a module call. */
export interface Vertex {
  /** Such as `module.web.local.name`, or `module.web=name` for an input. */
  readonly id: string;
  /** The calls that lead to its module, such as `module.web.`. */
  readonly prefix: string;
  /** Within its module. An input has that of its call. */
  readonly address: string;
  /** The type of its block, `locals` or `input`. */
  readonly type: string;
  readonly file: Document;
  readonly start: number;
  readonly args: Map<string, Argument>;
}

const CALL_ARGUMENTS = new Set(["source", "version", "count", "for_each", "providers", "depends_on"]);

/** They hold no value that a resource or an output could get. */
const PASSED_OVER = new Set(["terraform", "moved", "removed", "import", "check"]);

export class Code {
  readonly vertices = new Map<string, Vertex>();
  /** By prefix, the real directory of each module that was read. */
  readonly modules = new Map<string, string>();
  /** By the id that a `moved` block gives a resource, the id that it had. */
  readonly formerIds = new Map<string, string>();
  /** The ids that `removed` blocks take out of the state. */
  readonly forgotten: string[] = [];
  /** The files that do not parse. */
  readonly unread: string[] = [];
  private readonly documents = new Map<string, Document[]>();
  private readonly members: Map<string, Vertex[]>;
  /** By the id of their call. */
  private readonly inputs: Map<string, Vertex[]>;

  /** Reads what the mirror holds now. */
  constructor(
    private readonly root: RootModule,
    private readonly mirror: Mirror,
    private readonly isOpenTofu: boolean,
  ) {
    this.addModule("", [...new Set([root.code, root.directory])], []);
    this.members = groupBy(this.vertices.values(), ({ prefix }) => prefix);
    const inputs = [...this.vertices.values()].filter(({ type }) => type === "input");
    this.inputs = groupBy(inputs, ({ prefix, address }) => prefix + address);
  }

  /** Whether the vertex is a call, or an input of a call, whose module is not among the local ones. */
  isRemote({ type, prefix, address }: Vertex): boolean {
    return (type === "module" || type === "input") && !this.modules.has(`${prefix}${address}.`);
  }

  /** What the value of a vertex is made from. */
  readonly sourcesOf = memoize((vertex: Vertex): Vertex[] => {
    const { type, prefix, address, args } = vertex;
    const input = type === "variable" ? this.vertices.get(`${prefix.slice(0, -1)}=${address.slice(4)}`) : undefined;
    const own = [...args.values()].flatMap((argument) => this.sourcesOfArgument(vertex, argument));
    const passed = type === "module" && this.isRemote(vertex) ? this.inputs.get(vertex.id) : undefined;
    return [...own, ...(input ? [input] : []), ...(passed ?? [])];
  });

  sourcesOfArgument({ prefix, address: owner }: Vertex, argument: Argument): Vertex[] {
    return argument.references.flatMap(({ address, rest }) => {
      if (/^(?:each|count)\./.test(address)) return this.repetitionOf(prefix + owner, argument);
      const vertex = this.vertices.get(prefix + address);
      if (vertex?.type !== "module" || this.isRemote(vertex)) return vertex ?? [];
      const inner = `${vertex.id}.`;
      const name = rest.map(stepName).find((step) => this.vertices.has(`${inner}output.${step}`));
      const output = this.vertices.get(`${inner}output.${name}`);
      if (output) return [vertex, output];
      const outputs = this.members.get(inner)?.filter(({ type }) => type === "output") ?? [];
      return [vertex, ...(argument.path === "depends_on" ? this.below(inner) : outputs)];
    });
  }

  /** The call that loads the module of a vertex. */
  callerOf({ prefix }: Vertex): Vertex | undefined {
    return this.vertices.get(prefix.slice(0, -1));
  }

  private repetitionOf(id: string, asking: Argument): Vertex[] {
    const owner = this.vertices.get(id);
    const argument = owner?.args.get("for_each") ?? owner?.args.get("count");
    return owner && argument && argument !== asking ? [owner, ...this.sourcesOfArgument(owner, argument)] : [];
  }

  private below(prefix: string): Vertex[] {
    return (this.members.get(prefix) ?? []).flatMap((one) => [
      one,
      ...(one.type === "module" ? this.below(`${one.id}.`) : []),
    ]);
  }

  private addModule(prefix: string, directories: readonly string[], above: readonly string[]): void {
    const [directory = ""] = directories;
    this.modules.set(prefix, directory);
    const calls = new Set<Vertex>();
    for (const file of directories.flatMap((one) => entry(this.documents, one, () => this.read(one)))) {
      for (const top of file.body.items) {
        if (top.kind !== "block") continue;
        if (top.type === "moved") this.addMove(prefix, top);
        const forgotten = top.type === "removed" ? forgottenBy({ file, block: top }) : undefined;
        if (forgotten !== undefined) this.forgotten.push(prefix + forgotten);
        const vertex = PASSED_OVER.has(top.type) ? undefined : this.addBlock(prefix, file, top);
        if (vertex?.type === "module") calls.add(vertex);
      }
    }
    for (const { id, args } of calls) {
      const callee = calleeAt(this.root, directory, id, stringValue(args.get("source")?.attribute.value));
      if (callee !== undefined && !above.includes(callee)) this.addModule(`${id}.`, [callee], [...above, directory]);
    }
  }

  private read(directory: string): Document[] {
    const paths = configFilesIn(this.mirror.pathOf(directory)).filter((file) => !isQueryFile(file));
    const isRead = (file: string) => (this.isOpenTofu ? !fs.existsSync(tofuTwinOf(file) ?? "") : !isTofuFile(file));
    return paths.filter(isRead).flatMap((file) => {
      const real = path.join(directory, path.basename(file));
      const parsed = parseDocument({ path: real, text: textAt(file) ?? "" });
      if (!parsed.ok) this.unread.push(real);
      return parsed.ok ? [parsed.root] : [];
    });
  }

  private addMove(prefix: string, { body }: Block): void {
    const [from, to] = ["from", "to"].map((name) => {
      const value = attributeOf(body, name)?.value;
      return value && (referentOf(value)?.address ?? stringValue(value));
    });
    if (from && to && from !== to && !to.startsWith("module.")) this.formerIds.set(prefix + to, prefix + from);
  }

  /** Files come in the order in which Terraform merges them, so an override replaces what it names. */
  private addBlock(prefix: string, file: Document, top: Block): Vertex | undefined {
    const alias = top.type === "provider" ? stringValue(attributeOf(top.body, "alias")?.value) : undefined;
    const own =
      addressOf(top) ?? [top.type, ...top.labels.map(({ value }) => value), ...(alias ? [alias] : [])].join(".");
    const vertex = (name: string, type: string, address: string, start: number) =>
      entry(this.vertices, prefix + name, () => ({
        id: prefix + name,
        prefix,
        address,
        type,
        file,
        start,
        args: new Map(),
      }));
    // A template resource that runs nothing is only a value.
    const type = isManagedTemplate(own) && blocksOf(top.body, "provisioner").length === 0 ? "data" : top.type;
    const whole = top.type === "locals" ? undefined : vertex(own, type, own, top.start);
    const references = groupBy(referencesInBlock(file, top), ({ attribute }) => attribute);
    for (const [at, attribute, blocks] of argumentsIn(top, "", [])) {
      const isInput = top.type === "module" && blocks.length === 0 && !CALL_ARGUMENTS.has(at);
      const owner = isInput
        ? vertex(`${own}=${at}`, "input", own, top.start)
        : (whole ?? vertex(`local.${at}`, "locals", `local.${at}`, attribute.start));
      owner.args.set(at, { path: at, file, attribute, blocks, references: references.get(attribute) ?? [] });
    }
    return whole;
  }
}

function* argumentsIn(
  { body }: Block,
  at: string,
  blocks: readonly Block[],
): Generator<[string, Attribute, readonly Block[]]> {
  const seen = new Map<string, number>();
  for (const item of body.items) {
    if (item.kind === "attribute") {
      yield [at + item.name, item, blocks];
      continue;
    }
    const name = [item.type, ...item.labels.map(({ value }) => value)].join(".");
    const index = seen.get(name) ?? 0;
    seen.set(name, index + 1);
    yield* argumentsIn(item, `${at}${name}${index > 0 ? `[${index}]` : ""}.`, [...blocks, item]);
  }
}

/** All that `next` leads to from the first items, and those too. */
export function reach<Item>(first: Iterable<Item>, next: (item: Item) => Iterable<Item>): Set<Item> {
  const found = new Set(first);
  for (const item of found) for (const other of next(item)) found.add(other);
  return found;
}
