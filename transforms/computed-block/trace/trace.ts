import type { GoModule } from "../../../lib/go/module.ts";
import { signatureOf, topLevelOf } from "../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { bareType } from "../../../lib/go/types.ts";
import { entry } from "../../../lib/core/memo.ts";
import { Variables } from "./variables.ts";
import { NOTHING, Origin, pointerTo, type OriginKind, type Place, type TracedValue } from "./values.ts";

/** A call that reads the plan, or a part of it, into a variable. */
export interface PlanLoad {
  readonly call: GoNode;
  /** Empty for `Get`. */
  readonly path: readonly string[];
  readonly type: GoNode | undefined;
}

/** A `GetAttribute` on the plan whose path is worked out at run time. */
export interface UnplacedLoad extends Omit<PlanLoad, "path"> {
  /** The last name in the path, if that is known. */
  readonly name: string | undefined;
}

/** A part of the plan that is given to code which is not followed. */
export interface PlanRead {
  readonly call: GoNode;
  readonly path: readonly string[];
  readonly value: TracedValue;
}

/** A function as a value. */
export interface Closure {
  readonly fn: GoNode;
  readonly receiver: TracedValue;
  /** The variables round a function literal that it uses. */
  readonly captured: ReadonlyMap<GoNode, Place>;
}

/** A call that changes the plan. */
export interface PlanWrite {
  readonly call: GoNode;
  readonly path: readonly string[];
  readonly value: TracedValue;
}

export interface Loop {
  readonly node: GoNode;
  readonly index: GoNode | undefined;
  /** The slices whose every element the loop visits. */
  readonly swept: Place[];
}

/** `success` is true or a nil error. */
export type ReturnStatus = "success" | "failure";

interface Fork {
  /** No variable that was last written before this time has one of the values. */
  readonly time: number;
  /** What each value that depends on a function's status is after either. */
  readonly values: ReadonlyMap<TracedValue, Readonly<Record<ReturnStatus, TracedValue>>>;
}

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
  /** The running functions whose caller throws their diagnostics away. */
  readonly unchecked = new Set<GoNode>();
  readonly closures = new Map<Origin, Closure>();
  /** By the origin of a value from other code: the pointers and closures that it was given and may still have. */
  readonly retained = new Map<Origin, readonly TracedValue[]>();
  /** What goroutines, and code that finds a pointer in a package's variable, may do from now on. */
  readonly background = new Map<GoNode, () => void>();
  statementsLeft = MAX_STATEMENTS;

  /** The response when the method returns without an error. */
  saved: TracedValue = NOTHING;
  /** What each `Set` call is given. */
  readonly saves = new Map<GoNode, TracedValue>();
  readonly planLoads: PlanLoad[] = [];
  readonly unplacedLoads: UnplacedLoad[] = [];
  /** The `ElementsAs` and `As` calls on planned values. */
  readonly planUnpacks: PlanLoad[] = [];
  readonly planWrites: PlanWrite[] = [];
  /** The path of each `GetAttribute` and `SetAttribute` call. */
  readonly attributeCalls = new Map<GoNode, readonly string[]>();
  readonly planReads: PlanRead[] = [];
  /** The values whose being nil the code can notice. */
  readonly observed = new Set<Origin>();
  /** By each value that is tested for nil or null: the paths, joined, in the state or the plan that it may come from. */
  readonly nilTests = new Map<GoNode, Set<string>>();
  /** The slices that the code appends to. */
  readonly extended = new Set<Origin>();
  /** What the value of a call or of an operation is worked out from. */
  readonly inputs = new Map<GoNode, readonly TracedValue[]>();
  readonly entered = new Set<GoNode>();
  /** Where the plan, or the request or response round it, goes to code that cannot be followed. */
  readonly escapes = new Map<GoNode, "plan" | "request">();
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
    return topLevelOf(this.method).field("name")?.text ?? "";
  }

  value(kind: OriginKind, node: GoNode, type?: GoNode, path: readonly string[] = []): TracedValue {
    const values = entry(this.#values, [kind, ...path].join(), () => new Map<GoNode, TracedValue>());
    return entry(values, node, () => ({ ...NOTHING, origins: [new Origin(kind, node, type, path)] }));
  }

  /** A new slice, which shares no elements with those that the same code has made before. */
  slice(node: GoNode): TracedValue {
    return { ...NOTHING, origins: [new Origin("made", node)] };
  }

  /** Counts a statement. Tells whether the trace can still afford it. */
  spend(): boolean {
    if (this.variables?.isExhausted) this.statementsLeft = 0;
    return this.statementsLeft-- > 0;
  }

  /** Ends the trace at code that it does not understand. Nothing is known of the method then. */
  giveUp(cause: GoNode): void {
    this.statementsLeft = 0;
    this.escapes.set(cause, "plan");
  }

  /** Runs code that may just as well not run. */
  maybe(run: () => unknown): void {
    const without = this.variables?.copy();
    run();
    this.variables = Variables.merge([without, this.variables]);
  }

  /** Lets the background run, at a point where the method may wait for it or call it. */
  runBackground(): void {
    const tasks = [...this.background];
    this.background.clear();
    for (const [, task] of tasks) this.maybe(task);
    for (const [node, task] of tasks) this.background.set(node, task);
  }

  closure(closure: Closure): TracedValue {
    const origin = new Origin("function", closure.fn);
    this.closures.set(origin, closure);
    return { ...NOTHING, origins: [origin] };
  }

  /** Runs a closure among the variables that it was made with. */
  invokeClosure({ fn, receiver, captured }: Closure, args: readonly TracedValue[]): TracedValue[] {
    const current = [...captured].map(([name, place]) => [name, this.declared.get(name) ?? place] as const);
    for (const [name, place] of captured) this.declared.set(name, place);
    const results = this.invoke(fn, receiver, args);
    for (const [name, place] of current) this.declared.set(name, place);
    return results;
  }

  /** A Go map is a reference, so its value is a pointer to its entries. */
  reference(value: TracedValue, node: GoNode): TracedValue {
    return pointerTo(this.variables ? [this.variables.allocate(value, node)] : []);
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
    for (const place of places) this.variables?.write([{ ...place, weak: true }], this.value("opaque", cause));
  }
}
