// The fix for one `data "template_file"`: its blocks, every reference, its ordering and the version that it needs.
import type { Edit } from "../../../lib/core/source.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { BASELINE, requireVersion } from "../../../lib/terraform/versions.ts";
import type { Finding } from "../../../lib/core/transform.ts";
import { blockerOf } from "../blockers.ts";
import { blockEdits, planLocals, type Replacement } from "./locals.ts";
import { localNamer, type Namer } from "../names.ts";
import { orderingEdits } from "../ordering.ts";
import { liveReferences, type PlannedReference, planReference, referenceEdits, type Stand } from "../references.ts";
import { allOf, isRefusal, type Refusal } from "../refusal.ts";
import { type Member, sharingConflict } from "../sharing.ts";
import { type Site, sitesOf } from "../find/site.ts";
import { repetitionOf, type Writer } from "../writer.ts";

const FIXES = {
  templatefile: { code: "to-templatefile", becomes: "calls templatefile()" },
  templatestring: { code: "to-templatestring", becomes: "calls templatestring()" },
  string: { code: "to-string", becomes: "is a plain string" },
} as const;

interface Plan extends Member {
  readonly how: Replacement["how"];
  readonly edits: readonly Edit[];
  /** Apart from the others, since modules that share the block need not share their version. */
  readonly versionEdits: readonly Edit[];
  readonly notes: readonly string[];
}

/** A module's blocks for the address, and every reference to it. */
interface Survey extends Member {
  readonly sites: readonly Site[];
  readonly references: readonly PlannedReference[];
}

export function planDataSource(project: Project, group: readonly Member[]): Omit<Finding, "at"> {
  const surveys = allOf(group.map((member) => survey(project, member)));
  if (isRefusal(surveys)) return surveys;

  const [label = ""] = group.map(({ definition }) => nameOf(definition));
  const modules = group.map(({ module }) => module);
  const nameFor = localNamer(project, modules, label);
  const stands = new Set(surveys.flatMap(({ references }) => references.map(({ stand }) => stand)));
  const plans = allOf(surveys.map((surveyed) => planModule(project, surveyed, nameFor, stands)));
  if (isRefusal(plans)) return plans;
  const { code, becomes } = FIXES[plans[0]?.how ?? "string"];
  return (
    sharingConflict(project, plans) ?? {
      code,
      message: `\`data.template_file.${label}\` becomes \`local.${nameFor("rendered")}\`, which ${becomes}.`,
      notes: plans.flatMap(({ notes }) => notes),
      fix: { edits: plans.flatMap(({ edits, versionEdits }) => [...edits, ...versionEdits]) },
    }
  );
}

function survey(project: Project, member: Member): Survey | Refusal {
  const { module, definition } = member;
  const sites = blockerOf(project, member) ?? sitesOf(project, module, definition);
  if (isRefusal(sites)) return sites;
  // An override may add a count; the references are written for the merged block. A .tofu twin has no such say.
  const inForce = sites.filter((_, index) => !sites[index + 1]?.isOverride);
  const [repetition = "single", other] = new Set(inForce.map(({ args }) => repetitionOf(args)));
  if (other)
    return {
      code: "override-conflict",
      message: `The blocks that declare ${definition.address} differ in their count or for_each.`,
    };
  const references = liveReferences(project, module, definition.address).map((reference) =>
    planReference(module, reference, repetition),
  );
  return { module, definition, sites, references };
}

function planModule(
  project: Project,
  { module, definition, sites, references }: Survey,
  nameFor: Namer,
  stands: ReadonlySet<Stand>,
): Plan | Refusal {
  const replacements = allOf(sites.map((site) => planLocals(site, nameFor, stands)));
  if (isRefusal(replacements)) return replacements;
  const last = replacements.reduce((_, later) => later);
  const ordering = orderingEdits(last.writer.site, last.mentions);
  if (isRefusal(ordering)) return ordering;
  const version = requireVersion(project, module, ...neededVersion(replacements));
  if (!version.ok) return version.refusal;

  // An override can only replace a local, so each one is declared beside the base block too.
  const overriding = replacements.flatMap(({ writer }) => (writer.site.isOverride ? [...writer.locals] : []));
  const localsOf = ({ site, locals }: Writer) =>
    site.isOverride ? locals : new Map([...overriding.filter(([name]) => !locals.has(name)), ...locals]);
  return {
    module,
    definition,
    how: last.how,
    edits: [
      ...replacements.flatMap(({ writer, edits }) => [...blockEdits(writer, localsOf(writer)), ...edits]),
      ...references.flatMap((planned) => referenceEdits(planned, `local.${nameFor(planned.stand)}`)),
      ...ordering.edits,
    ],
    versionEdits: version.edits,
    notes: [...replacements.flatMap(({ notes }) => notes), ...ordering.notes, ...version.notes],
  };
}

function neededVersion(replacements: readonly Replacement[]): [version: string, feature: string] {
  if (replacements.some(({ how }) => how === "templatestring"))
    return ["1.9", "The template is not always a file or a literal, and templatestring()"];
  return replacements.some(({ unmarks }) => unmarks)
    ? ["0.15", "The template is given a sensitive value, and nonsensitive()"]
    : [BASELINE, "The rewrite"];
}
