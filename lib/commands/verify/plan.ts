// The parts of `terraform show -json PLAN` that are compared.
import fs from "node:fs";
import { UsageError } from "../../core/errors.ts";
import { JSON_STRING } from "../state/edit.ts";
import { decodeOutput, entriesOf, itemsOf, member, parseJson, stringIn } from "../../core/json.ts";
import { omittedAddresses, whyNotAPlan, whyNotJson } from "../../terraform/plans/format.ts";
import { secretsOf } from "./secrets.ts";
import { orUsageError } from "../files.ts";

/** A value with the two trees that Terraform lays over it, in which `true` covers all below. */
export interface MarkedValue {
  readonly value: unknown;
  readonly unknown: unknown;
  readonly sensitive: unknown;
}

/** What a plan does with one resource instance, deposed object or output. */
export interface Change {
  readonly kind: "resource" | "data" | "output";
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
const STRING_OR_LONG_NUMBER = new RegExp(`${JSON_STRING.source}|-?\\d[\\d.]{15,}(?:[eE][+-]?\\d+)?`, "g");

export function readPlanFile(file: string): Plan {
  const text = orUsageError(`${file}: The plan cannot be read`, () => decodeOutput(fs.readFileSync(file)));
  return parsePlan(text, file);
}

/** `name` stands for the text in errors. */
export function parsePlan(text: string, name: string): Plan {
  const problem = whyNotJson(text) ?? whyNotAPlan(parseJson(text, name));
  if (problem !== undefined) throw new UsageError(`${name}: ${problem}`);
  const json: unknown = JSON.parse(
    text.replace(STRING_OR_LONG_NUMBER, (token) => (token.startsWith('"') ? token : `"${token}"`)),
  );
  const resources = itemsOf(member(json, "resource_changes")).map((resource) => resourceChange(resource, json));
  const outputs = entriesOf(member(json, "output_changes")).map(([output, change]) =>
    outputChange(output, change, json),
  );
  const providers = entriesOf(member(json, "configuration", "provider_config"));
  return {
    changes: [...resources, ...outputs],
    timestamp: stringIn(json, "timestamp"),
    refreshed: new Set(itemsOf(member(json, "resource_drift")).map((resource) => stringIn(resource, "address"))),
    omitted: omittedAddresses(json),
    secrets: secretsOf(json),
    usesTemplateProvider: providers.some(([, provider]) =>
      /(?:^|\/)template$/.test(stringIn(provider, "full_name") ?? stringIn(provider, "name") ?? ""),
    ),
  };
}

export function withoutInstanceKeys(address: string): string {
  return address.replace(JSON_STRING, "").replace(/\[\d*\]/g, "");
}

function resourceChange(resource: unknown, plan: unknown): Change {
  const [address = "", previous, deposed] = ["address", "previous_address", "deposed"].map((key) =>
    stringIn(resource, key),
  );
  const suffix = deposed === undefined ? "" : ` (deposed ${deposed})`;
  return {
    ...commonParts(member(resource, "change")),
    kind: DATA_ADDRESS.test(withoutInstanceKeys(address)) ? "data" : "resource",
    address: address + suffix,
    movedFrom: previous === undefined || previous === address ? undefined : previous + suffix,
    configured: configuredIn(member(plan, "configuration", "root_module"), withoutInstanceKeys(address)),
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

function configuredIn(module: unknown, address: string): Set<string> | undefined {
  const [, call, rest] = /^module\.([^.]+)\.(.*)$/.exec(address) ?? [];
  if (call !== undefined && rest !== undefined)
    return configuredIn(member(module, "module_calls", call, "module"), rest);
  const resource = itemsOf(member(module, "resources")).find((item) => member(item, "address") === address);
  return resource === undefined ? undefined : new Set(entriesOf(member(resource, "expressions")).map(([name]) => name));
}
