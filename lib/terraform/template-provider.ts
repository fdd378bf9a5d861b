// Everything in a tree that asks for the template provider.
import { posix } from "node:path";
import type { Attribute, Block, Expression, ObjectItem } from "../hcl/ast.ts";
import { tokenPattern } from "../hcl/comments.ts";
import type { Document } from "../hcl/document.ts";
import { attributeOf, blocksOf, leadingNames, stringValue } from "../hcl/query.ts";
import { memoize } from "../memo.ts";
import { locate, type Location, type SourceFile } from "../source.ts";
import type { Workspace } from "../transform.ts";
import { LOCK_FILE } from "./file-kinds.ts";
import { addressOf, type Module } from "./module.ts";
import { type ModuleCall, type Project, projectOf } from "./project.ts";
import { localNamesOf, lockEntriesOf, providerBlocksOf, requirementsOf } from "./providers.ts";
import { testsOf } from "./tests.ts";

export const TEMPLATE = "template";

export interface ProviderUse {
  readonly at: Location;
  readonly what: string;
}

/** An item of a module call's `providers` that hands the provider on. */
export interface Handover {
  readonly call: ModuleCall;
  readonly file: Document;
  readonly attribute: Attribute;
  readonly item: ObjectItem;
}

const MENTION = new RegExp(
  [
    /\btemplate_(?:file|cloudinit_config|dir)\b/,
    // A label or a source.
    /["/]template["/.]/,
    /provider\b template\b/,
    // An entry of required_providers, or of a module's providers.
    /required_providers[^]*?\btemplate =/,
    /= template\b/,
  ]
    .map((pattern) => tokenPattern(pattern).source)
    .join("|"),
);

function mentionsProvider({ text }: SourceFile): boolean {
  return text.includes(TEMPLATE) && MENTION.test(text);
}

const lockFiles = memoize((files: readonly string[]) =>
  files.filter((path) => path === LOCK_FILE || path.endsWith(`/${LOCK_FILE}`)),
);

/** The modules that may declare, use or lock the provider. */
export const modulesNamingProvider = memoize((project: Project): Module[] => {
  const { workspace, directories } = project;
  const locking = lockFiles(workspace.files)
    .filter((path) => directories.has(posix.dirname(path)) && workspace.read(path)?.text.includes(`/${TEMPLATE}"`))
    .map((path) => project.module(posix.dirname(path)));
  return [...new Set([...project.modulesWhere(mentionsProvider), ...locking])];
});

/** Resources and data sources of the provider, those inside `check` blocks too. */
export const templateBlocksOf = memoize(({ blocks }: Module): { file: Document; block: Block; isInCheck: boolean }[] =>
  blocks.flatMap(({ file, block: top }) =>
    (top.type === "check" ? blocksOf(top.body, "data") : [top])
      .filter(
        ({ type, labels }) => (type === "data" || type === "resource") && labels[0]?.value.startsWith(`${TEMPLATE}_`),
      )
      .map((block) => ({ file, block, isInCheck: block !== top })),
  ),
);

function providerName(node: Expression): string {
  return leadingNames(node)[0] ?? stringValue(node)?.split(".")[0] ?? "";
}

function itemsNaming(attribute: Attribute | undefined, names: ReadonlySet<string>): ObjectItem[] {
  return attribute?.value.kind === "object"
    ? attribute.value.items.filter(({ value }) => names.has(providerName(value)))
    : [];
}

export function handoversIn(call: ModuleCall): Handover[] {
  const names = localNamesOf(call.caller, TEMPLATE);
  return call.definition.parts.flatMap(({ file, block }) => {
    const attribute = attributeOf(block.body, "providers");
    return attribute ? itemsNaming(attribute, names).map((item) => ({ call, file, attribute, item })) : [];
  });
}

/** What keeps the module itself from doing without the provider. Declarations that nothing uses do not count. */
export function needsOf(project: Project, module: Module): ProviderUse[] {
  const names = localNamesOf(module, TEMPLATE);
  const tests = testsOf(project, module);
  const isTestUse = ({ type, labels, body }: Block) =>
    type === "run"
      ? itemsNaming(attributeOf(body, "providers"), names).length > 0
      : type.endsWith("provider") && names.has(labels[0]?.value ?? "");
  return [
    ...templateBlocksOf(module).map(({ file, block }) => ({
      at: locate(file, block),
      what: addressOf(block) ?? block.type,
    })),
    ...project
      .callsIn(module)
      .filter(({ directory }) => directory === undefined)
      .flatMap(handoversIn)
      .map(({ call, file, item }) => ({
        at: locate(file, item),
        what: `the remote module.${call.name}, which is passed the provider`,
      })),
    ...tests.blocks
      .filter(({ block }) => isTestUse(block))
      .map(({ file, block }) => ({ at: locate(file, block), what: `a test's ${block.type} block` })),
    ...[...module.broken, ...tests.broken]
      .filter(({ text }) => text === undefined || MENTION.test(text))
      .map(({ finding }) => ({ at: finding.at, what: "a file that cannot be read" })),
  ];
}

/** Where the module's own configuration declares the provider. */
export function declarationsOf(module: Module): ProviderUse[] {
  return [
    ...requirementsOf(module)
      .filter(({ type }) => type === TEMPLATE)
      .map(({ file, attribute }) => ({ at: locate(file, attribute), what: "a required_providers entry" })),
    ...providerBlocksOf(module, TEMPLATE).map(({ file, block }) => ({
      at: locate(file, block),
      what: "a provider block",
    })),
  ];
}

/** Everything in the target files that still makes `terraform init` ask for the provider. */
export function templateProviderUses(workspace: Workspace): ProviderUse[] {
  const project = projectOf(workspace);
  return modulesNamingProvider(project)
    .flatMap((module) => [
      ...needsOf(project, module),
      ...declarationsOf(module),
      ...lockEntriesOf(workspace, module.directory, TEMPLATE).map(({ file, block }) => ({
        at: locate(file, block),
        what: "a lock file entry",
      })),
    ])
    .filter(({ at }) => workspace.isTarget(at.file));
}
