// The provider requirement that `cloudinit_config` needs.
import { appendJsonProperty, appendToBlock, quote, startsLine } from "../../lib/hcl/edit/layout.ts";
import { attributeOf, blocksOf, stringValue } from "../../lib/hcl/syntax/query.ts";
import { entry, mapPer } from "../../lib/core/memo.ts";
import { type Edit, indentAt, insert, lineEndAt, lineStart, locate, replace } from "../../lib/core/source.ts";
import { floorOf, isBelow, reaches } from "../../lib/terraform/constraints.ts";
import type { Module } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { constraintsOn, lockEntriesOf, type Requirement, requirementsOf } from "../../lib/terraform/providers.ts";
import { addSetting } from "../../lib/terraform/refactor/settings.ts";
import { declaredOldestVersion } from "../../lib/terraform/versions.ts";
import type { Refusal } from "./refusal.ts";

const NAME = "cloudinit";
const SOURCE = `hashicorp/${NAME}`;

/** 2.3.0 and 2.3.1 mishandle unknown parts and empty content. */
const OLDEST = "2.3.2";
const CONSTRAINT = `>= ${OLDEST}`;

type Outcome = { edits: Edit[]; nextSteps: string[] } | Refusal;

const outcomes = mapPer<Project, Module, Outcome>();

export function requireCloudinit(project: Project, module: Module): Outcome {
  return entry(outcomes(project), module, () => planRequirement(project, module));
}

function planRequirement(project: Project, module: Module): Outcome {
  const existing = requirementsOf(module).find(({ attribute }) => attribute.name === NAME);
  if (existing && !existing.source.endsWith(SOURCE)) {
    const related = [{ at: locate(existing.file, existing.attribute), message: "It is required here." }];
    return {
      code: "cloudinit-version",
      message: `In this module the name ${NAME} stands for ${existing.source}.`,
      related,
    };
  }
  const roots = project.rootsOf(module);
  const pin = [...new Set([module, ...roots].flatMap((root) => project.withCallees(root)))]
    .flatMap((related) => constraintsOn(related, NAME))
    .find(({ text }) => !reaches(text, OLDEST));
  if (pin) {
    const related = [{ at: locate(pin.file, pin.node), message: "The constraint is here." }];
    return {
      code: "cloudinit-version",
      message: `The rewrite needs ${SOURCE} ${OLDEST}, which ${quote(pin.text)} rules out.`,
      related,
    };
  }

  const isLockedOld = roots
    .flatMap(({ directory }) => lockEntriesOf(project.workspace, directory, NAME))
    .some(({ block }) => isBelow(stringValue(attributeOf(block.body, "version")?.value) ?? OLDEST, OLDEST));
  return {
    edits: existing ? raiseFloor(existing) : addRequirement(project, module),
    nextSteps: [`Run \`terraform init${isLockedOld ? " -upgrade" : ""}\` to install ${SOURCE} ${OLDEST} or newer.`],
  };
}

function raiseFloor({ file, attribute: { value }, version }: Requirement): Edit[] {
  const text = stringValue(version);
  if (version && text !== undefined) {
    if (!isBelow(floorOf(text) ?? "0", OLDEST)) return [];
    return [replace(file, version, quote(/^\s*>=?[^,]*$/.test(text) ? CONSTRAINT : `${text}, ${CONSTRAINT}`))];
  }
  const last = value.kind === "object" ? value.items.at(-1) : undefined;
  if (!last) return [];
  if (file.syntax === "json") return [appendJsonProperty(file, value, "version", quote(CONSTRAINT))];
  const item = `version = ${quote(CONSTRAINT)}`;
  const close = value.end - 1;
  if (!startsLine(file.text, close)) return [insert(file, last.end, `, ${item}`)];
  const line = indentAt(file.text, last.start) + item + lineEndAt(file.text, last.start);
  return [insert(file, lineStart(file.text, close), line)];
}

function addRequirement(project: Project, module: Module): Edit[] {
  // `source` came with 0.13. Before it, the name alone means HashiCorp's provider.
  const hasSources =
    !isBelow(declaredOldestVersion(project, module), "0.13") ||
    requirementsOf(module).some(({ attribute }) => attribute.value.kind === "object");
  const lines = hasSources
    ? [`${NAME} = {`, `  source  = ${quote(SOURCE)}`, `  version = ${quote(CONSTRAINT)}`, "}"]
    : [`${NAME} = ${quote(CONSTRAINT)}`];
  const json = hasSources ? `{ "source": "${SOURCE}", "version": "${CONSTRAINT}" }` : `"${CONSTRAINT}"`;
  for (const { file, block, isOverride } of module.blocksOfType("terraform")) {
    const [list] = isOverride ? [] : blocksOf(block.body, "required_providers");
    if (list)
      return file.syntax === "json"
        ? [appendJsonProperty(file, list.body, NAME, json)]
        : appendToBlock(file, list, lines);
  }
  const name = "required_providers";
  return addSetting(project, module, {
    name,
    lines: [`${name} {`, ...lines.map((line) => `  ${line}`), "}"],
    json: `{ "${NAME}": ${json} }`,
  });
}
