import { UsageError } from "../lib/core/errors.ts";
import type { Transform } from "../lib/core/transform.ts";
import { computedBlock } from "./computed-block/index.ts";
import { countVariable } from "./count-variable/index.ts";
import { legacySyntax } from "./legacy-syntax/index.ts";
import { templateFile } from "./template-file/index.ts";

/** In the order in which they run: old syntax goes first, so that the others write into modern code. */
export const transforms: readonly Transform[] = [legacySyntax, templateFile, countVariable, computedBlock];

export interface Selection {
  /** Run only the transforms with these ids. */
  readonly only?: readonly string[];
  /** Run all transforms but those with these ids. */
  readonly skip?: readonly string[];
  /** Run these opt-in transforms as well. */
  readonly also?: readonly string[];
}

export function selectTransforms({ only = [], skip = [], also = [] }: Selection, available = transforms): Transform[] {
  const ids = available.map(({ id }) => id);
  const unknown = [...only, ...skip, ...also].find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new UsageError(`There is no transform "${unknown}". Choose from ${ids.join(", ")}.`);
  const isWanted = ({ id, isOptIn }: Transform) =>
    also.includes(id) || (only.length > 0 ? only.includes(id) : !isOptIn);
  return available.filter((transform) => isWanted(transform) && !skip.includes(transform.id));
}
