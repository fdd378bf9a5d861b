import { UsageError } from "../lib/core/errors.ts";
import type { Transform } from "../lib/core/transform.ts";
import { computedBlock } from "./computed-block/index.ts";
import { countVariable } from "./count-variable/index.ts";
import { legacySyntax } from "./legacy-syntax/index.ts";
import { templateFile } from "./template-file/index.ts";

/** In the order in which they run: old syntax goes first, so that the others write into modern code. */
export const transforms: readonly Transform[] = [legacySyntax, templateFile, countVariable, computedBlock];

export interface Selection {
  readonly only?: readonly string[];
  readonly skip?: readonly string[];
}

export function selectTransforms({ only = [], skip = [] }: Selection, available = transforms): Transform[] {
  const ids = available.map(({ id }) => id);
  const unknown = [...only, ...skip].find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new UsageError(`There is no transform "${unknown}". Choose from ${ids.join(", ")}.`);
  return available.filter(({ id }) => (only.length === 0 || only.includes(id)) && !skip.includes(id));
}
