// Cuts values out of one version of a module, as one call or root sees it.
import { entry } from "../../../../core/memo.ts";
import { isDeclared, isNullable } from "../../../../terraform/module-calls.ts";
import { argumentOf, type Definition, localOf, type Module } from "../../../../terraform/module.ts";
import { hasTellingName } from "../../../../terraform/sensitive-attributes.ts";
import { constraintOf } from "../../../../terraform/type-constraints.ts";
import { declares } from "../../../../terraform/views.ts";
import { resultOf } from "../../retired.ts";
import { triggersOf } from "../sites/null-moves.ts";
import type { Written } from "../sites/written.ts";
import type { Code } from "../versions.ts";
import { converted, firstNotNull } from "./conversion.ts";
import { type Bindings, copy, isCarriedOver, isDeclaredElsewhere, iteratorOf, rendererOf } from "./copy.ts";
import { type Graph, type Node, type Origin, Unsliceable } from "./graph.ts";
import { movesIn, sampleOfInput, type Trial } from "./inputs.ts";
import { type InstanceScope, instancesOf, oneInstance, repetition } from "./instances.ts";
import { rendererBody } from "./renderers.ts";
import { legacyLiteral, modernLiteral, type Sample } from "./samples.ts";
import { settingOf, type Source, sourceOf } from "./source.ts";

export class Scope implements InstanceScope {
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
    readonly call?: { readonly parent: Scope; readonly address: string },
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
  get lineage(): Scope[] {
    return [this, ...(this.call?.parent.lineage ?? [])];
  }

  /** The same place in the original. */
  get original(): Scope {
    const { trial, graph, directory, call } = this;
    return call ? call.parent.original.child(call.address) : new Scope(trial, "before", graph, directory);
  }

  get root(): Scope {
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

  /** The result of a block, or of the local in its place: one for each instance, if it has instances. */
  rendered(address: string): string {
    const value = this.valueOf(address);
    const definition = this.module.definitions.get(address);
    const result = resultOf(address);
    if (argumentOf(definition, "count")) return this.computed(`${value}.*.${result}`);
    if (argumentOf(definition, "for_each")) return this.computed(`{ for k, v in ${value} : k => v.${result} }`);
    return definition ? this.computed(`${value}.${result}`) : value;
  }

  argument({ owner, file, node, blocks }: Written): string {
    const iterators = blocks.flatMap(iteratorOf);
    const isMoved = movesIn(this).has(owner);
    const own = (address: string) => {
      const [root = ""] = address.split(".");
      if (!isMoved || !address.startsWith("self.triggers"))
        return root === "self" || iterators.includes(root) ? sampleOfInput(this, address) : undefined;
      if (address !== `self.${triggersOf(owner)}`) throw new Unsliceable(`${owner} has no ${address}.`, true);
      return sampleOfInput(this, "self.triggers");
    };
    return this.inInstances(owner, (instance) => copy(this, { file, node }, (one) => own(one) ?? instance(one)));
  }

  /** The move stores them as an object of strings, and any other type replaces the object. JSON would not show that. */
  triggers(address: string): string {
    const source = settingOf(this.module.definitions.get(address), triggersOf(address));
    return this.inInstances(address, (instance) => {
      const value = source ? copy(this, source, instance) : "null";
      if (this.trial.isLegacy) return source ? value : '"none"';
      const stored = "tfshift_all == null ? null : { for k, v in tfshift_all : k => tostring(v) }";
      const isStored = `tfshift_all == null || tfshift_all == (${stored})`;
      const judged =
        this.side === "before"
          ? `{ value = ${stored}, is_object_of_strings = true }`
          : `{ value = tfshift_all, is_object_of_strings = ${isStored} }`;
      return `[for tfshift_all in [\n${value}\n] : ${judged}][0]`;
    });
  }

  /** A value in every instance of its block; where Terraform 0.11 takes part, in one of them. */
  private inInstances(owner: string, write: (instance: Bindings) => string): string {
    const origin = { address: owner, isNew: this.side === "after" };
    if (!this.isRepeated(owner) || this.trial.isLegacy)
      return this.graph.local(write(oneInstance(this, owner)), origin);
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
    return (this.isRepeated(address) && repetition(this, address, "count")) || "1";
  }

  isRepeated(address: string): boolean {
    // In Terraform 0.11, a call's `count` is a variable like any other.
    if (this.trial.isLegacy && address.startsWith("module.")) return false;
    const definition = this.module.definitions.get(address);
    return (argumentOf(definition, "count") ?? argumentOf(definition, "for_each")) !== undefined;
  }

  instances(address: string): string {
    return instancesOf(this, address);
  }

  once(key: string, make: () => string): string {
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
  valueOf(address: string): string {
    return this.once(address, () => {
      const definition = this.module.definitions.get(address);
      const name = address.slice(address.lastIndexOf(".") + 1);
      const local = address.startsWith("local.") ? localOf(this.module, name) : undefined;
      const old = this.trial.versions.before.module(this.directory);
      const origin = { address, isNew: local ? !old.locals.has(name) : !old.definitions.has(address) };
      if (local && isCarriedOver(this, address)) return sampleOfInput(this, address);
      if (local) return this.graph.local(copy(this, sourceOf(local)), origin);
      if (!definition && isDeclaredElsewhere(this, address)) return sampleOfInput(this, address);
      if (!definition) throw new Unsliceable(`${address} is not declared.`, true);
      const type = rendererOf(this, address);
      return type ? this.graph.data(type, rendererBody(this, definition), origin) : this.variable(definition, name);
    });
  }

  private variable(definition: Definition, name: string): string {
    const { address } = definition;
    const fallback = settingOf(definition, "default");
    const constant = (source: Source) =>
      this.isModern
        ? this.graph.local(copy(this, source), { address })
        : this.graph.variable(copy(this, source), { address });
    const passed = this.call && settingOf(this.call.parent.module.definitions.get(this.call.address), name);
    const isSecret = isDeclared("sensitive", definition) || hasTellingName(name);
    let value: string;
    // A difference prints its lines, so a secret that is written in the tree stays out of them.
    if (!this.call || (isSecret && this.isSecretIn(address)))
      value = sampleOfInput(this, address, isSecret ? undefined : constant);
    else if (passed) {
      const { parent, address: call } = this.call;
      value = this.graph.local(copy(parent, passed, oneInstance(parent, call)), { address });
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

  outputOf(call: string, name: string): string {
    return this.child(call).output(name);
  }

  output(name: string): string {
    const address = `${this.prefix}${name}`;
    return this.once(`output.${name}`, () => {
      const value = settingOf(this.module.definitions.get(`output.${name}`), "value");
      if (!value) throw new Unsliceable(`${address} is not declared.`, true);
      return this.graph.local(copy(this, value), { address });
    });
  }
}
