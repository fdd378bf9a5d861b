// Changes to a private copy of a state. They are made in the text, since `JSON.parse` would round long numbers.
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { isForgotten, isTemplateType } from "./entries.ts";
import { member, stringIn } from "../../core/json.ts";

export const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** A data source is read anew by every plan, so nothing is lost but the need for its provider. `forgotten` resources go too. */
export function withoutTemplateData(state: string, forgotten: readonly string[] = []): string {
  const tree = state.includes('"template_') ? parseTree(state) : undefined;
  const list = tree && findNodeAtLocation(tree, ["resources"]);
  const resources = (list?.children ?? []).map(({ offset, length }) => state.slice(offset, offset + length));
  const kept = resources.filter((text) => !isTemplateData(JSON.parse(text), forgotten));
  if (!list || kept.length === resources.length) return state;
  return `${state.slice(0, list.offset)}[${kept.join(",")}]${state.slice(list.offset + list.length)}`;
}

function isTemplateData(resource: unknown, forgotten: readonly string[]): boolean {
  const address = ["module", "type", "name"].flatMap((key) => stringIn(resource, key) ?? []).join(".");
  const mayGo = member(resource, "mode") === "data" || isForgotten(address, forgotten);
  return mayGo && isTemplateType(stringIn(resource, "type"));
}

/** Gives each provider that Terraform 0.12 wrote its source, as `state replace-provider` does. Later versions refuse it without. */
export function withProviderSources(state: string, sourceOf: (name: string) => string): string {
  const legacy = /("provider": ?"(?:module\.[\w-]+\.)*provider)(?:\.([\w-]+)|\[\\"[^"/]+\/-\/([\w-]+)\\"\])/g;
  return state.replace(legacy, (whole, lead: string, bare: string | undefined, shown: string | undefined) => {
    const name = bare ?? shown ?? "";
    return name === "terraform" ? whole : `${lead}[\\"${sourceOf(name)}\\"]`;
  });
}

/** Replaces whole strings, as values and as keys. */
export function replaceStrings(state: string, replacements: ReadonlyMap<string, string>): string {
  return state.replace(JSON_STRING, (token) => {
    const replacement = replacements.get(JSON.parse(token) as string);
    return replacement === undefined ? token : JSON.stringify(replacement);
  });
}
