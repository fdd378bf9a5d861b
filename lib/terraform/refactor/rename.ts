// Gives a resource or a data source another type and name, in its overrides and in every reference too.
import { type Edit, replace } from "../../core/source.ts";
import { type Definition, nameOf, type PlacedBlock } from "../module.ts";
import { freeName, typePrefixOf } from "./free-name.ts";
import { jsonResourceToData, renameJsonBlock } from "./json.ts";
import { liveReferences } from "./live-references.ts";
import type { Member } from "./shared-files.ts";
import type { FixWithCodes } from "./terraform-fix.ts";

/** The block's own name if that is free under `type` in every module, or else that name with a number. */
export function freeLabel(group: readonly Member[], type: string): string {
  const [label = ""] = group.map(({ definition }) => nameOf(definition));
  // Another block of the old type will want its own name.
  return freeName([label], (name) =>
    group.some(
      ({ module: { definitions }, definition }) =>
        definitions.has(addressWith(definition, type, name)) ||
        (name !== label && definitions.has(typePrefixOf(definition.address) + name)),
    ),
  );
}

/**
 * A `type` that starts with `data.` makes a resource a data source. `editsInside` gives any edits to a block's body.
 * They are made here because a block in JSON may have to move.
 */
export function rename(
  fix: FixWithCodes<never>,
  { module, definition }: Member,
  [type, name]: readonly [type: string, name: string],
  editsInside: (part: PlacedBlock) => Edit[] = () => [],
): void {
  const typeLabel = type.replace(/^data\./, "");
  for (const part of definition.parts) {
    const { file, block } = part;
    const becomesData = typeLabel !== type && block.type === "resource";
    if (file.syntax === "json") {
      fix.edit((becomesData ? jsonResourceToData : renameJsonBlock)(file, block, [typeLabel, name], editsInside(part)));
      continue;
    }
    if (becomesData) fix.edit(replace(file, { start: block.start, end: block.typeEnd }, "data"));
    block.labels.forEach((label, index) => {
      const value = index === 0 ? typeLabel : name;
      if (value !== label.value) fix.edit(replace(file, label, file.text[label.start] === '"' ? `"${value}"` : value));
    });
    fix.edit(editsInside(part));
  }
  for (const { file, span } of liveReferences(fix.project, module, definition.address))
    fix.edit(replace(file, span, addressWith(definition, type, name)));
}

function addressWith({ parts: [{ block }] }: Definition, type: string, name: string): string {
  return `${block.type === "resource" || type.includes(".") ? "" : `${block.type}.`}${type}.${name}`;
}
