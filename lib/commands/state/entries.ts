// What a state holds of the template provider, from `terraform state pull` or `terraform state list`.
import { stripVTControlCharacters } from "node:util";
import { UsageError } from "../../core/errors.ts";
import { quote } from "../../hcl/edit/layout.ts";
import { childrenOf, entriesOf, itemsOf, member, parseJson, stringIn } from "../../core/json.ts";

export interface TemplateEntries {
  /** Instance addresses, as `terraform state rm` takes them. */
  readonly data: readonly string[];
  /** The managed objects that a `removed` block forgets, and the others. */
  readonly removed: readonly string[];
  readonly managed: readonly string[];
  /** Whether it also lists a resource or a data source of the null provider. */
  readonly hasNullObjects: boolean;
  /** Whether the state says that OpenTofu wrote it. A list does not tell. */
  readonly isOpenTofu: boolean;
  /** The other providers that it names as 0.12 did, without a source. Undefined for a list. */
  readonly legacyProviders?: readonly string[];
}

const TEMPLATE_TYPES = new Set(["template_file", "template_cloudinit_config", "template_dir"]);

const NAME = String.raw`[\p{ID_Continue}-]+`;
const KEY = String.raw`(?:\[(?:\d+|"(?:[^"\\\p{Cc}]|\\\P{Cc})*")\])?`;
const ADDRESS = new RegExp(
  String.raw`^(?:module\.${NAME}${KEY}\.)*(?<data>data\.)?(?<type>${NAME})\.${NAME}${KEY}$`,
  "u",
);

const EXPECTED = "Pipe in the output of `terraform state pull` or `terraform state list`.";

export function isTemplateType(type: string | undefined): boolean {
  return TEMPLATE_TYPES.has(type ?? "");
}

/** Whether an instance is of a resource, or in a module, that one of `forgotten` names. */
export function isForgotten(instance: string, forgotten: readonly string[]): boolean {
  const resource = `${instance.replace(new RegExp(KEY, "gu"), "")}.`;
  return forgotten.some((address) => resource.startsWith(`${address}.`));
}

/** `name` stands for the input in errors. */
export function templateEntries(text: string, name: string, forgotten: readonly string[] = []): TemplateEntries {
  if (text.trim() === "") {
    throw new UsageError(
      `${name} is empty: either the state is, or Terraform failed. If it asks for the template provider, move ` +
        `.terraform.lock.hcl aside while you read the state.\n${EXPECTED}`,
    );
  }
  const state = text.trimStart().startsWith("{") ? parseJson(text, name) : undefined;
  const addresses = state === undefined ? listedAddresses(text, name) : storedAddresses(state, name);
  const ofMode = (isData: boolean) =>
    [...new Set(addresses)].filter((address) => {
      const parts = ADDRESS.exec(address)?.groups;
      return isTemplateType(parts?.["type"]) && (parts?.["data"] !== undefined) === isData;
    });
  const isOpenTofu = itemsOf(member(state, "resources")).some((resource) =>
    stringIn(resource, "provider")?.includes("registry.opentofu.org/"),
  );
  const types = [
    ...addresses.map((address) => ADDRESS.exec(address)?.groups?.["type"]),
    ...itemsOf(member(state, "resources")).map((resource) => stringIn(resource, "type")),
  ];
  return {
    hasNullObjects: types.some((type) => type === "null_resource" || type === "null_data_source"),
    data: ofMode(true),
    removed: ofMode(false).filter((address) => isForgotten(address, forgotten)),
    managed: ofMode(false).filter((address) => !isForgotten(address, forgotten)),
    isOpenTofu,
    legacyProviders: state === undefined ? undefined : legacyProvidersIn(state),
  };
}

/** As 0.12 wrote them, or as a later version shows them. */
function legacyProvidersIn(state: unknown): string[] {
  const resources = [
    ...itemsOf(member(state, "resources")),
    ...itemsOf(member(state, "modules")).flatMap((module) => childrenOf(member(module, "resources"))),
  ];
  const names = resources.flatMap((resource) => {
    const name = /(?:^|\.)provider(?:\.|\["[^"/]+\/-\/)([\w-]+)/.exec(stringIn(resource, "provider") ?? "")?.[1];
    const isRemoved = name === "template" && member(resource, "mode") !== "managed";
    return name === undefined || name === "terraform" || isRemoved ? [] : name;
  });
  return [...new Set(names)];
}

function listedAddresses(text: string, name: string): string[] {
  const lines = text.split("\n").map((line) => stripVTControlCharacters(line).trim());
  const stray = lines.findIndex((line) => line !== "" && !ADDRESS.test(line));
  if (stray >= 0) throw new UsageError(`${name}:${stray + 1}: This line is not a resource address. ${EXPECTED}`);
  return lines;
}

function storedAddresses(state: unknown, name: string): string[] {
  const problem = whyNotAState(state);
  if (problem !== undefined) throw new UsageError(`${name}: ${problem} ${EXPECTED}`);
  const addresses =
    member(state, "version") === 4
      ? itemsOf(member(state, "resources")).flatMap(instanceAddresses)
      : itemsOf(member(state, "modules")).flatMap(legacyAddresses);
  const malformed = addresses.find((address) => !ADDRESS.test(address));
  if (malformed !== undefined) throw new UsageError(`${name}: ${JSON.stringify(malformed)} is not a resource address.`);
  return addresses;
}

export function whyNotAState(state: unknown): string | undefined {
  const version = member(state, "version");
  if (member(state, "encrypted_data") !== undefined) return "This state is encrypted.";
  if (member(state, "format_version") !== undefined) return "This is the output of `terraform show -json`.";
  if (member(state, "backend") !== undefined) return "This file holds the backend's settings, not the state.";
  if (typeof version !== "number") return "This JSON is not a state: it has no version.";
  if (version > 4) return `Version ${version} of the state format is not known.`;
  const list = version === 4 ? "resources" : "modules";
  return Array.isArray(member(state, list) ?? []) ? undefined : `The state's "${list}" is not a list.`;
}

/** The attributes of each instance of a template data source, by its address. */
export function storedTemplates(state: unknown): [string, unknown][] {
  return itemsOf(member(state, "resources")).flatMap((resource) =>
    instanceAddresses(resource).map((address, index): [string, unknown] => [
      address,
      member(itemsOf(member(resource, "instances"))[index], "attributes"),
    ]),
  );
}

function instanceAddresses(resource: unknown): string[] {
  const part = (key: string) => stringIn(resource, key);
  if (!isTemplateType(part("type"))) return [];
  const address = [part("module"), part("mode") === "data" && "data", part("type"), part("name")]
    .filter(Boolean)
    .join(".");
  return itemsOf(member(resource, "instances")).map((instance) => {
    const key = member(instance, "index_key");
    if (typeof key === "string") return `${address}[${quote(key)}]`;
    return typeof key === "number" ? `${address}[${key}]` : address;
  });
}

/** Up to Terraform 0.11, a module has a path from "root", and an instance a key such as `data.template_file.x.0`. */
function legacyAddresses(module: unknown): string[] {
  const calls = itemsOf(member(module, "path")).slice(1);
  const prefix = calls.map((call) => `module.${String(call)}.`).join("");
  return entriesOf(member(module, "resources"))
    .filter(([, resource]) => isTemplateType(stringIn(resource, "type")))
    .map(([key]) => prefix + key.replace(/^((?:data\.)?template_\w+\.[^.]+)\.(\d+)$/, "$1[$2]"));
}
