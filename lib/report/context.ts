// What a report needs to know besides the migration itself.
import { type Reason, reasonFor } from "../core/reasons.ts";
import type { ReportedFinding } from "../engine/result.ts";
import type { Transform } from "../core/transform.ts";

export interface ReportContext {
  /** Whether the fixes are on disk, or only would be made. */
  readonly written: boolean;
  /** Those whose summaries and reasons the report may quote. */
  readonly transforms: readonly Transform[];
  /** The version of tfshift. */
  readonly version: string;
  /** GitHub looks for a file from the top of the checkout, wherever the step ran. */
  readonly pathInCheckout?: (file: string) => string;
}

/** A recovery belongs to no transform, and is reported as `common`. */
export function purposeOf(transform: string, { transforms }: ReportContext): string {
  if (transform === "common") return "Recovers a write that an earlier run left unfinished.";
  return transforms.find(({ id }) => id === transform)?.summary ?? "";
}

/** What `tfshift explain` says of the finding's code. */
export function reasonOf({ transform, code }: ReportedFinding, { transforms }: ReportContext): Reason | undefined {
  return reasonFor(code, transforms.find(({ id }) => id === transform)?.reasons);
}
