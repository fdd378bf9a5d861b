// Everything in a tree that asks for the template provider.
import type { Attribute, Block, Expression, ObjectItem } from "../hcl/syntax/ast.ts";
import { tokenPattern } from "../hcl/edit/comments.ts";
import type { Document } from "../hcl/syntax/document.ts";
import { attributeOf, blocksOf, leadingNames, stringValue } from "../hcl/syntax/query.ts";
import { memoize } from "../core/memo.ts";
import { locate, type Location, type SourceFile } from "../core/source.ts";
import type { Workspace } from "../core/transform.ts";
import { addressOf, type Module } from "./module.ts";
import { type ModuleCall, type Project, projectOf } from "./project.ts";
import { localNamesOf, lockEntriesOf, lockFilesOf, providerBlocksOf, requirementsOf } from "./providers.ts";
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

/** Every mention has these, each far quicker to find than the next. V8 is best at up to six letters. */
const PART_OF_WORD = "mplate";
const WORD = /template(?:_(?:file|cloudinit_config|dir))?\b/;

function mentionsProvider({ text }: SourceFile): boolean {
  return text.includes(PART_OF_WORD) && WORD.test(text) && MENTION.test(text);
}

/** The modules that may declare, use or lock the provider. */
export const modulesNamingProvider = memoize((project: Project): Module[] => {
  const { workspace, directories } = project;
  const locking = [...lockFilesOf(workspace)]
    .filter(([directory, path]) => directories.has(directory) && workspace.read(path)?.text.includes(`/${TEMPLATE}"`))
    .map(([directory]) => project.module(directory));
  return [...new Set([...project.modulesWhere(mentionsProvider), ...locking])];
});

/** Resources and data sources of the provider, those inside `check` blocks too. */
export const templateBlocksOf = memoize(({ files }: Module) => files.flatMap(templateBlocksIn));

const templateBlocksIn = memoize((file: Document): { file: Document; block: Block; isInCheck: boolean }[] => {
  return blocksOf(file.body).flatMap((top) =>
    (top.type === "check" ? blocksOf(top.body, "data") : [top])
      .filter(
        ({ type, labels }) => (type === "data" || type === "resource") && labels[0]?.value.startsWith(`${TEMPLATE}_`),
      )
      .map((block) => ({ file, block, isInCheck: block !== top })),
  );
});

function providerName(node: Expression): string {
  return leadingNames(node)[0] ?? stringValue(node)?.split(".")[0] ?? "";
}

function itemsNaming(attribute: Attribute | undefined, names: ReadonlySet<string>): ObjectItem[] {
  return attribute?.value.kind === "object"
    ? attribute.value.items.filter(({ value }) => names.has(providerName(value)))
    : [];
}

export const handoversIn = memoize((call: ModuleCall): Handover[] =>
  call.definition.parts.flatMap(({ file, block }) => {
    const attribute = attributeOf(block.body, "providers");
    if (!attribute) return [];
    return itemsNaming(attribute, localNamesOf(call.caller, TEMPLATE)).map((item) => ({ call, file, attribute, item }));
  }),
);

/** What keeps the module itself from doing without the provider. Declarations that nothing uses do not count. */
export function needsOf(project: Project, module: Module): ProviderUse[] {
  const names = () => localNamesOf(module, TEMPLATE);
  const tests = testsOf(project, module);
  const isTestUse = ({ type, labels, body }: Block) =>
    type === "run"
      ? itemsNaming(attributeOf(body, "providers"), names()).length > 0
      : type.endsWith("provider") && names().has(labels[0]?.value ?? "");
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
export const declarationsOf = memoize((module: Module): readonly ProviderUse[] => [
  ...requirementsOf(module)
    .filter(({ type }) => type === TEMPLATE)
    .map(({ file, attribute }) => ({ at: locate(file, attribute), what: "a required_providers entry" })),
  ...providerBlocksOf(module, TEMPLATE).map(({ file, block }) => ({
    at: locate(file, block),
    what: "a provider block",
  })),
]);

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
