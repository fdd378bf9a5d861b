import type { GoModule } from "../../../lib/go/module.ts";
import { signatureOf } from "../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { bareType } from "../../../lib/go/types.ts";
import { entry } from "../../../lib/core/memo.ts";
import { Variables } from "./variables.ts";
import { NOTHING, Origin, type OriginKind, type Place, type TracedValue } from "./values.ts";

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
  readonly value: TracedValue;
}

export interface Loop {
  readonly index: GoNode | undefined;
  /** The slices whose every element the loop visits. */
  readonly swept: Place[];
}

/** `success` is true or a nil error. */
export type ReturnStatus = "success" | "failure";

/** What each value that depends on a function's status is after either. */
type Fork = ReadonlyMap<TracedValue, Readonly<Record<ReturnStatus, TracedValue>>>;

const MAX_STATEMENTS = 100_000;

/** The run of one method: first its state while it runs, then what it is found to do. */
export class Trace {
  readonly response: Place;
  /** Undefined in code that cannot be reached. */
  variables: Variables | undefined;
  readonly declared = new Map<GoNode, Place>();
  /** By type parameter, in the latest call of its function. */
  readonly typeArguments = new Map<GoNode, GoNode | undefined>();
  readonly loops: Loop[] = [];
  /** The functions that are running, outermost first. */
  readonly stack: GoNode[] = [];
  /** The sum of the depths of the calls that are running. */
  nesting = 0;
  /** The first result of each call when it last ran. */
  readonly answers = new Map<GoNode, TracedValue>();
  /** By the error or the boolean that a function has returned. */
  readonly forks = new Map<TracedValue, Fork>();
  statementsLeft = MAX_STATEMENTS;

  /** The response when the method returns without an error. */
  saved: TracedValue = NOTHING;
  /** What each `Set` call is given. */
  readonly saves = new Map<GoNode, TracedValue>();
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
  readonly inputs = new Map<GoNode, readonly TracedValue[]>();
  readonly entered = new Set<GoNode>();
  /** Where the request goes to code that cannot be followed. */
  escape: GoNode | undefined;
  readonly #values = new Map<string, Map<GoNode, TracedValue>>();

  constructor(
    readonly module: GoModule,
    readonly method: GoNode,
    /** Runs a function and gives its results. This is how a call, which is an expression, gets back to statements. */
    readonly invoke: (fn: GoNode, receiver: TracedValue, args: readonly TracedValue[]) => TracedValue[],
  ) {
    this.variables = new Variables(module);
    const request = module.qualifiedName(signatureOf(method, "parameters")[1]?.type);
    const startsFromState = /resource\.(Update|Read)Request/.test(`${request?.package}.${request?.name}`);
    this.response = this.variables.allocate(this.value(startsFromState ? "state" : "blank", method));
  }

  get name(): string {
    return this.method.field("name")?.text ?? "";
  }

  value(kind: OriginKind, node: GoNode, type?: GoNode, path: readonly string[] = []): TracedValue {
    const values = entry(this.#values, [kind, ...path].join(), () => new Map<GoNode, TracedValue>());
    return entry(values, node, () => ({ ...NOTHING, origins: [new Origin(kind, node, type, path)] }));
  }

  /** An unknown value that is worked out from others. */
  derive(node: GoNode, inputs: readonly TracedValue[]): TracedValue {
    this.inputs.set(node, inputs);
    return this.value("opaque", node);
  }

  /** The type that a type parameter stands for just now, if that is known. Any other type is its own answer. */
  concrete(type: GoNode | undefined): GoNode | undefined {
    const declaration = type && this.module.resolve(bareType(type));
    return (declaration && this.typeArguments.get(declaration)) ?? type;
  }

  declare(name: GoNode, value: TracedValue): void {
    if (this.variables) this.declared.set(name, this.variables.allocate(value, name));
  }

  /** Records that code which cannot be followed may have written to some places. */
  markOpaque(places: readonly Place[], cause: GoNode): void {
    const all = [...places, ...(this.variables?.readAll(places).targets ?? [])];
    for (const place of all) this.variables?.write([{ ...place, weak: true }], this.value("opaque", cause));
  }
}
