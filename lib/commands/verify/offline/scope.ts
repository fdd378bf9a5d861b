// Cuts values out of one version of a module, as one call or root sees it. Expressions are copied as they are written,
// but for their references: to another part of the slice, or to a sample.
import path, { posix } from "node:path";
import { entry } from "../../../core/memo.ts";
import { type Span, type Splice, spliced, textOf } from "../../../core/source.ts";
import type { Block, Call, Expression } from "../../../hcl/syntax/ast.ts";
import type { Document } from "../../../hcl/syntax/document.ts";
import { attributeOf, attributesOf, blocksOf, leadingNames, stepName } from "../../../hcl/syntax/query.ts";
import { walk, walkAttributes } from "../../../hcl/syntax/walk.ts";
import { builtInOf } from "../../../terraform/functions.ts";
import { argumentOf, argumentsOf, type Definition, localOf, type Module } from "../../../terraform/module.ts";
import { isDeclared, isNullable } from "../../../terraform/module-calls.ts";
import { asNative } from "../../../terraform/refactor/json.ts";
import { type Referent, referentAt } from "../../../terraform/references.ts";
import { hasTellingName } from "../../../terraform/sensitive-attributes.ts";
import { constraintOf } from "../../../terraform/type-constraints.ts";
import { declares } from "../../../terraform/views.ts";
import { carriedOver, isFileCall } from "./carried-over.ts";
import { converted, firstNotNull, removedCallSplices } from "./conversion.ts";
import { type Graph, type Node, type Origin, type Renderer, RENDERERS, Unsliceable } from "./graph.ts";
import { type InputScope, sampleOfInput, standIn, type Trial } from "./inputs.ts";
import { keyMoveOf, keyMovesIn } from "./moves.ts";
import { legacyLiteral, modernLiteral, type Sample } from "./samples.ts";
import { isRekeyed, spelling, type Written } from "./sites.ts";
import { settingOf, type Source, sourceOf } from "./source.ts";
import type { Code } from "./versions.ts";

/** What `count.index`, `each.key` and the like stand for; undefined to leave one as it is. */
type Bindings = (address: string) => string | undefined;

/** Which of its keys names an instance of a call: the one that it has, or the one that it had before any move. */
type Naming = "each.key" | typeof OLD_KEY;
const OLD_KEY = "the old key";

const RENDERER_ARGUMENTS = new Set([
  "count",
  "for_each",
  "template",
  "filename",
  "vars",
  "gzip",
  "base64_encode",
  "boundary",
]);
const PART_ARGUMENTS = ["content", "content_type", "filename", "merge_type"];
const INSTANCE = /^(?:count\.index|each\.key|each\.value)$/;
/** They keep no object in the state, and so need no moves. */
const STATELESS = /^(?:data|ephemeral|action)\./;
const FIXED_TIME = '"2020-01-02T03:04:05Z"';

/** Starts the id of an instance that no move leads to. */
export const UNMOVED = "not moved to: ";

export class Scope implements InputScope {
  readonly code: Code;
  readonly module: Module;
  private readonly values = new Map<string, string | Unsliceable>();
  private readonly children = new Map<string, Scope>();

  constructor(
    readonly trial: Trial,
    readonly side: "before" | "after",
    readonly graph: Graph,
    readonly directory: string,
    /** The calling scope, and the address of the call in it. */
    private readonly call?: { readonly parent: Scope; readonly address: string },
  ) {
    this.code = trial.versions[side];
    this.module = this.code.module(directory);
  }

  /** The addresses of the calls that lead here, each followed by a dot. */
  get prefix(): string {
    return this.call ? `${this.call.parent.prefix}${this.call.address}.` : "";
  }

  get isModern(): boolean {
    return this.graph.dialect === "modern";
  }

  /** This scope and its callers. */
  private get lineage(): Scope[] {
    return [this, ...(this.call?.parent.lineage ?? [])];
  }

  /** The same place in the original. */
  private get original(): Scope {
    const { trial, graph, directory, call } = this;
    return call ? call.parent.original.child(call.address) : new Scope(trial, "before", graph, directory);
  }

  private get root(): Scope {
    return this.call?.parent.root ?? this;
  }

  /** The original's own form of each variable and local among `nodes`, here and in the calls from here. */
  originalsOf(nodes: ReadonlySet<Node>, original: Scope): string[] {
    const own = [...this.values].flatMap(([address, value]) => {
      const isAmong =
        typeof value === "string" && /^(?:var|local)\./.test(address) && nodes.has(this.graph.nodeAt(value));
      return isAmong && declares(original.module, address) ? original.computed(original.valueOf(address)) : [];
    });
    const called = [...this.children].filter(([address]) => declares(original.module, address));
    return [...own, ...called.flatMap(([address, child]) => child.originalsOf(nodes, original.child(address)))];
  }

  child(address: string): Scope {
    return entry(this.children, address, () => {
      const directory = this.code.calleeOf(this.directory, address);
      if (directory === undefined) throw new Unsliceable(`The source of ${address} cannot be followed.`);
      if (this.lineage.some((scope) => scope.directory === directory))
        throw new Unsliceable(`${address} calls itself.`);
      return new Scope(this.trial, this.side, this.graph, directory, { parent: this, address });
    });
  }

  literal(sample: Sample): string {
    return this.isModern ? modernLiteral(sample) : legacyLiteral(sample);
  }

  /** A local with the value of a generated expression. */
  computed(expression: string, origin?: Origin): string {
    return this.graph.local(this.isModern ? expression : `"\${${expression}}"`, origin);
  }

  /** The text of a template block, or of the local in its place: one for each instance, if it has instances. */
  rendered(address: string): string {
    const value = this.valueOf(address);
    const definition = this.module.definitions.get(address);
    if (argumentOf(definition, "count")) return this.computed(`${value}.*.rendered`);
    if (argumentOf(definition, "for_each")) return this.computed(`{ for k, v in ${value} : k => v.rendered }`);
    return definition ? this.computed(`${value}.rendered`) : value;
  }

  /** An argument's value in every instance of its block; where Terraform 0.11 takes part, in one of them. */
  argument({ owner, file, node, blocks }: Written): string {
    const origin = { address: owner, isNew: this.side === "after" };
    const iterators = blocks.flatMap(iteratorOf);
    const write = (instance: Bindings) =>
      this.copy({ file, node }, (address) =>
        iterators.includes(address.split(".")[0] ?? "") ? sampleOfInput(this, address) : instance(address),
      );
    if (!this.isRepeated(owner) || this.trial.isLegacy) return this.graph.local(write(this.oneInstance(owner)), origin);
    const value = write((address) => (address === "each.value" ? "tfshift_at.value" : "tfshift_at.key"));
    return this.graph.local(
      `{ for tfshift_id, tfshift_at in ${this.instances(owner)} : tfshift_id => (\n${value}\n) }`,
      origin,
    );
  }

  /** The count, or the keys that the instances had before any move. */
  instanceKeys(address: string): string {
    if (!this.isModern) return this.computed(`${this.count(address)} + 0`);
    return this.computed(`keys(${this.instances(address)})`, { address, isNew: this.side === "after" });
  }

  count(address: string): string {
    return (this.isRepeated(address) && this.repetition(address, "count")) || "1";
  }

  isRepeated(address: string): boolean {
    // In Terraform 0.11, a call's `count` is a variable like any other.
    if (this.trial.isLegacy && address.startsWith("module.")) return false;
    const definition = this.module.definitions.get(address);
    return (argumentOf(definition, "count") ?? argumentOf(definition, "for_each")) !== undefined;
  }

  /** An object of `{ key, value }`. It is keyed as the original is, so an instance that a move takes along keeps its place. */
  instances(address: string): string {
    const collection = this.repetition(address, "for_each");
    if (collection === undefined) return this.computed(`{ for i in range(${this.count(address)}) : i => { key = i } }`);
    const { before, after } = this.trial.versions;
    const isMoved =
      this.side === "after" && isRekeyed(before.module(this.directory), after.module(this.directory), address);
    // A move inside a call that has new keys too names either its new key or, ahead of the call's move, its old index.
    const byMove = (naming: Naming, fallback: string) =>
      `lookup(${this.moves(address, naming)}, "${this.instancePrefix(naming)}${address}[\${k}]", ${fallback})`;
    const unmoved = `"${UNMOVED}\${k}"`;
    const moved = () =>
      STATELESS.test(address) && !this.trial.isLegacy
        ? `try(${this.indexByArguments(address, collection)}, ${unmoved})`
        : byMove("each.key", byMove(OLD_KEY, unmoved));
    const id = isMoved ? moved() : "k";
    return this.computed(`{ for k, v in ${collection} : ${id} => { key = k, value = v } }`, {
      address,
      isNew: isMoved,
      isMoved,
    });
  }

  private repetition(address: string, name: "count" | "for_each"): string | undefined {
    const definition = this.module.definitions.get(address);
    const { file, block } = definition?.parts.at(-1) ?? {};
    // Terraform 0.11 took the first of two.
    const attribute = block && attributesOf(block.body).find((one) => one.name === name);
    const argument = file && attribute ? { file, attribute } : argumentOf(definition, name);
    return (
      argument && this.once(`${address} ${name}`, () => this.graph.local(this.copy(sourceOf(argument)), { address }))
    );
  }

  /** Of the original's instance that has the same arguments as the one with the key `k`. */
  private indexByArguments(address: string, collection: string): string {
    const { original } = this;
    const old = this.computed(
      `[for tfshift_key in range(${original.count(address)}) : ${original.argumentsText(address)}]`,
    );
    const now = this.computed(
      `{ for tfshift_key, tfshift_value in ${collection} : tfshift_key => ${this.argumentsText(address)} }`,
    );
    const alike = (all: string) => `[for at, one in ${all} : at if one == ${now}[k]]`;
    return `${alike(old)}[index(${alike(now)}, k)]`;
  }

  /** One text for those of a block's arguments that lie in no `dynamic` block. */
  private argumentsText(address: string): string {
    const values: string[] = [];
    const instance: Bindings = (name) => (name === "each.value" ? "tfshift_value" : "tfshift_key");
    for (const { file, block } of this.module.definitions.get(address)?.parts ?? [])
      walkAttributes(block.body, ({ name, value: node }, blocks) => {
        const isMeta = blocks.length === 0 && /^(?:count|for_each|depends_on|provider)$/.test(name);
        if (!isMeta && !blocks.some(({ type }) => /^(?:dynamic|lifecycle)$/.test(type)))
          values.push(`(\n${this.copy({ file, node }, instance)}\n)`);
      });
    return `replace(jsonencode([${values.join(", ")}]), "\\"", "")`;
  }

  /** The old index of each instance of the block, by its new address from the root. */
  private moves(address: string, naming: Naming): string {
    const items: string[] = [];
    for (const holder of this.lineage) {
      const relative = `${this.prefix}${address}`.slice(holder.prefix.length);
      const generated = holder.call ? [] : (this.code.stateOf(holder.directory)?.unit?.moves ?? []);
      for (const { block, to, index } of [
        ...keyMovesIn(holder.module),
        ...generated.flatMap((one) => keyMoveOf(one) ?? []),
      ])
        if (block === relative)
          items.push(`"${holder.instancePrefix(naming)}${modernLiteral(to).slice(1)} = "${index}"`);
    }
    return this.computed(`{ ${items.join(", ")} }`);
  }

  /** Like `prefix` with the keys of the instances, as the inside of a string. */
  private instancePrefix(naming: Naming): string {
    if (!this.call) return "";
    const { parent, address } = this.call;
    const key = parent.isRepeated(address) ? `[\${${parent.oneInstance(address)(naming)}}]` : "";
    return `${parent.instancePrefix(naming)}${address}${key}.`;
  }

  private oneInstance(owner: string): Bindings {
    const { turn } = this.trial;
    return (address) => {
      if (!this.isRepeated(owner)) return "0";
      if (!this.isModern) return this.computed(`${turn} % ${this.count(owner)}`);
      const all = this.instances(owner);
      const index = `${turn} % length(${all})`;
      if (address === OLD_KEY) return this.computed(`can(${all}[${index}]) ? ${index} : keys(${all})[${index}]`);
      const one = this.computed(`try(${all}[${index}], values(${all})[${index}])`, {
        address: `an instance of ${owner}`,
      });
      return `${one}.${address === "each.value" ? "value" : "key"}`;
    };
  }

  private once(key: string, make: () => string): string {
    let value = this.values.get(key);
    if (value === undefined) {
      this.values.set(key, new Unsliceable(`${key} refers to itself.`));
      try {
        value = make();
      } catch (error) {
        if (!(error instanceof Unsliceable)) throw error;
        value = error;
      }
      this.values.set(key, value);
    }
    if (value instanceof Unsliceable) throw value;
    return value;
  }

  /** A variable, a local or a data source that renders. */
  private valueOf(address: string): string {
    return this.once(address, () => {
      const definition = this.module.definitions.get(address);
      const name = address.slice(address.lastIndexOf(".") + 1);
      const local = address.startsWith("local.") ? localOf(this.module, name) : undefined;
      const old = this.trial.versions.before.module(this.directory);
      const origin = { address, isNew: local ? !old.locals.has(name) : !old.definitions.has(address) };
      if (local && this.isCarriedOver(address)) return sampleOfInput(this, address);
      if (local) return this.graph.local(this.copy(sourceOf(local)), origin);
      if (!definition && this.isDeclaredElsewhere(address)) return sampleOfInput(this, address);
      if (!definition) throw new Unsliceable(`${address} is not declared.`, true);
      const type = rendererOf(address);
      return type ? this.graph.data(type, this.rendererBody(definition), origin) : this.variable(definition, name);
    });
  }

  private variable(definition: Definition, name: string): string {
    const { address } = definition;
    const fallback = settingOf(definition, "default");
    const constant = (source: Source) =>
      this.isModern
        ? this.graph.local(this.copy(source), { address })
        : this.graph.variable(this.copy(source), { address });
    const passed = this.call && settingOf(this.call.parent.module.definitions.get(this.call.address), name);
    const isSecret = isDeclared("sensitive", definition) || hasTellingName(name);
    let value: string;
    // A difference prints its lines, so a secret that is written in the tree stays out of them.
    if (!this.call || (isSecret && this.isSecretIn(address)))
      value = sampleOfInput(this, address, isSecret ? undefined : constant);
    else if (passed) {
      const { parent, address: call } = this.call;
      value = this.graph.local(parent.copy(passed, parent.oneInstance(call)), { address });
    } else if (fallback) value = constant(fallback);
    else throw new Unsliceable(`${this.call.address} does not set ${address}.`, true);

    if (!this.isModern) return value;
    if (fallback && !isNullable(definition))
      value = this.computed(firstNotNull(value, constant(fallback)), { address });
    const type = argumentOf(definition, "type");
    return type ? this.computed(converted(value, constraintOf(definition), type.file), { address }) : value;
  }

  /** Whether the original has a text for the variable, written in the call or as the default. */
  private isSecretIn(address: string): boolean {
    const { before } = this.trial.versions;
    const call = this.call && before.module(this.call.parent.directory).definitions.get(this.call.address);
    const { node } =
      settingOf(call, address.slice("var.".length)) ??
      settingOf(before.module(this.directory).definitions.get(address), "default") ??
      {};
    return node?.kind === "template" && node.parts.length > 0 && node.parts.every(({ kind }) => kind === "text");
  }

  /** Only what says how to render: no provider, no dependency and no condition. */
  private rendererBody(definition: Definition): string {
    const own: Bindings = () => undefined;
    const items = [...argumentsOf(definition)].flatMap(([name, argument]) => {
      const value = () => this.copy(sourceOf(argument), own);
      if (name !== "part") return RENDERER_ARGUMENTS.has(name) ? `${name} = ${value()}` : [];
      const content = PART_ARGUMENTS.map((one) => `${one} = try(part.value.${one}, null)`).join("\n");
      return `dynamic "part" {\nfor_each = flatten([\n${value()}\n])\ncontent {\n${content}\n}\n}`;
    });
    const isCopied = ({ type }: Block) => /^(?:vars|part|dynamic)$/.test(type);
    const { file, block } =
      definition.parts.findLast((part) => blocksOf(part.block.body).some(isCopied)) ?? definition.parts[0];
    const blocks = blocksOf(block.body).filter(isCopied);
    const header = (one: Block) => (one.type === "dynamic" ? 'dynamic "part"' : one.type);
    return [...items, ...blocks.map((node) => `${header(node)} ${this.copy({ file, node }, own)}`)].join("\n");
  }

  private copy(source: Source, bindings: Bindings = () => "0"): string {
    const { file, node } = source.node.kind === "block" ? source : asNative(source.file, source.node);
    const splices: Splice[] = [];
    const iterators = node.kind === "block" ? iteratorOf(node) : [];
    let replacedUpTo = 0;
    const visit = (root: Expression) =>
      walk(root, (at) => {
        if (at.node.start < replacedUpTo) return;
        const referent = referentAt(at);
        if (at.node.kind === "call" && builtInOf(at.node)?.impure) {
          splices.push({ start: at.node.start, end: (replacedUpTo = at.node.end), text: FIXED_TIME });
        } else if (isFileCall(at.node) && this.isCarriedOver(spelling(at.node))) {
          const text = this.literal(`the text of file ${[...this.carriedOver()].indexOf(spelling(at.node))}`);
          splices.push({ start: at.node.start, end: (replacedUpTo = at.node.end), text });
        } else if (at.node.kind === "call") splices.push(...this.callSplices(at.node, file));
        else if (referent && !iterators.includes(referent.address.split(".")[0] ?? ""))
          splices.push(...this.referenceSplices(referent, bindings));
      });
    if (node.kind === "block") walkAttributes(node.body, ({ value }) => visit(value));
    else visit(node);
    return spliced(file, node.kind === "block" ? node.body : node, splices);
  }

  private carriedOver(): ReadonlySet<string> {
    const { before, after } = this.trial.versions;
    return carriedOver(before.module(this.directory), after.module(this.directory));
  }

  private isCarriedOver(value: string): boolean {
    return this.trial.depth === "block" && this.carriedOver().has(value);
  }

  /** Neither version declares it, as when a file of the module is generated or linked in. */
  private isDeclaredElsewhere(address: string): boolean {
    const { versions, depth } = this.trial;
    return (
      depth !== "full" &&
      [versions.before, versions.after].every((code) => !declares(code.module(this.directory), address))
    );
  }

  private callSplices(call: Call, file: Document): Splice[] {
    const [first] = call.args;
    const name: Span = { start: call.start, end: call.open };
    if (call.name === "sensitive" || call.name === "nonsensitive") return [{ ...name, text: "" }];
    // The two versions lie in different places, which must not show in a text.
    if (call.name === "abspath") return [{ ...name, text: "tostring" }];
    const { before } = this.trial.versions;
    const isOriginal = () => before.module(this.directory).files.some(({ text }) => text.includes(textOf(file, call)));
    if (!this.trial.isLegacy && /^(?:list|map)$/.test(call.name) && isOriginal()) return removedCallSplices(call);
    if (!first || !builtInOf(call)?.readsFiles) return [];
    // A relative path starts from the root module, wherever the slice runs.
    const root = path.join(this.code.top, this.root.directory).replaceAll("\\", "/").replaceAll("$", "$$$$");

    const anchor = `, ${this.literal("/^([^/~](?:[^:]|$))/")}, ${this.literal(`${root}/\${1}`)})`;
    const isHeredoc = first.kind === "template" && first.form !== "quoted";
    return [
      { start: call.open + 1, end: call.open + 1, text: "replace(" },
      { start: first.end, end: first.end, text: isHeredoc ? `\n${anchor}` : anchor },
    ];
  }

  private referenceSplices(referent: Referent, bindings: Bindings): Splice[] {
    const { address, span, rest } = referent;
    const [root = ""] = address.split(".");
    const whole = (text: string | undefined) => (text === undefined ? [] : [{ ...span, text }]);
    if (root === "var" || root === "local" || rendererOf(address)) return whole(this.valueOf(address));
    if (root === "terraform") return whole(this.computed('"default"'));
    if (root === "path") {
      const module = posix.relative(`/${this.root.directory}`, `/${this.directory}`) || ".";
      return whole(this.computed(this.literal(address === "path.module" ? module : ".")));
    }
    if (root === "self") return whole(sampleOfInput(this, address));
    if (!this.module.definitions.has(address)) {
      const bound = bindings(address);
      if (INSTANCE.test(address) || bound?.startsWith("local.")) return whole(bound);
      if (!this.isDeclaredElsewhere(address)) throw new Unsliceable(`${address} is not declared.`, true);
    }
    const [step] = rest;
    const output = stepName(step);
    const isFollowed = root === "module" && this.trial.depth === "full" && !this.isRepeated(address);
    if (isFollowed && step && output !== undefined && this.code.calleeOf(this.directory, address) !== undefined)
      return [{ start: span.start, end: step.end, text: this.child(address).output(output) }];
    return [standIn(this, referent)];
  }

  output(name: string): string {
    const address = `${this.prefix}${name}`;
    return this.once(`output.${name}`, () => {
      const value = settingOf(this.module.definitions.get(`output.${name}`), "value");
      if (!value) throw new Unsliceable(`${address} is not declared.`, true);
      return this.graph.local(this.copy(value), { address });
    });
  }
}

function rendererOf(address: string): Renderer | undefined {
  const [mode, type = ""] = address.split(".");
  return mode === "data" && Object.hasOwn(RENDERERS, type) ? (type as Renderer) : undefined;
}

function iteratorOf({ type, labels, body }: Block): string[] {
  const iterator = attributeOf(body, "iterator")?.value;
  return type === "dynamic" ? (iterator ? leadingNames(iterator) : labels.map(({ value }) => value)) : [];
}
