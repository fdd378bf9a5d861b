// A module as one chain of calls sets it up, and the values of its variables, locals, resources and outputs.
import type { Expression } from "../../hcl/syntax/ast.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import { lazy } from "../../core/lazy.ts";
import { entry } from "../../core/memo.ts";
import { isBelow } from "../constraints.ts";
import { type Caller, callerFor, defaultOf, isDeclared, isNullable, outputSource } from "../module-calls.ts";
import { type Argument, argumentOf, type Definition, localOf, type Module } from "../module.ts";
import type { Project } from "../project.ts";
import { constraintOf } from "../type-constraints.ts";
import { oldestVersion } from "../versions.ts";
import { calledView, type Program } from "../views.ts";
import { ZERO } from "./amount.ts";
import { evaluate } from "./evaluate.ts";
import { identify } from "./identity.ts";
import { choose, isNullIn } from "./operators.ts";
import { attributeValue, expand, type Expansion, outputValue, type Repetition, switched } from "./resources.ts";
import { convert } from "./types.ts";
import { enabledArgument, obstacleIn } from "./understood.ts";
import {
  FAILURE,
  Mark,
  marked,
  MAYBE_SENSITIVE,
  nullnessOf,
  type Obstacle,
  opaque,
  SENSITIVE,
  type SymbolicValue,
} from "./value.ts";

/** Where the values of the module's variables come from. */
export type Origin =
  /** Nothing in the tree. A root module is given known values, while an unseen caller may pass anything. */
  | { readonly kind: "root"; readonly given?: Given }
  | { readonly kind: "unseen" }
  | (Caller & { readonly kind: "test" })
  | (Caller & { readonly kind: "call"; readonly parent: Instance; readonly repetition: Repetition });

/** What is known of one state of a root, beyond the code. */
export interface Given {
  /** The Terragrunt unit that runs it. */
  readonly unit?: string | undefined;
  /** Undefined if it may be anything. */
  variable(name: string): SymbolicValue | "default" | undefined;
  /** An attribute of a data source, in the root or below. `unknown` is what the code alone says of it. */
  read(instance: Instance, source: Definition, of: Repetition, name: string, unknown: SymbolicValue): SymbolicValue;
}

/** What all instances of one analysis share. */
export interface Analysis {
  readonly project: Project;
  /** How many more instances may be made: modules that each call the next twice have exponentially many. */
  budget: number;
}

const NO_SYMBOLS: ReadonlyMap<string, SymbolicValue> = new Map();

const KNOWN_TEXT = /^(?:path\.(?:module|root|cwd)|(?:terraform|tofu)\.(?:workspace|env))$/;

export class Instance {
  readonly id: string;
  readonly depth: number;
  /** The instance at the start of its chain of calls. */
  readonly top: Instance;
  private readonly values = new Map<string, () => SymbolicValue>();
  private readonly calls = new Map<string, () => { expansion: Expansion; children: Instance[] } | undefined>();

  constructor(
    private readonly analysis: Analysis,
    readonly module: Module,
    readonly origin: Origin,
    /** Undefined if both read the same. `module` is the view that this one has. */
    readonly program?: Program,
  ) {
    const isCalled = origin.kind === "call";
    this.depth = isCalled ? origin.parent.depth + 1 : 0;
    this.top = isCalled ? origin.parent.top : this;
    this.id = isCalled ? identify(origin.call.name, [origin.parent.id, origin.repetition.key?.id ?? ""]) : origin.kind;
  }

  /** The value at an address such as `var.x`, `local.x`, `output.x`, `module.x` or `type.x`. */
  valueAt(address: string): SymbolicValue {
    return this.remember(address, () => this.compute(address));
  }

  /** `assumed` gives other values to some addresses. */
  evaluate(file: Document, node: Expression, symbols = NO_SYMBOLS, assumed = NO_SYMBOLS): SymbolicValue {
    const runsBelow = (version: string) => isBelow(oldestVersion(this.analysis.project, this.module), version);
    return evaluate(node, {
      file,
      id: this.id,
      symbols,
      runsBelow,
      resolve: (address) => assumed.get(address) ?? this.valueAt(address),
    });
  }

  /** What the caller writes for a variable. */
  argumentFor(name: string): Argument | undefined {
    return "passes" in this.origin ? this.origin.passes.get(name) : undefined;
  }

  /** The instances that a call makes. Undefined if its module is not in the tree, or there are too many. */
  childrenAt(address: string): readonly Instance[] | undefined {
    return this.callAt(address)?.children;
  }

  private remember(key: string, compute: () => SymbolicValue): SymbolicValue {
    return entry(this.values, key, () => lazy(compute, this.unknownAt(key)))();
  }

  private unknownAt(address: string): SymbolicValue {
    return opaque(identify(address, [this.id]), false);
  }

  private valueOf(argument: Argument | undefined, symbols = NO_SYMBOLS): SymbolicValue | undefined {
    return argument && this.evaluate(argument.file, argument.attribute.value, symbols);
  }

  private compute(address: string): SymbolicValue {
    const [kind = "", name = ""] = address.split(".");
    const unknown = this.unknownAt(address);
    if (KNOWN_TEXT.test(address)) return { ...unknown, type: "string", isKnown: true, nullness: ZERO };
    if (address === "terraform.applying") return marked(unknown, Mark.ephemeral);
    if (kind === "local") return this.valueOf(localOf(this.module, name)) ?? unknown;
    const definition = this.module.definitions.get(address);
    // Terraform rejects a second declaration, so neither is in force.
    if (!definition || definition.parts.filter(({ isOverride }) => !isOverride).length > 1) return unknown;
    const obscuredAt = this.obstacleIn(definition) ?? (kind === "var" ? this.obstacleInCall() : undefined);
    if (obscuredAt) return withDeclaredMarks({ ...unknown, marks: MAYBE_SENSITIVE, obscuredAt }, definition);
    if (kind === "var") return withDeclaredMarks(this.variableValue(definition, name), definition);
    if (kind === "output") {
      const value = this.valueOf(outputSource(this.module, name)) ?? unknown;
      return withDeclaredMarks(this.converted(value, definition), definition);
    }
    return kind === "module" ? this.callValue(definition) : this.resourceValue(definition);
  }

  private obstacleIn(definition: Definition): Obstacle | undefined {
    const { project } = this.analysis;
    return obstacleIn(definition, project.calleeOf(project.callAt(this.module, definition.address)));
  }

  private readonly obstacleInCall = lazy(() => {
    const { origin, module } = this;
    return origin.kind === "call" ? obstacleIn(origin.call.definition, module) : undefined;
  }, undefined);

  /** To the type of a variable or an output. */
  private converted(value: SymbolicValue, definition: Definition): SymbolicValue {
    return convert(value, constraintOf(definition), (node) => this.evaluate(definition.parts[0].file, node));
  }

  private variableValue(variable: Definition, name: string): SymbolicValue {
    const { origin } = this;
    const fallback = () => this.valueOf(defaultOf(this.module, variable));
    const rejectsNull = !isNullable(variable);
    const typed = (value: SymbolicValue) => this.converted(value, variable);
    const unknown = this.unknownAt(variable.address);
    const set = origin.kind === "root" ? origin.given?.variable(name) : undefined;
    if ((origin.kind === "root" || origin.kind === "unseen") && (!set || (set === "default" && !fallback()))) {
      return typed({ ...unknown, isKnown: origin.kind === "root", nullness: rejectsNull ? ZERO : undefined });
    }

    const argument = this.argumentFor(name);
    const passed =
      origin.kind === "call"
        ? origin.parent.valueOf(argument, origin.repetition.symbols)
        : argument && this.testValue(argument);
    const given = set === "default" ? undefined : (set ?? passed);
    if (!given) return typed(fallback() ?? unknown);
    const replacement = rejectsNull && nullnessOf(given).terms.size > 0 ? fallback() : undefined;
    return typed(replacement ? choose(isNullIn(given), replacement, given) : given);
  }

  /** References in a test file are to the test's own variables and runs. */
  private testValue({ file, attribute }: Argument): SymbolicValue {
    const resolve = (address: string) => this.unknownAt(`test.${address}`);
    return evaluate(attribute.value, { file, id: this.id, symbols: NO_SYMBOLS, runsBelow: () => false, resolve });
  }

  private expansionOf(definition: Definition): Expansion {
    const [count, forEach] = ["count", "for_each"].map((name) => this.valueOf(argumentOf(definition, name)));
    const expansion = expand(this.unknownAt(definition.address).id, count, forEach);
    const enabled = this.valueOf(enabledArgument(definition));
    return enabled ? switched(expansion, enabled) : expansion;
  }

  private callAt(address: string): { expansion: Expansion; children: Instance[] } | undefined {
    const { analysis } = this;
    const instantiate = () => {
      const call = analysis.project.callAt(this.module, address);
      const callee = analysis.project.calleeOf(call);
      const isRecursive = this.depth > analysis.project.directories.size;
      if (!call || !callee || isRecursive || analysis.budget < 0) return undefined;
      const expansion = this.expansionOf(call.definition);
      analysis.budget -= expansion.repetitions.length;
      const view = calledView(callee, this.program);
      const children = expansion.repetitions.map(
        (repetition) => new Instance(analysis, view, { ...callerFor(call), parent: this, repetition }, this.program),
      );
      return { expansion, children };
    };
    return entry(this.calls, address, () => lazy(instantiate, undefined))();
  }

  private callValue(definition: Definition): SymbolicValue {
    const call = this.callAt(definition.address);
    if (!call)
      return this.instancesValue(definition, (owner, name) =>
        opaque(identify("at", [owner, name]), false, "any", MAYBE_SENSITIVE),
      );
    const outputsOf = (child: Instance) =>
      withMembers(child.id, (name) =>
        child.module.definitions.has(`output.${name}`) || child.module.broken.length > 0
          ? child.valueAt(`output.${name}`)
          : FAILURE,
      );
    return call.expansion.assemble(call.children.map(outputsOf));
  }

  private resourceValue(resource: Definition): SymbolicValue {
    const instances = this.instancesValue(resource, (owner, name, repetition) =>
      this.remember(`${owner}.${name}`, () => {
        const configured = (argument: string) => this.valueOf(argumentOf(resource, argument), repetition.symbols);
        const value = attributeValue(owner, resource, name, configured(name));
        const { origin } = this.top;
        if (origin.kind === "root" && origin.given && resource.address.startsWith("data."))
          return origin.given.read(this, resource, repetition, name, value);
        const isEcho = name === "output" && resource.address.startsWith("terraform_data.");
        return isEcho ? outputValue(value, configured("input")) : value;
      }),
    );
    return instances.member || instances.type === "null" || resource.address.startsWith("data.")
      ? instances
      : marked(instances, Mark.followsInstances);
  }

  private instancesValue(
    block: Definition,
    member: (owner: string, name: string, of: Repetition) => SymbolicValue,
  ): SymbolicValue {
    const expansion = this.expansionOf(block);
    const instances = expansion.repetitions.map((repetition) => {
      const owner = identify(block.address, [this.id, repetition.key?.id ?? ""]);
      return withMembers(owner, (name) => member(owner, name, repetition));
    });
    return expansion.assemble(instances);
  }
}

function withMembers(id: string, member: (name: string) => SymbolicValue): SymbolicValue {
  return { ...opaque(id, false, "map"), nullness: ZERO, member };
}

function withDeclaredMarks(value: SymbolicValue, definition: Definition): SymbolicValue {
  const sensitive = isDeclared("sensitive", definition) ? SENSITIVE : 0;
  return marked(value, sensitive | (isDeclared("ephemeral", definition) ? Mark.ephemeral : 0));
}
