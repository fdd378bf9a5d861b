// The outcome of `verify --offline`. It is the JSON report as it stands: fields may be added, never changed.
import { structuredPatch } from "diff";
import { isObject } from "../../../core/json.ts";
import type { UncomparedSite, Verification } from "../result.ts";
import type { Mismatch } from "./judge.ts";

export type SitePlace = Omit<UncomparedSite, "cause">;

export interface OfflineVerification extends Verification {
  readonly offline: {
    readonly compared: readonly (SitePlace & { readonly samples: number })[];
    readonly differences: readonly SampleDifference[];
  };
}

export interface SampleDifference extends SitePlace {
  /** Which value of the site differs. */
  readonly value: string;
  /** The directory whose variables were sampled, and the calls from it down to the site. */
  readonly root: string;
  readonly calls: readonly string[];
  readonly sampleSet: string;
  /** The made-up values, as JSON. Those that are not listed are the tree's own. */
  readonly samples: Readonly<Record<string, string>>;
  /** Each starts with `-` or `+`, or with `@` where it names a place. */
  readonly lines: readonly string[];
}

export function differingLines({ before, after }: Pick<Mismatch, "before" | "after">): string[] {
  return "error" in after ? ["@ the migrated code fails", `+${after.error}`] : linesAt("", before, after.value);
}

function linesAt(place: string, before: unknown, after: unknown): string[] {
  const at = (...words: string[]) => [place, ...words].filter(Boolean).join(", ");
  if (typeof before === "string" && typeof after === "string") {
    const { hunks } = structuredPatch("", "", before, after, "", "", { context: 0 });
    const marked = (line: string) => (line.startsWith("\\") ? "@ with no line end" : line);
    return hunks.flatMap(({ oldStart, lines }) => [`@ ${at(`line ${oldStart}`)}`, ...lines.map(marked)]);
  }
  const keysOf = (value: unknown) => (Array.isArray(value) || isObject(value) ? Object.keys(value) : undefined);
  const keys = keysOf(before);
  if (keys && JSON.stringify(keys) === JSON.stringify(keysOf(after)) && Array.isArray(before) === Array.isArray(after))
    return keys.flatMap((key) => linesAt(`${place}[${key}]`, Object(before)[key], Object(after)[key]));
  const [was, is] = [before, after].map((value) => JSON.stringify(value));
  return was === is ? [] : [...(place ? [`@ ${place}`] : []), `-${was}`, `+${is}`];
}
