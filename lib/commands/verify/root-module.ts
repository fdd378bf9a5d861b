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
import { entriesOf, itemsOf, member, parseJson, stringIn } from "../../core/json.ts";
import { isConfigFile, isOverrideFile, isTofuFile, LOCK_FILE } from "../../terraform/file-kinds.ts";
import { namesOpenTofu, providerSourcesOf } from "../../terraform/callers/roots.ts";
import { moduleFrom } from "../../terraform/module.ts";
import { orUsageError } from "../files.ts";

export interface Backend {
  readonly type: string;
  readonly config: unknown;
}

/** Paths are real and absolute. */
export interface RootModule {
  /** Where the program is run. */
  readonly directory: string;
  /** Where the root module's files are: elsewhere only for a Terragrunt unit. */
  readonly code: string;
  readonly isUnit: boolean;
  /** By the id of their call, the local modules that `init` found, also from a source with a variable. */
  readonly installed: ReadonlyMap<string, string>;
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

/** The directory that the user named, or that of the file. */
export function directoryAt(given: string): string {
  return orUsageError(given, () =>
    fs.realpathSync.native(fs.statSync(given).isDirectory() ? given : path.dirname(given)),
  );
}

/** What a Terragrunt unit is made of, in real and absolute paths. */
export interface UnitSources {
  /** The module that it runs, if that is surely on this disk. */
  readonly module: string | undefined;
  readonly files: readonly string[];
}

export function loadRootModule(given: string, unit?: UnitSources): RootModule {
  const directory = directoryAt(given);
  const files = configFilesIn(directory);
  if (files.length === 0 && !unit)
    throw new UsageError(`${given}: There are no Terraform files here. Name the directory of one root module.`);

  const code = unit?.module ?? directory;
  const dataDirectory = path.resolve(directory, process.env["TF_DATA_DIR"] || ".terraform");
  const installed = installedModules(directory, dataDirectory);
  const modules = new Set([directory, code, ...installed.values()]);
  const neighbours = new Set(unit?.files);
  const addNeighbours = (file: string, ...from: readonly string[]) => {
    for (const [upward] of (textAt(file) ?? "").matchAll(UPWARD_PATH))
      from.flatMap((start) => existing(start, upward)).forEach((found) => neighbours.add(found));
  };
  for (const module of modules) {
    for (const file of configFilesIn(module)) {
      for (const source of localSources(file)) existing(module, source).forEach((callee) => modules.add(callee));
      addNeighbours(file, module, directory);
    }
  }
  // Terragrunt runs in the units that this one depends on, too.
  for (const place of unit ? neighbours : []) {
    if (unit?.files.includes(place)) addNeighbours(place, directory);
    else addNeighbours(path.join(place, "terragrunt.hcl"), place);
  }
  return {
    directory,
    code,
    isUnit: unit !== undefined,
    installed,
    repository: enclosingRepository(directory),
    modules: [...modules],
    neighbours: [...neighbours],
    backend: files.flatMap(backendsIn).at(-1),
    dataDirectory,
    isOpenTofu:
      [...files, ...configFilesIn(code)].some(isTofuFile) || namesOpenTofu(textAt(path.join(directory, LOCK_FILE))),
  };
}

/** The directory of the local module that a call in `from` loads. */
export function calleeAt(root: RootModule, from: string, id: string, source: string | undefined): string | undefined {
  if (source === undefined) return root.installed.get(id);
  // Terraform 0.11 needed no `./`, and a module of the original may be gone from the work tree.
  const gone = LOCAL_SOURCE.test(source) ? path.resolve(from, source.replaceAll("\\", "/")) : undefined;
  return existing(from, source)[0] ?? gone;
}

/** The source that any of its modules states for a provider, or else the one that is implied. */
export function providerSourceIn({ modules }: RootModule, name: string): string {
  const members = modules.flatMap(configFilesIn).flatMap((file) => {
    const parsed = parseDocument({ path: file, text: textAt(file) ?? "" });
    return parsed.ok ? [{ path: file, file: parsed.root }] : [];
  });
  return providerSourcesOf([moduleFrom("", members)]).get(name) ?? `hashicorp/${name}`;
}

function installedModules(directory: string, dataDirectory: string): Map<string, string> {
  const manifest = path.join(dataDirectory, "modules", "modules.json");
  const records = itemsOf(member(parseJson(textAt(manifest) || "{}", manifest), "Modules"));
  return new Map(
    records.flatMap((record) => {
      const [key, place = ""] = [stringIn(record, "Key"), stringIn(record, "Dir")];
      const isFetched = path.resolve(directory, place).startsWith(dataDirectory + path.sep);
      const id = `module.${key?.replaceAll(".", ".module.")}`;
      return key && !isFetched ? existing(directory, place).map((real) => [id, real] as const) : [];
    }),
  );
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
export function topBlocks(file: string, type: string): Block[] {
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
