// Once nothing needs the template provider, everything that names it goes.
import type { Block } from "../../lib/hcl/syntax/ast.ts";
import { commentsIn, type Document } from "../../lib/hcl/syntax/document.ts";
import { type Removable, removeItems } from "../../lib/hcl/edit/removal.ts";
import { entry, groupBy, mapPer } from "../../lib/core/memo.ts";
import { type Edit, encloses, locate, nextLineStart, textOf } from "../../lib/core/source.ts";
import type { Module } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { lockEntriesOf, providerBlocksOf, requirementsOf } from "../../lib/terraform/providers.ts";
import {
  declarationsOf,
  type Handover,
  handoversIn,
  needsOf,
  type ProviderUse,
  TEMPLATE,
} from "../../lib/terraform/template-provider.ts";
import { BASELINE, requireVersion } from "../../lib/terraform/versions.ts";
import type { Finding, Workspace } from "../../lib/core/transform.ts";
import { listOf } from "../../lib/core/wording.ts";

const needs = mapPer<Project, Module, ProviderUse[]>();

/** In the module and in all that it calls. */
export function needsBelow(project: Project, module: Module): ProviderUse[] {
  return project.withCallees(module).flatMap((callee) => entry(needs(project), callee, () => needsOf(project, callee)));
}

export function describeUses(workspace: Workspace, uses: readonly ProviderUse[]): string {
  const described = uses.map(({ at, what }) => `${what} in ${workspace.display(at.file)}`);
  return listOf([...new Set(described)]);
}

function stillNeeded({ workspace }: Project, at: Finding["at"], uses: readonly ProviderUse[]): Finding {
  const related = uses.slice(0, 10).map((use) => ({ at: use.at, message: `Needed by ${use.what}.` }));
  return {
    code: "provider-needed",
    at,
    message: `The template provider is still needed by ${describeUses(workspace, uses)}.`,
    related,
  };
}

/** The `providers` items by which callers hand the provider to the module. */
function handoversTo(project: Project, module: Module): Handover[] {
  return project.callsTo(module).flatMap(handoversIn);
}

export function declarationFinding(project: Project, module: Module): Finding | undefined {
  const incoming = handoversTo(project, module);
  const declarations = declarationsOf(module);
  const [at] = [
    ...declarations.map((declaration) => declaration.at),
    ...incoming.map(({ file, item }) => locate(file, item)),
  ];
  if (!at) return undefined;
  const sharers = new Set([
    module,
    ...declarations.flatMap((declaration) => project.modulesHolding({ path: declaration.at.file })),
  ]);
  // A module that it is handed to lets go first, in a fix of its own.
  const outgoing = [...sharers].flatMap((sharer) => project.callsIn(sharer).flatMap(handoversIn));
  const needed = [...sharers].flatMap((sharer) => needsBelow(project, sharer));
  const uses =
    needed.length > 0
      ? needed
      : outgoing.map(({ call, file, item }) => ({
          at: locate(file, item),
          what: `the providers of module.${call.name}`,
        }));
  if (uses.length > 0) return stillNeeded(project, at, uses);
  const version = requireVersion(project, module, BASELINE, "Removing the provider");
  if (!version.ok) return { ...version.refusal, at };

  const hasAliases = requirementsOf(module).some(
    ({ type, file, attribute }) => type === TEMPLATE && textOf(file, attribute).includes("configuration_aliases"),
  );
  return {
    code: "provider-removed",
    at,
    message: "Nothing needs the template provider any more, so its declarations go.",
    notes: hasAliases
      ? ["Callers outside the tree have to take the template provider out of their `providers` for this module."]
      : [],
    fix: {
      edits: removals([
        ...declarationItems(module),
        ...[...sharers].flatMap((sharer) => handoverItems(handoversTo(project, sharer))),
      ]),
    },
  };
}

export interface Placed {
  readonly file: Document;
  readonly item: Removable;
}

/** A block that would be left empty goes with its last entry, unless it holds a comment about something else. */
function declarationItems(module: Module): Placed[] {
  const requirements = requirementsOf(module).filter(({ type }) => type === TEMPLATE);
  const entries = requirements.map(({ file, attribute, parent, settings }): Placed => {
    const ours = { start: attribute.start, end: nextLineStart(file.text, attribute.end) };
    const isSpent = (block: Block) =>
      commentsIn(file, block).every((comment) => encloses(ours, comment) || isAboutProvider(textOf(file, comment)));
    const isEmptied = parent.body.items.every((item) => requirements.some((other) => other.attribute === item));
    if (!isEmptied || !isSpent(parent)) return { file, item: attribute };
    return { file, item: settings.body.items.length === 1 && isSpent(settings) ? settings : parent };
  });
  return [...entries, ...providerBlocksOf(module, TEMPLATE).map(({ file, block }) => ({ file, item: block }))];
}

export function handoverItems(handovers: readonly Omit<Handover, "call">[]): Placed[] {
  return [...groupBy(handovers, ({ attribute }) => attribute)].flatMap(([attribute, members]): Placed[] => {
    const isEmptied = attribute.value.kind === "object" && attribute.value.items.length === members.length;
    return members
      .slice(0, isEmptied ? 1 : undefined)
      .map(({ file, item }) => ({ file, item: isEmptied ? attribute : item }));
  });
}

function isAboutProvider(comment: string): boolean {
  return /template/i.test(comment);
}

export function removals(placed: readonly Placed[]): Edit[] {
  return [...groupBy(placed, ({ file }) => file)].flatMap(([file, items]) =>
    removeItems(file, [...new Set(items.map(({ item }) => item))], isAboutProvider),
  );
}

/** `namedProvider` tells whether a module asked for the provider when the run began. */
export function lockFindings(project: Project, module: Module, namedProvider: (module: Module) => boolean): Finding[] {
  return lockEntriesOf(project.workspace, module.directory, TEMPLATE).map(({ file, block }) => {
    const at = locate(file, block);
    const modules = project.withCallees(module);
    const uses = [...needsBelow(project, module), ...modules.flatMap(declarationsOf)];
    if (uses.length > 0) return stillNeeded(project, at, uses);

    const remote = modules
      .flatMap((caller) => project.callsIn(caller))
      .filter(({ directory }) => directory === undefined)
      .map(({ name }) => `module.${name}`);
    if (remote.length > 0 && !modules.some(namedProvider)) {
      const help =
        "Run `terraform providers` to see which module asks for it, and upgrade that module. `terraform init` drops the entry once none does.";
      return {
        code: "provider-needed",
        at,
        message: `No code in the tree uses the template provider, so it is locked for ${listOf(remote)}.`,
        help,
      };
    }
    return {
      code: "provider-removed",
      at,
      message: "Nothing needs the template provider any more, so its lock file entry goes.",
      notes:
        remote.length > 0
          ? [
              `If ${listOf(remote)} still uses it, \`terraform init\` puts the entry back; \`terraform providers\` tells.`,
            ]
          : [],
      nextSteps: [
        "`terraform init -lockfile=readonly` fails until the template provider is out of the state: clean the state before CI runs.",
      ],
      fix: { edits: removeItems(file, [block]) },
    };
  });
}
