// Turns a data source into locals: its blocks, every reference, its count or for_each, and its ordering.
import { entry } from "../../../core/memo.ts";
import { locate } from "../../../core/source.ts";
import { isName } from "../../../hcl/syntax/scanner.ts";
import { isBelow } from "../../constraints.ts";
import { possibleStrings } from "../../flow/possible-strings.ts";
import { nameOf } from "../../module.ts";
import type { Project } from "../../project.ts";
import { BASELINE } from "../../versions.ts";
import { type BlockerCode, refuseIfBlocked } from "../blockers.ts";
import { claimLocalName, typePrefixOf } from "../free-name.ts";
import { liveReferences } from "../live-references.ts";
import { editEachModule, type Member } from "../shared-files.ts";
import type { FixWithCodes } from "../terraform-fix.ts";
import { type DataBlock, type DataBlockCode, type DataSourceSchema, readDataBlocks, valueAt } from "./data-block.ts";
import { countForms, RANGE } from "./form.ts";
import { keepOrdering } from "./ordering.ts";
import { planReference, referenceEdits } from "./references.ts";
import { LocalsWriter, type Namer } from "./writer.ts";

/** `range` refuses more, where `count` had no limit. */
const RANGE_LIMIT = 1024;

type ToLocalsFix = FixWithCodes<BlockerCode | DataBlockCode | "count-too-large" | "ordering-lost" | "shared-file">;

/** The Terraform version that new code needs, and what needs it, as the subject of a sentence. */
export type VersionFloor = readonly [version: string, feature: string];

/**
 * `define` is called for each block, and adds to the writer the main local and one for each of `roles`.
 * Returns the name of the main local, unless the fix is refused.
 */
export function convertToLocals<Name extends string>(
  fix: ToLocalsFix,
  group: readonly Member[],
  schema: DataSourceSchema<Name>,
  define: (writer: LocalsWriter<Name>, roles: ReadonlySet<string>) => VersionFloor | undefined,
): string | undefined {
  const { project } = fix;
  const members = group.map((member) => {
    const { module, definition } = member;
    refuseIfBlocked(fix, member, schema);
    const references = liveReferences(project, module, definition.address).map((one) =>
      planReference(module, one, schema),
    );
    return { ...member, blocks: readDataBlocks(fix, member, schema), references };
  });
  if (fix.refusal) return undefined;

  const nameFor = localNamer(project, group, schema.mainRole);
  const roles = new Set(members.flatMap(({ references }) => references.map(({ role }) => role)));
  const forms = countForms(members, schema.isText ?? false);
  const convert = ({ blocks, references }: (typeof members)[number]) => {
    const writers = blocks.map((block) => new LocalsWriter(block, schema, nameFor, forms.get(block) ?? RANGE));
    const floors = writers.map((writer): VersionFloor => {
      if (writer.form === RANGE) checkCount(fix, writer.source);
      return (fix.refusal ? undefined : define(writer, roles)) ?? [BASELINE, "The rewrite"];
    });
    const merged = writers.at(-1);
    if (fix.refusal || !merged) return floors;
    replaceBlocks(fix, writers);
    for (const planned of references)
      fix.edit(referenceEdits(merged.source, planned, `local.${nameFor(planned.role)}`, merged.form.kind === "switch"));
    keepOrdering(fix, writers, schema);
    return floors;
  };
  editEachModule(fix, members, convert, (module, floors) =>
    fix.requireVersion(module, ...floors.reduce((highest, floor) => (isBelow(highest[0], floor[0]) ? floor : highest))),
  );
  return fix.refusal ? undefined : nameFor(schema.mainRole);
}

function checkCount(fix: ToLocalsFix, block: DataBlock<never>): void {
  const { count } = block.args;
  const counts = count ? possibleStrings(fix.project, valueAt(block, count.node)) : [];
  const largest = Math.max(0, ...counts.map((text) => Number(text) || 0));
  if (largest > RANGE_LIMIT)
    fix.refuse("count-too-large", `The count can be ${largest}, and range() stops at ${RANGE_LIMIT}.`);
}

function replaceBlocks(fix: ToLocalsFix, writers: readonly LocalsWriter[]): void {
  // An override can only replace a local, so each one is declared beside the base block too.
  const overriding = writers.flatMap(({ source, locals }) => (source.isOverride ? [...locals] : []));
  for (const writer of writers) {
    const { source, locals } = writer;
    const added = source.isOverride ? [] : overriding.filter(([name]) => !locals.has(name));
    fix.edit(writer.blockEdits(new Map([...added, ...locals]))).removes(locate(source.file, source.block));
  }
}

function localNamer(project: Project, group: readonly Member[], mainRole: string): Namer {
  const [label = ""] = group.map(({ definition }) => nameOf(definition));
  const base = isName(label) ? label : `_${label.replace(/[^\w-]/g, "_")}`;
  const modules = group.map(({ module }) => module);
  // Another block of this type will want its own name.
  const isReserved = (name: string) =>
    name !== label &&
    group.some(({ module, definition }) => module.definitions.has(typePrefixOf(definition.address) + name));
  const names = new Map<string, string>();
  return (role, number = 1) =>
    entry(names, `${role} ${number}`, () =>
      claimLocalName(project, modules, [...(role === mainRole ? [base] : []), `${base}_${role}`], isReserved),
    );
}
