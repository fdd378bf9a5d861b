// Gives a resource or a data source another type and name, in its overrides and in every reference too.
import { type Edit, encloses, replace, type Span, textOf } from "../../core/source.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import { attributesOf } from "../../hcl/syntax/query.ts";
import { type Definition, nameOf } from "../module.ts";
import type { Project } from "../project.ts";
import { ignoredIn, usesOf } from "./attribute-reads.ts";
import { freeName, typePrefixOf } from "./free-name.ts";
import { jsonResourceToData, renameJsonBlock } from "./json.ts";
import { liveReferences } from "./live-references.ts";
import { mendMentions } from "./mentions/comments.ts";
import { isNamedInState } from "./moved.ts";
import { unquoteAround } from "./quotes.ts";
import type { Member } from "./shared-files.ts";
import type { FixWithCodes } from "./terraform-fix.ts";

/** The block's own name if that is free under `type` in every module, or else that name with a number. */
export function freeLabel(project: Project, group: readonly Member[], type: string): string {
  const [label = ""] = group.map(({ definition }) => nameOf(definition));
  // Another block of the old type will want its own name.
  return freeName([label], (name) =>
    group.some(
      ({ module, definition }) =>
        module.definitions.has(addressWith(definition, type, name)) ||
        isNamedInState(project, module, addressWith(definition, type, name)) ||
        (name !== label && module.definitions.has(typePrefixOf(definition.address) + name)),
    ),
  );
}

/**
 * A `type` that starts with `data.` makes a resource a data source. The fix's `other` edits are made here, because a
 * block in JSON may have to move with those inside it.
 */
export function rename(
  fix: FixWithCodes<never>,
  { module, definition }: Member,
  [type, name]: readonly [type: string, name: string],
  other: readonly Edit[] = [],
): void {
  const address = addressWith(definition, type, name);
  const references = liveReferences(fix.project, module, definition.address);
  const edits = new Set([
    ...other,
    ...references.map(({ file, span }) => replace(file, span, address)),
    ...references.flatMap(({ file, visit }) => unquoteAround(fix.project, module, file, visit)),
  ]);
  const typeLabel = type.replace(/^data\./, "");
  for (const { file, block } of definition.parts) {
    const becomesData = typeLabel !== type && block.type === "resource";
    if (file.syntax === "json") {
      const inner = [...edits].filter((edit) => edit.file === file.path && encloses(block.body, edit));
      for (const edit of inner) edits.delete(edit);
      fix.edit((becomesData ? jsonResourceToData : renameJsonBlock)(file, block, [typeLabel, name], inner));
      continue;
    }
    if (becomesData) fix.edit(replace(file, { start: block.start, end: block.typeEnd }, "data"));
    block.labels.forEach((label, index) => {
      const value = index === 0 ? typeLabel : name;
      if (value !== label.value) fix.edit(replace(file, label, file.text[label.start] === '"' ? `"${value}"` : value));
    });
  }
  fix.edit([...edits]);
  const oldType = new RegExp(String.raw`\b${definition.parts[0].block.labels[0]?.value}(?!["\w]|\.\w)`, "g");
  mendMentions(fix, { module, definition }, { address, noun: [oldType, typeLabel] });
}

/** Gives an argument another name: where it is set, in `ignore_changes`, and in every read that `usesOf` can follow. */
export function attributeRenames(project: Project, member: Member, from: string, to: string): Edit[] {
  const renamed = (file: Document, span: Span): Edit => {
    const start = span.start + Math.max(0, textOf(file, span).lastIndexOf(from));
    return replace(file, { start, end: start + from.length }, to);
  };
  return [
    ...member.definition.parts.flatMap((part) => [
      ...attributesOf(part.block.body).flatMap(({ name, start, nameEnd: end }) =>
        name === from ? renamed(part.file, { start, end }) : [],
      ),
      ...ignoredIn(part, from).map(({ node: { start } }) => renamed(part.file, { start, end: start + from.length })),
    ]),
    ...usesOf(project, member).flatMap(({ file, reads = [] }) =>
      reads.flatMap(({ name, step }) => (name === from ? renamed(file, step) : [])),
    ),
  ];
}

function addressWith({ parts: [{ block }] }: Definition, type: string, name: string): string {
  return `${block.type === "resource" || type.includes(".") ? "" : `${block.type}.`}${type}.${name}`;
}
