// The parts of `terraform show -json PLAN` that are compared.
import fs from "node:fs";
import { UsageError } from "../../core/errors.ts";
import { JSON_STRING } from "../state/edit.ts";
import { decodeOutput, entriesOf, itemsOf, member, parseJson, stringIn } from "../../core/json.ts";
import {
  lastingChanges,
  omittedAddresses,
  priorResources,
  unknownKinds,
  whyNotAPlan,
  whyNotJson,
} from "../../terraform/plans/format.ts";
import { type Configured, configuredIn } from "./planning/configuration.ts";
import { isManagedTemplate } from "./retired.ts";
import { secretsOf } from "./secrets.ts";
import { orUsageError } from "../files.ts";

/** A value with the two trees that Terraform lays over it, in which `true` covers all below. */
export interface MarkedValue {
  readonly value: unknown;
  readonly unknown: unknown;
  readonly sensitive: unknown;
}

/** An instance of a data source or of a template resource, as far as the plan knows it. */
export interface Reading extends MarkedValue {
  readonly address: string;
}

/** What a plan does with one resource instance, deposed object, output or action. A `value` is compared by itself. */
export interface Change {
  readonly kind: "resource" | "data" | "output" | "action" | "value";
  readonly address: string;
  readonly movedFrom?: string;
  /** In words: `no change`, `update`, `replace`, `import and update` and so on. */
  readonly action: string;
  readonly prior: MarkedValue;
  readonly planned: MarkedValue;
  /** Of an output, as JSON text. */
  readonly type?: string;
  /** The arguments and blocks that the code sets, if the plan tells. */
  readonly configured?: ReadonlySet<string>;
}

export interface Plan {
  readonly changes: readonly Change[];
  readonly readings: readonly Reading[];
  /** Whether all that it plans is new. */
  readonly isStateless: boolean;
  /** Whether it was made with `-target` or the like. */
  readonly isPartial: boolean;
  readonly unknownKinds: readonly string[];
  /** What provisioners refer to, by the path of its module: a data source's address, or `local` for any local. */
  readonly provisioned: ReadonlySet<string>;
  /** The code of each block, by its address without keys. Empty if the plan does not tell. */
  readonly configured: ReadonlyMap<string, Configured>;
  /** The value of `plantimestamp()`. */
  readonly timestamp: string | undefined;
  /** The objects that were changed outside Terraform since the state was written. */
  readonly refreshed: ReadonlySet<string | undefined>;
  /** The objects in the state that the plan says nothing of. */
  readonly omitted: readonly string[];
  readonly secrets: readonly string[];
  readonly usesTemplateProvider: boolean;
}

export const NO_CHANGE = "no change";

const ACTION_WORDS = new Map([
  ["no-op", NO_CHANGE],
  ["delete", "destroy"],
  ["delete,create", "replace"],
  ["create,delete", "replace, creating first"],
]);

const DATA_ADDRESS = /^(?:module\.[^.]+\.)*data\.[^.]+\.[^.]+$/;

/** Terraform's numbers are exact, and those that a double would round are kept as text. */
const LONG_NUMBER = /-?\d(?:[\d.]{15,}(?:[eE][+-]?\d+)?|[\d.]*[eE][+-]?\d{3,})/;
const STRING_OR_LONG_NUMBER = new RegExp(`${JSON_STRING.source}|${LONG_NUMBER.source}`, "g");
/** Digits in an id, which most plans have, seldom stand where a value starts. */
const MAYBE_LONG_NUMBER = new RegExp(`[:,[]\\s*${LONG_NUMBER.source}`);

export function readPlanFile(file: string): Plan {
  const text = orUsageError(`${file}: The plan cannot be read`, () => decodeOutput(fs.readFileSync(file)));
  return parsePlan(text, file);
}

/** `name` stands for the text in errors. */
export function parsePlan(text: string, name: string): Plan {
  const json = planJson(text, name);
  const configured = configuredIn(json);
  const resources = lastingChanges(json).map((resource) => resourceChange(resource, configured));
  const outputs = entriesOf(member(json, "output_changes")).map(([output, change]) =>
    outputChange(output, change, json),
  );
  const providers = entriesOf(member(json, "configuration", "provider_config"));
  const lasting = [...resources, ...outputs].filter(({ kind }) => kind !== "data");
  const omitted = omittedAddresses(json);
  return {
    changes: [...resources, ...outputs, ...actionChanges(json)],
    readings: readingsIn(json, resources),
    isStateless: lasting.length > 0 && lasting.every(isNew),
    isPartial: omitted.length > 0 || member(json, "complete") === false,
    unknownKinds: unknownKinds(json),
    provisioned: new Set([...configured.values()].flatMap(({ provisioned }) => provisioned)),
    configured,
    timestamp: stringIn(json, "timestamp"),
    refreshed: new Set(itemsOf(member(json, "resource_drift")).map((resource) => stringIn(resource, "address"))),
    omitted,
    secrets: secretsOf(json),
    usesTemplateProvider: providers.some(([, provider]) =>
      /(?:^|\/)template$/.test(stringIn(provider, "full_name") ?? stringIn(provider, "name") ?? ""),
    ),
  };
}

function planJson(text: string, name: string): unknown {
  let json: unknown;
  const problem = whyNotJson(text) ?? whyNotAPlan((json = parseJson(text, name)));
  if (problem !== undefined) throw new UsageError(`${name}: ${problem}`);
  if (!MAYBE_LONG_NUMBER.test(text)) return json;
  return JSON.parse(text.replace(STRING_OR_LONG_NUMBER, (token) => (token.startsWith('"') ? token : `"${token}"`)));
}

export function withoutInstanceKeys(address: string): string {
  return address.replace(JSON_STRING, "").replace(/\[\d*\]/g, "");
}

export function isNew({ action, movedFrom }: Change): boolean {
  return movedFrom === undefined && /^(?:create|import)/.test(action);
}

/** One that was read while planning is only in the prior state, and one that waits for the apply has a change. */
function readingsIn(plan: unknown, changes: readonly Change[]): Reading[] {
  const read = priorResources(plan)
    .filter((resource) => member(resource, "mode") === "data")
    .map((resource) => ({
      address: stringIn(resource, "address") ?? "",
      value: member(resource, "values"),
      unknown: false,
      sensitive: member(resource, "sensitive_values"),
    }));
  const readings = new Map<string, Reading>(read.map((reading) => [reading.address, reading]));
  for (const { kind, address, action, planned } of changes) {
    if (kind === "data" && action === "destroy") readings.delete(address);
    else if (kind === "data" || (isManagedTemplate(address) && !/destroy|forget/.test(action)))
      readings.set(address, { address, ...planned });
  }
  return [...readings.values()];
}

/** An action may be invoked several times, so its trigger is part of the address. */
function actionChanges(plan: unknown): Change[] {
  return itemsOf(member(plan, "action_invocations")).map((invocation) => {
    const [resource, event] = ["triggering_resource_address", "action_trigger_event"].map((key) =>
      stringIn(invocation, "lifecycle_action_trigger", key),
    );
    const [value, unknown, sensitive] = ["values", "unknown", "sensitive"].map((part) =>
      member(invocation, `config_${part}`),
    );
    return {
      kind: "action",
      address: `${stringIn(invocation, "address")}${resource === undefined ? "" : ` (${event} of ${resource})`}`,
      action: "invoke",
      prior: { value: undefined, unknown: false, sensitive: false },
      planned: { value, unknown, sensitive },
    };
  });
}

function resourceChange(resource: unknown, configured: ReadonlyMap<string, Configured>): Change {
  const [address = "", previous, deposed] = ["address", "previous_address", "deposed"].map((key) =>
    stringIn(resource, key),
  );
  const suffix = deposed === undefined ? "" : ` (deposed ${deposed})`;
  return {
    kind: DATA_ADDRESS.test(withoutInstanceKeys(address)) ? "data" : "resource",
    address: address + suffix,
    movedFrom: previous === undefined || previous === address ? undefined : previous + suffix,
    configured: configured.get(withoutInstanceKeys(address))?.names,
    ...commonParts(member(resource, "change")),
  };
}

function outputChange(name: string, change: unknown, plan: unknown): Change {
  const parts = commonParts(change);
  const planned = member(plan, "planned_values", "outputs", name);
  const type = member(planned, "type");
  const sensitive = member(planned, "sensitive") === true || parts.planned.sensitive;
  return {
    ...parts,
    planned: { ...parts.planned, sensitive },
    kind: "output",
    address: `output.${name}`,
    type: type === undefined ? undefined : JSON.stringify(type),
  };
}

function commonParts(change: unknown): Pick<Change, "action" | "prior" | "planned"> {
  const actions = itemsOf(member(change, "actions")).join();
  const action = ACTION_WORDS.get(actions) ?? actions;
  const imported = action === NO_CHANGE ? "import" : `import and ${action}`;
  const side = (name: string): MarkedValue => ({
    value: member(change, name),
    unknown: member(change, `${name}_unknown`),
    sensitive: member(change, `${name}_sensitive`),
  });
  return { action: member(change, "importing") ? imported : action, prior: side("before"), planned: side("after") };
}
