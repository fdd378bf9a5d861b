// Everything in a tree that asks for one provider.
import { memoize, memoizePair } from "../core/memo.ts";
import { locate, type Location, type SourceFile, type Span, textOf } from "../core/source.ts";
import type { Workspace } from "../core/transform.ts";
import { listOf } from "../core/wording.ts";
import { tokenPattern } from "../hcl/edit/comments.ts";
import type { Block, ObjectItem } from "../hcl/syntax/ast.ts";
import type { Document } from "../hcl/syntax/document.ts";
import { attributeOf, blocksOf } from "../hcl/syntax/query.ts";
import { isFetchedPath } from "./callers/fetched.ts";
import { stackModules, stacksRunning } from "./callers/stacks.ts";
import { generateBlocksFor } from "./callers/unit-files.ts";
import { addressOf, type Argument, type Module } from "./module.ts";
import { type ModuleCall, type Project, projectOf } from "./project.ts";
import {
  impliedProviderOf,
  localNamesOf,
  lockedDirectory,
  lockEntriesOf,
  lockFilesOf,
  providerBlocksOf,
  providerNameAt,
  requirementsOf,
} from "./providers.ts";
import { type Tests, testsOf } from "./tests.ts";

export interface ProviderUse {
  readonly at: Location;
  readonly what: string;
}

/** An item of the `providers` of a module call or of a test's run. */
export interface ProvidersItem extends Argument {
  readonly item: ObjectItem;
}

export class Provider {
  readonly #mention: RegExp;

  /** `type` is the last part of its source, and `blockTypes` are the types of its resources and data sources. */
  constructor(
    readonly type: string,
    blockTypes: readonly string[],
    readonly lastRelease?: string,
  ) {
    const patterns = [
      `\\b(?:${blockTypes.join("|")})\\b`,
      // A label or a source.
      `["/]${type}["/.]`,
      `provider\\b ${type}\\b`,
      // An entry of required_providers, or of a module's providers.
      `required_providers[^]*?\\b${type} =`,
      `= ${type}\\b`,
    ];
    this.#mention = new RegExp(patterns.map((pattern) => tokenPattern(new RegExp(pattern)).source).join("|"));
  }

  readonly #isMentionedIn = ({ text }: SourceFile) => text.includes(this.type) && this.#mention.test(text);

  /** Whether the lock file in a directory names the provider. */
  isLockedIn(workspace: Workspace, directory: string): boolean {
    const path = lockFilesOf(workspace).get(directory);
    return path !== undefined && workspace.read(path)?.text.includes(`/${this.type}"`) === true;
  }

  /** The modules that may declare, use or lock the provider. */
  readonly modulesIn = memoize((project: Project): Module[] => {
    const { workspace } = project;
    const locking = [...lockFilesOf(workspace).keys()]
      .filter((home) => this.isLockedIn(workspace, home))
      .flatMap((home) => lockedDirectory(workspace, home) ?? [])
      .map((directory) => project.module(directory));
    const handed = [...stackModules(workspace)]
      .map((directory) => project.module(directory))
      .filter((module) => this.handedTo(project, module).length > 0);
    return [...new Set([...project.modulesWhere(this.#isMentionedIn), ...locking, ...handed])];
  });

  /** Its resources and data sources, those inside `check` blocks too. */
  readonly blocksIn = memoize(({ blocks }: Module) =>
    blocks.flatMap(({ file, block: top }) =>
      (top.type === "check" ? blocksOf(top.body, "data") : [top])
        .filter(
          (block) => (block.type === "data" || block.type === "resource") && impliedProviderOf(block) === this.type,
        )
        .map((block) => ({ file, block, isInCheck: block !== top })),
    ),
  );

  /** Where the module's own configuration declares the provider. */
  declarationsIn(module: Module): ProviderUse[] {
    return [
      ...requirementsOf(module)
        .filter(({ type }) => type === this.type)
        .map(({ file, attribute }) => use(file, attribute, "a required_providers entry")),
      ...providerBlocksOf(module, this.type).map(({ file, block }) => use(file, block, "a provider block")),
    ];
  }

  passedBy({ caller, definition }: ModuleCall): ProvidersItem[] {
    return definition.parts.flatMap(({ file, block }) => providersItems(file, block, localNamesOf(caller, this.type)));
  }

  /** What keeps the module itself from doing without the provider. Declarations that nothing uses do not count. */
  readonly #needsOf = memoizePair((project: Project, module: Module): ProviderUse[] => {
    const names = localNamesOf(module, this.type);
    const tests = testsOf(project, module);
    const isTestUse = ({ file, block }: Tests["blocks"][number]) =>
      block.type === "run"
        ? providersItems(file, block, names).length > 0
        : block.type.endsWith("provider") && names.has(block.labels[0]?.value ?? "");
    return [
      ...this.blocksIn(module).map(({ file, block }) => use(file, block, addressOf(block) ?? block.type)),
      ...project
        .callsIn(module)
        .filter(({ directory }) => directory === undefined)
        .flatMap((call) =>
          this.passedBy(call).map(({ file, item }) =>
            use(file, item, `the remote module.${call.name}, which is passed the provider`),
          ),
        ),
      ...project
        .callsIn(module)
        .filter((call) => call.fetched.length > 0 && this.#isAskedForBy(project, call))
        .map(({ name, definition: { parts } }) => use(parts[0].file, parts[0].block, `the remote module.${name}`)),
      ...this.handedTo(project, module),
      ...generateBlocksFor(project.workspace, module.directory)
        .filter(({ file, block }) => this.#mention.test(textOf(file, block.body).replaceAll('\\"', '"')))
        .map(({ file, block }) => use(file, block, "a generate block")),
      ...tests.blocks.filter(isTestUse).map(({ file, block }) => use(file, block, `a test's ${block.type} block`)),
      ...[...module.broken, ...tests.broken]
        .filter(({ text }) => text === undefined || this.#mention.test(text))
        .map(({ finding }) => ({ at: finding.at, what: "a file that cannot be read" })),
    ];
  });

  #isAskedForBy(project: Project, call: ModuleCall): boolean {
    return project
      .possibleCalleesOf(call)
      .flatMap((callee) => project.withCallees(callee))
      .some((module) => this.blocksIn(module).length + this.declarationsIn(module).length > 0);
  }

  /** The components of Stacks that hand the module the provider. */
  handedTo({ workspace }: Project, module: Module): ProviderUse[] {
    const names = [...localNamesOf(module, this.type)];
    return stacksRunning(workspace, module.directory)
      .components.filter(({ providers }) => names.some((name) => providers.has(name)))
      .map(({ at, address }) => ({ at, what: `the providers of ${address}` }));
  }

  /** What needs the provider in the module and in all that it calls. A fetched module is named by its call. */
  needsBelow(project: Project, module: Module): ProviderUse[] {
    return project
      .withCallees(module)
      .flatMap((callee) => (isFetchedPath(callee.directory) ? [] : this.#needsOf(project, callee)));
  }

  /** Everything in the target files that still makes `terraform init` ask for the provider. */
  usesIn(workspace: Workspace): ProviderUse[] {
    const project = projectOf(workspace);
    return this.modulesIn(project)
      .flatMap((module) => [
        ...this.#needsOf(project, module),
        ...this.declarationsIn(module),
        ...lockEntriesOf(workspace, module.directory, this.type).map(({ file, block }) =>
          use(file, block, "a lock file entry"),
        ),
      ])
      .filter(({ at }) => workspace.isTarget(at.file));
  }
}

export const TEMPLATE_PROVIDER = new Provider(
  "template",
  ["template_file", "template_cloudinit_config", "template_dir"],
  "2.2.0",
);

export const NULL_PROVIDER = new Provider("null", ["null_resource", "null_data_source"]);

function use(file: Document, span: Span, what: string): ProviderUse {
  return { at: locate(file, span), what };
}

/** The items of a block's `providers` that pass on one of `names`. */
export function providersItems(file: Document, { body }: Block, names: ReadonlySet<string>): ProvidersItem[] {
  const attribute = attributeOf(body, "providers");
  if (attribute?.value.kind !== "object") return [];
  return attribute.value.items
    .filter(({ value }) => names.has(providerNameAt(file, value)))
    .map((item) => ({ file, attribute, item }));
}

export function describeUses(workspace: Workspace, uses: readonly ProviderUse[]): string {
  return listOf([...new Set(uses.map(({ at, what }) => `${what} in ${workspace.display(at.file)}`))]);
}
