// The fix for one `data "template_file"`: its blocks, every reference, its ordering and the version that it needs.
import type { Edit } from "../../lib/source.ts";
import { nameOf } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { BASELINE, requireVersion } from "../../lib/terraform/versions.ts";
import type { Finding } from "../../lib/transform.ts";
import { blockerOf } from "./blockers.ts";
import { type Replacement, replaceBlock } from "./locals.ts";
import { localNamer } from "./names.ts";
import { orderingEdits } from "./ordering.ts";
import { liveReferences, planReference, referenceEdits, type Stand } from "./references.ts";
import { allOf, isRefusal, type Refusal } from "./refusal.ts";
import { type Member, sharingConflict } from "./sharing.ts";
import { sitesOf } from "./site.ts";
import { repetitionOf } from "./writer.ts";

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

export function planDataSource(project: Project, group: readonly Member[]): Omit<Finding, "at"> {
  const [label = ""] = group.map(({ definition }) => nameOf(definition));
  const nameFor = localNamer(
    project,
    group.map(({ module }) => module),
    label,
  );
  const members = group.map((member) => {
    const { module, definition } = member;
    const sites = blockerOf(project, member) ?? sitesOf(project, module, definition);
    if (isRefusal(sites)) return sites;
    const [repetition = "single", other] = new Set(sites.map(({ args }) => repetitionOf(args)));
    if (other)
      return {
        code: "override-conflict",
        message: `An override gives ${definition.address} a count or for_each that its base block lacks.`,
      };
    const references = liveReferences(project, module, definition.address).map((reference) =>
      planReference(module, reference, repetition),
    );
    return { ...member, sites, references };
  });
  const ready = allOf(members);
  if (isRefusal(ready)) return ready;

  const stands = new Set<Stand>(ready.flatMap(({ references }) => references.map(({ stand }) => stand)));
  const plans = allOf(
    ready.map(({ sites, references, ...member }): Plan | Refusal => {
      const replacements = allOf(sites.map((site) => replaceBlock(site, nameFor, stands)));
      if (isRefusal(replacements)) return replacements;
      const [site, base, last] = [sites.at(-1), replacements[0], replacements.at(-1)];
      if (
        !site ||
        !base ||
        !last ||
        replacements.some(({ names }) => names.some((name) => !base.names.includes(name)))
      ) {
        return {
          code: "override-conflict",
          message: `The override of ${member.definition.address} needs locals that its base block does not.`,
        };
      }
      const ordering = orderingEdits(site, last.dropsVars);
      if (isRefusal(ordering)) return ordering;
      const version = requireVersion(project, member.module, ...neededVersion(replacements));
      if (!version.ok) return version.refusal;
      return {
        ...member,
        how: last.how,
        edits: [
          ...replacements.flatMap(({ edits }) => edits),
          ...references.flatMap((planned) => referenceEdits(planned, `local.${nameFor(planned.stand)}`)),
          ...ordering.edits,
        ],
        versionEdits: version.edits,
        notes: [...replacements.flatMap(({ notes }) => notes), ...ordering.notes, ...version.notes],
      };
    }),
  );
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

function neededVersion(replacements: readonly Replacement[]): [version: string, feature: string] {
  if (replacements.some(({ how }) => how === "templatestring"))
    return ["1.9", "The template is not always a file or a literal, and templatestring()"];
  return replacements.some(({ unmarks }) => unmarks)
    ? ["0.15", "The template is given a sensitive value, and nonsensitive()"]
    : [BASELINE, "The rewrite"];
}
