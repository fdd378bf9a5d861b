// Whether a path stands for a provider, and which main package serves it. It needs no Go.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../../../core/errors.ts";
import { listOf } from "../../../core/wording.ts";
import { enclosingRepository } from "../../../disk/git.ts";
import { ancestry, relative } from "../../../disk/paths.ts";
import { textAt } from "../../../disk/text-file.ts";
import { isConfigFile } from "../../../terraform/file-kinds.ts";
import { entriesIn } from "../mirror.ts";
import { configFilesIn, directoryAt } from "../root-module.ts";

/** Paths are real and absolute. */
export interface Provider {
  /** The directory of the main package. */
  readonly main: string;
  /** That of its go.mod. */
  readonly module: string;
  readonly repository: string | undefined;
}

/** Go leaves these out of `./...`, or they hold the code of others. */
const FOREIGN = /^(?:[._]|(?:vendor|testdata|node_modules)$)/;
const PLUGIN_LIBRARY = /github\.com\/hashicorp\/terraform-plugin-(?:framework|go|mux|sdk)\b/;
const SERVER_IMPORT = /\/terraform-plugin-[\w/]+\/(?:providerserver|tf[56]server|plugin)["`]/;

/** A directory with Terraform files is a root module, unless it has a provider's go.mod too. */
export function findProvider(given: string, { prefersRoot = false } = {}): Provider | undefined {
  const directory = directoryAt(given);
  const isRoot = configFilesIn(directory).length > 0 || fs.existsSync(path.join(directory, "terragrunt.hcl"));
  const module = moduleOf(directory);
  if (isRoot && (prefersRoot || isConfigFile(given) || module !== directory || !usesPluginLibrary(module)))
    return undefined;

  let mains = serversBelow(directory);
  if (mains.length === 0 && module !== undefined && module !== directory && sourcesIn(directory).length > 0)
    mains = serversBelow(module);
  const named = mains.filter((main) => main === directory || main === module);
  const [main, ...others] = named.length > 0 ? named : mains;
  if (main === undefined) return undefined;
  if (others.length > 0) {
    const list = listOf([main, ...others].map((one) => relative(process.cwd(), one)));
    throw new UsageError(`${given}: There are several providers here: ${list}. Name the directory of one.`);
  }
  return { main, module: moduleOf(main) ?? main, repository: enclosingRepository(main) };
}

/** The main packages that call `Serve`, or else those that are placed as a provider's is and may leave that to another. */
function serversBelow(top: string): string[] {
  const mains = directoriesBelow(top).flatMap((directory) => {
    const texts = mainTextsIn(directory);
    const module = texts.length > 0 ? moduleOf(directory) : undefined;
    if (module === undefined) return [];
    const serves = texts.some((text) => SERVER_IMPORT.test(text) && /\.Serve\(/.test(text));
    const isUsualPlace = directory === module || path.basename(directory).includes("provider");
    return [{ directory, serves, isLikely: isUsualPlace && usesPluginLibrary(module) }];
  });
  const serving = mains.filter(({ serves }) => serves);
  const ranks = [serving.filter(({ isLikely }) => isLikely), serving, mains.filter(({ isLikely }) => isLikely)];
  const best = serving.some(({ directory }) => directory === top) ? serving : ranks.find((rank) => rank.length > 0);
  return (best ?? []).map(({ directory }) => directory);
}

function mainTextsIn(directory: string): string[] {
  const texts: string[] = [];
  for (const file of sourcesIn(directory)) {
    const text = textAt(file) ?? "";
    if (/^\/\/go:build (?:ignore|generate|tools)\s*$/m.test(text)) continue;
    // A directory holds one package.
    if (!/^\uFEFF?package\s+main\b/m.test(text)) return [];
    texts.push(text);
  }
  return texts;
}

function directoriesBelow(directory: string): string[] {
  const inner = entriesIn(directory).filter((item) => item.isDirectory() && !FOREIGN.test(item.name));
  return [directory, ...inner.flatMap(({ name }) => directoriesBelow(path.join(directory, name)))];
}

function sourcesIn(directory: string): string[] {
  return entriesIn(directory)
    .filter(({ name }) => /^[^._].*(?<!_test)\.go$/.test(name))
    .map(({ name }) => path.join(directory, name));
}

function moduleOf(directory: string): string | undefined {
  return ancestry(directory).find((at) => fs.existsSync(path.join(at, "go.mod")));
}

function usesPluginLibrary(module: string): boolean {
  return PLUGIN_LIBRARY.test(textAt(path.join(module, "go.mod")) ?? "");
}
