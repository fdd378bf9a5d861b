// Runs Create, Read, Update or Open on abstract values, through every branch and into the module's own functions,
// to learn what it saves on the paths that do not end in an error. A trace is the same for every block of a schema.
import type { GoModule } from "../../../lib/go/module.ts";
import { signatureOf } from "../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { bareType, methodOf } from "../../../lib/go/types.ts";
import { entry, mapPer } from "../../../lib/core/memo.ts";
import { Memory } from "./variables.ts";
import type { Fork } from "./returns.ts";
import { invoke } from "./statements.ts";
import { NOTHING, Origin, valueFrom, type OriginKind, type Place, type Value } from "./values.ts";

/** A call that reads the plan, or a part of it, into a variable. */
export interface PlanLoad {
  readonly call: GoNode;
  /** Empty for `Get`. */
  readonly path: readonly string[];
  readonly type: GoNode | undefined;
}

/** A call that changes the plan. */
export interface PlanWrite {
  readonly call: GoNode;
  readonly path: readonly string[];
  readonly value: Value;
}

export interface Loop {
  readonly index: GoNode | undefined;
  /** The slices whose every element the loop visits. */
  readonly swept: Place[];
}

const MAX_STATEMENTS = 100_000;

export class Trace {
  readonly module: GoModule;
  readonly method: GoNode;
  readonly response: Place;
  /** Undefined in code that cannot be reached. */
  memory: Memory | undefined;
  readonly variables = new Map<GoNode, Place>();
  /** By type parameter, in the latest call of its function. */
  readonly typeArguments = new Map<GoNode, GoNode | undefined>();
  readonly loops: Loop[] = [];
  /** The functions that are running, outermost first. */
  readonly stack: GoNode[] = [];
  /** The sum of the depths of the calls that are running. */
  nesting = 0;
  /** The first result of each call when it last ran. */
  readonly answers = new Map<GoNode, Value>();
  /** By the error or the boolean that a function has returned. */
  readonly forks = new Map<Value, Fork>();
  statementsLeft = MAX_STATEMENTS;

  /** The response when the method returns without an error. */
  saved: Value = NOTHING;
  /** What each `Set` call is given. */
  readonly saves = new Map<GoNode, Value>();
  readonly planLoads: PlanLoad[] = [];
  /** The `ElementsAs` and `As` calls on planned values. */
  readonly planUnpacks: PlanLoad[] = [];
  readonly planWrites: PlanWrite[] = [];
  /** The path of each `GetAttribute` and `SetAttribute` call. */
  readonly attributeCalls = new Map<GoNode, readonly string[]>();
  /** The planned values that the code looks into, and where. */
  readonly planReads = new Map<Origin, GoNode>();
  /** The values whose being nil the code can notice. */
  readonly observed = new Set<Origin>();
  /** The slices that the code appends to. */
  readonly extended = new Set<Origin>();
  /** What the value of a call or of an operation is worked out from. */
  readonly inputs = new Map<GoNode, readonly Value[]>();
  readonly entered = new Set<GoNode>();
  /** Where the request goes to code that cannot be followed. */
  escape: GoNode | undefined;
  readonly #values = new Map<string, Map<GoNode, Value>>();

  constructor(module: GoModule, method: GoNode) {
    this.module = module;
    this.method = method;
    this.memory = new Memory(module);
    const startsFromState = /resource\.(Update|Read)Request/.test(this.#requestType());
    this.response = this.memory.allocate(this.value(startsFromState ? "state" : "blank", method));
  }

  get name(): string {
    return this.method.field("name")?.text ?? "";
  }

  #requestType(): string {
    const name = this.module.qualifiedName(signatureOf(this.method, "parameters")[1]?.type);
    return `${name?.package}.${name?.name}`;
  }

  value(kind: OriginKind, node: GoNode, type?: GoNode, path: readonly string[] = []): Value {
    const key = path.length === 0 ? kind : [kind, ...path].join();
    const values = entry(this.#values, key, () => new Map<GoNode, Value>());
    return entry(values, node, () => valueFrom([new Origin(kind, node, type, path)]));
  }

  /** An unknown value that is worked out from others. */
  derive(node: GoNode, inputs: readonly Value[]): Value {
    this.inputs.set(node, inputs);
    return this.value("opaque", node);
  }

  /** The type that a type parameter stands for just now, if that is known. Any other type is its own answer. */
  concrete(type: GoNode | undefined): GoNode | undefined {
    const declaration = type && this.module.resolve(bareType(type));
    return (declaration && this.typeArguments.get(declaration)) ?? type;
  }

  declare(name: GoNode, value: Value): void {
    if (this.memory) this.variables.set(name, this.memory.allocate(value, name));
  }
}

const traces = mapPer<GoModule, GoNode, Trace>();

/** The traces of a type's methods, by name. */
export function tracesOf(module: GoModule, owner: GoNode | undefined, ...names: string[]): (Trace | undefined)[] {
  return names.map((name) => methodOf(module, owner, name)).map((method) => method && traceOf(module, method));
}

function traceOf(module: GoModule, method: GoNode): Trace {
  return entry(traces(module), method, () => {
    const trace = new Trace(module, method);
    const handle = (name: string) => trace.value("handle", method, undefined, [name]);
    invoke(trace, method, trace.value("opaque", method), [NOTHING, handle("request"), handle("response")]);
    trace.saved =
      trace.statementsLeft > 0 ? (trace.memory?.read(trace.response) ?? NOTHING) : trace.value("opaque", method);
    return trace;
  });
}
