// What has to be known of a root module before Terraform runs: where its code is, and where its state.
import fs from "node:fs";
import path from "node:path";
import { enclosingRepository } from "../../disk/git.ts";
import { textAt } from "../../disk/text-file.ts";
import { UsageError } from "../../core/errors.ts";
import type { Block } from "../../hcl/syntax/ast.ts";
import { parseDocument } from "../../hcl/syntax/document.ts";
import { attributeOf, attributesOf, blocksOf, stringValue } from "../../hcl/syntax/query.ts";
import { textOf } from "../../core/source.ts";
import { entriesOf, parseJson } from "../../core/json.ts";
import { isConfigFile, isOverrideFile, LOCK_FILE } from "../../terraform/file-kinds.ts";
import { orUsageError } from "../files.ts";

export interface Backend {
  readonly type: string;
  readonly config: unknown;
}

/** Paths are real and absolute. */
export interface RootModule {
  readonly directory: string;
  readonly repository: string | undefined;
  /** Its own directory and those of the local modules that it calls, at any remove. */
  readonly modules: readonly string[];
  /** What their code names by a path with `../`. */
  readonly neighbours: readonly string[];
  readonly backend: Backend | undefined;
  readonly dataDirectory: string;
  readonly isOpenTofu: boolean;
}

const LOCAL_SOURCE = /^\.\.?[/\\]/;
const UPWARD_PATH = /(?:\.\.\/)+(?!\.\.)[^\s"/$*]+/g;

/** In the order in which Terraform merges them. */
export function configFilesIn(directory: string): string[] {
  const names = fs.existsSync(directory) ? fs.readdirSync(directory).filter(isConfigFile).toSorted() : [];
  return names
    .toSorted((a, b) => Number(isOverrideFile(a)) - Number(isOverrideFile(b)))
    .map((name) => path.join(directory, name));
}

export function loadRootModule(given: string): RootModule {
  const directory = orUsageError(given, () =>
    fs.realpathSync.native(fs.statSync(given).isDirectory() ? given : path.dirname(given)),
  );
  const files = configFilesIn(directory);
  if (files.length === 0)
    throw new UsageError(`${given}: There are no Terraform files here. Name the directory of one root module.`);

  const modules = new Set([directory]);
  const neighbours = new Set<string>();
  for (const module of modules) {
    for (const file of configFilesIn(module)) {
      for (const source of localSources(file)) existing(module, source).forEach((callee) => modules.add(callee));
      for (const [upward] of (textAt(file) ?? "").matchAll(UPWARD_PATH))
        [module, directory].flatMap((from) => existing(from, upward)).forEach((found) => neighbours.add(found));
    }
  }
  return {
    directory,
    repository: enclosingRepository(directory),
    modules: [...modules],
    neighbours: [...neighbours],
    backend: files.flatMap(backendsIn).at(-1),
    dataDirectory: path.resolve(directory, process.env["TF_DATA_DIR"] || ".terraform"),
    isOpenTofu:
      files.some((file) => /\.tofu(?:\.json)?$/.test(file)) ||
      (textAt(path.join(directory, LOCK_FILE)) ?? "").includes("registry.opentofu.org/"),
  };
}

/** A file cut down to what a backend can depend on; undefined if it does not parse. */
export function backendSettingsIn(file: string): string | undefined {
  const text = textAt(file) ?? "";
  const parsed = parseDocument({ path: file, text });
  if (!parsed.ok) return undefined;
  if (parsed.root.syntax === "json") {
    const kept = ["terraform", "variable", "locals"];
    const parts = entriesOf(parseJson(text, file)).filter(([key]) => kept.includes(key));
    return JSON.stringify(Object.fromEntries(parts), (key, value: unknown) =>
      key === "required_providers" ? undefined : value,
    );
  }
  const textOfBlock = (block: Block) => `${textOf(parsed.root, block)}\n`;
  return blocksOf(parsed.root.body)
    .flatMap((block) => {
      if (block.type === "variable" || block.type === "locals") return [textOfBlock(block)];
      const settings =
        block.type === "terraform" ? blocksOf(block.body).filter(({ type }) => type !== "required_providers") : [];
      return settings.map((setting) => `terraform {\n${textOfBlock(setting)}}\n`);
    })
    .join("");
}

function existing(from: string, relative: string): string[] {
  const target = path.resolve(from, relative.replaceAll("\\", "/"));
  return fs.existsSync(target) ? [fs.realpathSync.native(target)] : [];
}

/** None if the file does not parse: Terraform will say why. */
function topBlocks(file: string, type: string): Block[] {
  const parsed = parseDocument({ path: file, text: textAt(file) ?? "" });
  return parsed.ok ? blocksOf(parsed.root.body, type) : [];
}

function localSources(file: string): string[] {
  return topBlocks(file, "module")
    .map(({ body }) => stringValue(attributeOf(body, "source")?.value) ?? "")
    .filter((source) => LOCAL_SOURCE.test(source));
}

function backendsIn(file: string): Backend[] {
  return topBlocks(file, "terraform")
    .flatMap(({ body }) => [...blocksOf(body, "backend"), ...blocksOf(body, "cloud")])
    .map(({ type, labels, body }) => ({
      type: labels[0]?.value ?? type,
      config: Object.fromEntries(attributesOf(body).map(({ name, value }) => [name, stringValue(value)])),
    }));
}
