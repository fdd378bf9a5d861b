// Goes through the modules that name the template provider.
import { mapPer } from "../../../lib/core/memo.ts";
import { locate } from "../../../lib/core/source.ts";
import { addressOf, argumentOf, type Definition, type Module } from "../../../lib/terraform/module.ts";
import { isUndisturbed } from "../../../lib/terraform/neighbourhoods.ts";
import { type Project, projectOf } from "../../../lib/terraform/project.ts";
import { declarationsOf, modulesNamingProvider, templateBlocksOf } from "../../../lib/terraform/template-provider.ts";
import { testsOf } from "../../../lib/terraform/tests.ts";
import type { Finding, Workspace } from "../../../lib/core/transform.ts";
import { shellWord } from "../../../lib/core/wording.ts";
import { planCloudinit, TEMPLATE_CLOUDINIT } from "../fix/cloudinit.ts";
import { planDataSource } from "../fix/data-source.ts";
import { testFindings } from "../provider-in-tests.ts";
import { declarationFinding, lockFindings } from "../provider.ts";
import { sharingGroup } from "../sharing.ts";
import { TEMPLATE_FILE } from "./site.ts";

export function findAll(workspace: Workspace): Finding[] {
  const project = projectOf(workspace);
  const naming = modulesNamingProvider(project);
  const planned = new Set<Definition>();
  const namedAtFirst = ({ directory }: Module) => {
    const module = projectOf(workspace.original).module(directory);
    return templateBlocksOf(module).length + declarationsOf(module).length > 0;
  };
  return [
    ...naming.flatMap((module) => [...standingOrNew(project, module, planned), ...brokenFindings(project, module)]),
    ...declarationFindings(project, naming),
    ...naming.flatMap((module) => lockFindings(project, module, namedAtFirst)),
    ...testFindings(workspace),
  ];
}

function declarationFindings(project: Project, naming: readonly Module[]): Finding[] {
  // A callee that says nothing of the provider may still be handed it.
  const handed = naming
    .flatMap((module) => project.callsIn(module))
    .flatMap((call) => (argumentOf(call.definition, "providers") ? (project.calleeOf(call) ?? []) : []));
  const findings = [...new Set([...naming, ...handed])].flatMap((module) => declarationFinding(project, module) ?? []);
  // Modules that share a file find the same declaration.
  return [...new Map(findings.map((finding) => [`${finding.at.file}:${finding.at.start}`, finding])).values()];
}

function brokenFindings(project: Project, module: Module): Finding[] {
  return [...module.broken, ...testsOf(project, module).broken].map(({ finding }) => finding);
}

/** By its directory, the latest findings of a module in which no block could be fixed. */
const refusals = mapPer<Workspace, string, { workspace: Workspace; findings: Finding[] }>();

/** A block that has to stay would otherwise be planned again in every round. */
function standingOrNew(project: Project, module: Module, planned: Set<Definition>): Finding[] {
  const { workspace } = project;
  const { directory } = module;
  const earlier = refusals(workspace.original).get(directory);
  if (earlier && isUndisturbed(earlier.workspace, workspace, directory)) return earlier.findings;
  const findings = blockFindings(project, module, planned);
  // A shared file brings in other modules, and whether a template may be edited depends on all of the tree.
  const isOwnMatter = ({ fix, code }: Finding) => !fix && code !== "template-needs-edit";
  const standsAlone = () => module.files.every((file) => project.modulesHolding(file).length === 1);
  if (findings.length > 0 && findings.every(isOwnMatter) && standsAlone())
    refusals(workspace.original).set(directory, { workspace, findings });
  return findings;
}

function blockFindings(project: Project, module: Module, planned: Set<Definition>): Finding[] {
  return templateBlocksOf(module).flatMap(({ file, block, isInCheck }): Finding[] => {
    const at = locate(file, block);
    const address = addressOf(block) ?? block.type;
    const definition = module.definitions.get(address);
    if (isInCheck)
      return [
        {
          code: "in-check-block",
          at,
          message: `${address} is scoped to a check block, where its errors are only warnings.`,
        },
      ];
    if (definition && planned.has(definition)) return [];
    if (block.type === "resource") {
      const loss = block.labels[0]?.value === "template_dir" ? ", which deletes its directory" : "";
      const help = `Write its replacement, delete the block and run \`terraform state rm ${shellWord(address)}\` (with the module's prefix) before the next plan.`;
      return [
        {
          code: "managed-resource",
          at,
          message: `${address} is a managed resource: removing it plans a destroy${loss}.`,
          help,
        },
      ];
    }
    const plan = address.startsWith(TEMPLATE_FILE)
      ? planDataSource
      : address.startsWith(TEMPLATE_CLOUDINIT)
        ? planCloudinit
        : undefined;
    if (!definition || !plan)
      return [
        {
          code: "unknown-argument",
          at,
          message: "This is no data source that the template provider has, or its labels are wrong.",
        },
      ];

    const group = sharingGroup(project, { module, definition });
    for (const member of group) planned.add(member.definition);
    const outcome = plan(project, group);
    // One finding for each distinct block, all with the same fix.
    const bases = new Map(group.map((member) => [member.definition.parts[0].block, member.definition.parts[0].file]));
    return [...bases].map(([base, home]) => ({ at: locate(home, base), ...outcome }));
  });
}
