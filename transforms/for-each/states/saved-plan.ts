// What `terraform show -json PLAN` says of one state. It holds secrets, so no message quotes a value of it.
import { UsageError } from "../../../lib/core/errors.ts";
import { childOf, entriesOf, isObject, itemsOf, member, parseJson, stringIn } from "../../../lib/core/json.ts";
import { groupBy } from "../../../lib/core/memo.ts";
import type { SourceFile } from "../../../lib/core/source.ts";
import { isBelow } from "../../../lib/terraform/constraints.ts";
import { omittedAddresses, priorResources, whyNotAPlan, whyNotJson } from "../../../lib/terraform/plans/format.ts";
import {
  constant,
  isExact,
  listFrom,
  mapFrom,
  marked,
  NULL,
  opaque,
  SENSITIVE,
  type SymbolicValue,
} from "../../../lib/terraform/symbolic/value.ts";
import type { Program } from "../../../lib/terraform/views.ts";

export interface PlannedInstance {
  readonly address: string;
  readonly index: unknown;
  /** Null if it is to be created. */
  readonly before: unknown;
  /** Null if it is to be destroyed. */
  readonly after: unknown;
}

const CALL = /module\.[^.[]+(?:\[(?:"(?:[^"\\]|\\.)*"|\d+)\])?/g;

export class SavedPlan {
  readonly path: string;
  readonly program: Program;
  /** By the address of their resource, with the keys of the calls above it. */
  readonly instances: ReadonlyMap<string, readonly PlannedInstance[]>;
  /** The module instances that hold a resource, by their address without keys. Each is a list of its calls. */
  readonly modules: ReadonlyMap<string, readonly (readonly string[])[]>;
  /** The resource instances and module instances in the state. */
  readonly existing = new Set<string>();
  private readonly json: unknown;
  private readonly prior: ReadonlyMap<unknown, unknown>;

  constructor({ path, text }: SourceFile) {
    this.path = path;
    this.reject(whyNotJson(text));
    const json = (this.json = parseJson(text, path));
    this.reject(whyNotAPlan(json));
    if (!isObject(this.configurationOf([])))
      this.reject("This plan lacks its configuration. Pass the whole output of `terraform show -json`.");
    if (member(json, "complete") === false || omittedAddresses(json).length > 0)
      this.reject("This plan leaves out resources, as one made with -target does. Save a plan of everything.");
    // Terraform has said whether a plan is complete since 1.8.
    const isTofu =
      member(json, "complete") === undefined && !isBelow(stringIn(json, "terraform_version") ?? "0", "1.8");
    this.program = isTofu || text.includes("registry.opentofu.org/") ? "OpenTofu" : "Terraform";
    this.prior = new Map(priorResources(json).map((resource) => [member(resource, "address"), resource]));

    const changes = itemsOf(member(json, "resource_changes")).filter((one) => member(one, "deposed") === undefined);
    const planned = changes.map((change) => {
      const module = stringIn(change, "module_address");
      const name = `${member(change, "mode") === "data" ? "data." : ""}${stringIn(change, "type")}.${stringIn(change, "name")}`;
      const [before, after] = ["before", "after"].map((side) => member(change, "change", side) ?? null);
      const address = stringIn(change, "address") ?? "";
      const calls = module?.match(CALL) ?? [];
      const paths = calls.map((_, at) => calls.slice(0, at + 1));
      if (before !== null)
        for (const one of [address, ...paths.map((steps) => steps.join("."))]) this.existing.add(one);
      return {
        resource: module ? `${module}.${name}` : name,
        paths,
        address,
        index: member(change, "index"),
        before,
        after,
      };
    });
    this.instances = groupBy(planned, ({ resource }) => resource);
    const kept = planned.filter(({ after }) => after !== null).flatMap(({ paths }) => paths);
    const distinct = new Map(kept.map((steps) => [steps.join("."), steps]));
    this.modules = groupBy(distinct.values(), (steps) => steps.map((step) => step.replace(/\[[^]*/, "")).join("."));
  }

  reject(cause: string | undefined): void {
    if (cause !== undefined) throw new UsageError(`${this.path}: ${cause}`);
  }

  variable(name: string): SymbolicValue | undefined {
    const variable = member(this.json, "variables", name);
    return variable === undefined ? undefined : valueFrom(member(variable, "value"));
  }

  /** Of a data source that the plan has read. */
  attribute(address: string, name: string): SymbolicValue | undefined {
    const source = this.prior.get(address);
    const value = member(source, "values", name);
    return value === undefined ? undefined : valueFrom(value, member(source, "sensitive_values", name));
  }

  /** The module at the end of some calls, given by name. */
  configurationOf(calls: readonly string[]): unknown {
    const root = member(this.json, "configuration", "root_module");
    return calls.reduce((module, name) => member(module, "module_calls", name, "module"), root);
  }
}

/** `sensitive` is the tree that Terraform lays over a value, in which `true` covers all below. */
function valueFrom(json: unknown, sensitive?: unknown): SymbolicValue {
  if (typeof json === "number" && !isExact(json)) return opaque(`number(${json})`, true, "number");
  const part = (value: unknown, key: string | number) => valueFrom(value, childOf(sensitive, key));
  const isScalar = typeof json === "string" || typeof json === "number" || typeof json === "boolean";
  const whole = Array.isArray(json)
    ? listFrom(json.map(part))
    : isObject(json)
      ? mapFrom(entriesOf(json).map(([key, value]) => [key.normalize(), part(value, key)]))
      : NULL;
  return marked(isScalar ? constant(json) : whole, sensitive === true ? SENSITIVE : 0);
}
