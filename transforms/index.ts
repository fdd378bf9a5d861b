import { UsageError } from "../lib/core/errors.ts";
import { declaredOptions, flagOf } from "../lib/core/options.ts";
import type { Transform } from "../lib/core/transform.ts";
import { computedBlock } from "./computed-block/index.ts";
import { countVariable } from "./count-variable/index.ts";
import { forEach } from "./for-each/index.ts";
import { legacySyntax } from "./legacy-syntax/index.ts";
import { nullResource } from "./null-resource/index.ts";
import { templateFile } from "./template-file/index.ts";
import { templateResource } from "./template-resource/index.ts";

/**
 * In the order in which they run: old syntax goes first, so that the others write into modern code, and for-each
 * comes before null-resource, since saved plans have the old addresses.
 */
export const transforms: readonly Transform[] = [
  legacySyntax,
  templateFile,
  templateResource,
  countVariable,
  forEach,
  nullResource,
  computedBlock,
];

export interface Selection {
  /** Run only the transforms with these ids. */
  readonly only?: readonly string[];
  /** Run all transforms but those with these ids. */
  readonly skip?: readonly string[];
  /** Run these opt-in transforms as well. */
  readonly also?: readonly string[];
}

/** The transforms that run, and the opt-in ones that a default run only tells of. `given` has the options too. */
export function selectTransforms(
  given: Selection,
  available = transforms,
): { transforms: Transform[]; idle: Transform[] } {
  const { only = [], skip = [], also = [] } = given;
  const ids = available.map(({ id }) => id);
  const unknown = [...only, ...skip, ...also].find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new UsageError(`There is no transform "${unknown}". Choose from ${ids.join(", ")}.`);

  const values = new Map<string, unknown>(Object.entries(given));
  const owners = available.filter(({ id }) => only.length === 0 || only.includes(id) || also.includes(id));
  const implied = Object.entries(declaredOptions(owners)).map(
    ([name, one]) => one.switchesOn?.[String(values.get(name))],
  );
  const isWanted = ({ id, isOptIn }: Transform) =>
    also.includes(id) || implied.includes(id) || (only.length > 0 ? only.includes(id) : !isOptIn);
  const kept = available.filter(({ id }) => !skip.includes(id));
  const chosen = kept.filter(isWanted);

  const read = declaredOptions(chosen);
  for (const transform of kept) {
    for (const [name, { type }] of Object.entries(declaredOptions([transform]))) {
      if (type === "files" && !read[name] && [values.get(name) ?? []].flat().length > 0)
        throw new UsageError(
          `--${flagOf(name)} is for ${transform.id}, which does not run. Add --also ${transform.id}.`,
        );
    }
  }
  const followedBy = available
    .filter((transform) => !chosen.includes(transform))
    .flatMap(({ id, summary, reasons, whenSkipped: run }) => (run ? { id, summary, reasons, run } : []));
  return {
    transforms: chosen.map((transform) => ({ ...transform, followedBy })),
    idle: only.length > 0 ? [] : kept.filter((transform) => !isWanted(transform)),
  };
}
