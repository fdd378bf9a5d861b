// What a report needs to know besides the migration itself.
import { commonReasons } from "../engine/reasons.ts";
import type { ReportedFinding } from "../engine/result.ts";
import type { Reason, Transform } from "../transform.ts";

export interface ReportContext {
  /** Whether the fixes are on disk, or only would be made. */
  readonly written: boolean;
  /** Those whose summaries and reasons the report may quote. */
  readonly transforms: readonly Transform[];
}

/** What `tfshift explain` says of the finding's code. */
export function reasonOf({ transform, code }: ReportedFinding, { transforms }: ReportContext): Reason | undefined {
  return transforms.find(({ id }) => id === transform)?.reasons[code] ?? commonReasons[code];
}
