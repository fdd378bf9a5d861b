// What a module says about its providers.
import { posix } from "node:path";
import type { Attribute, Block, Expression } from "../hcl/syntax/ast.ts";
import type { Document } from "../hcl/syntax/document.ts";
import { attributeOf, attributesOf, blocksOf, keyOf, stringValue } from "../hcl/syntax/query.ts";
import { entry, mapPer, memoize } from "../core/memo.ts";
import { textOf } from "../core/source.ts";
import type { Workspace } from "../core/transform.ts";
import { unitAt, unitsRunning } from "./callers/terragrunt.ts";
import { configFilesIn } from "./directories.ts";
import { LOCK_FILE } from "./file-kinds.ts";
import { loadFile, type Module } from "./module.ts";

/** An entry of `required_providers`. */
export interface Requirement {
  readonly file: Document;
  readonly attribute: Attribute;
  readonly parent: Block;
  readonly settings: Block;
  readonly source: string;
  /** The last part of the source. The attribute's name is only what this module calls the provider. */
  readonly type: string;
  readonly version: Expression | undefined;
}

export const requirementsOf = memoize((module: Module): Requirement[] =>
  module.blocksOfType("terraform").flatMap(({ file, block: settings }) =>
    blocksOf(settings.body, "required_providers").flatMap((parent) =>
      attributesOf(parent.body).map((attribute) => {
        const { value, name } = attribute;
        const field = (key: string) =>
          value.kind === "object" ? value.items.find((item) => keyOf(item) === key)?.value : undefined;
        const source = (stringValue(field("source")) ?? `hashicorp/${name}`).toLowerCase();
        const version = value.kind === "object" ? field("version") : value;
        return { file, attribute, parent, settings, source, type: posix.basename(source), version };
      }),
    ),
  ),
);

const localNames = mapPer<Module, string, ReadonlySet<string>>();

/** The names by which the module refers to a provider. */
export function localNamesOf(module: Module, type: string): ReadonlySet<string> {
  return entry(localNames(module), type, () => {
    const requirements = requirementsOf(module);
    const names = requirements
      .filter((requirement) => requirement.type === type)
      .map(({ attribute }) => attribute.name);
    return new Set(requirements.some(({ attribute }) => attribute.name === type) ? names : [...names, type]);
  });
}

/** The provider of a resource or a data source that has no `provider` argument: its type up to the first `_`. */
export function impliedProviderOf({ labels }: Block): string {
  return /^[^_]+(?=_)/.exec(labels[0]?.value ?? "")?.[0] ?? "";
}

/** The local name in a reference such as `aws.west`. It is taken from the text, since `null` parses as a literal. */
export function providerNameAt(file: Document, reference: Expression): string {
  return /[\p{ID_Continue}-]+/u.exec(textOf(file, reference))?.[0] ?? "";
}

export function providerBlocksOf(module: Module, type: string): Module["blocks"] {
  const names = localNamesOf(module, type);
  return module.blocksOfType("provider").filter(({ block }) => names.has(block.labels[0]?.value ?? ""));
}

const lockFiles = memoize((files: readonly string[]) => {
  const paths = files.filter((path) => path.endsWith(LOCK_FILE) && posix.basename(path) === LOCK_FILE);
  return new Map(paths.map((path) => [posix.dirname(path), path]));
});

/** By its directory, the path of each lock file. */
export function lockFilesOf({ files }: Workspace): ReadonlyMap<string, string> {
  return lockFiles(files);
}

/** The provider's blocks in the lock files of a module: its own, and those of the Terragrunt units that run it. */
export function lockEntriesOf(
  workspace: Workspace,
  directory: string,
  type: string,
): { file: Document; block: Block }[] {
  const homes = new Set([directory, ...unitsRunning(workspace, directory).map((unit) => unit.directory)]);
  return [...homes].flatMap((home) => {
    const path = lockedDirectory(workspace, home) === directory ? lockFilesOf(workspace).get(home) : undefined;
    const file = path === undefined ? undefined : loadFile(workspace, path);
    if (!file || "finding" in file) return [];
    return blocksOf(file.body, "provider")
      .filter(({ labels }) => labels[0]?.value.endsWith(`/${type}`))
      .map((block) => ({ file, block }));
  });
}

/** The directory of the module that the lock file in `home` is for, if there is one. */
export function lockedDirectory(workspace: Workspace, home: string): string | undefined {
  const unit = unitAt(workspace, home);
  if (unit?.isCertain) return unit.modules[0];
  return unit || configFilesIn(workspace, home).length > 0 ? home : undefined;
}

/** The versions that those blocks state. */
export function lockedVersions(workspace: Workspace, directory: string, type: string) {
  return lockEntriesOf(workspace, directory, type).flatMap(({ file, block }) => {
    const text = stringValue(attributeOf(block.body, "version")?.value);
    return text === undefined ? [] : [{ file, node: block, text }];
  });
}

/** Every version constraint that the module's configuration puts on a provider. */
export function constraintsOn(module: Module, type: string): { file: Document; node: Expression; text: string }[] {
  const stated = [
    ...requirementsOf(module).flatMap(({ file, version, ...requirement }) =>
      requirement.type === type ? [{ file, node: version }] : [],
    ),
    ...providerBlocksOf(module, type).map(({ file, block }) => ({
      file,
      node: attributeOf(block.body, "version")?.value,
    })),
  ];
  return stated.flatMap(({ file, node }) => {
    // For a provider, unlike for Terraform itself, `~> 1` stops short of 2.
    const text = stringValue(node)?.replace(/~>\s*\d+(?=\s*(?:,|$))/g, "$&.0");
    return node && text !== undefined ? [{ file, node, text }] : [];
  });
}
