// What the report of `verify --offline`, a fleet report and a commit message say alike.
import { plural } from "../../../core/wording.ts";
import type { Sites, Verification } from "../result.ts";

export const EVIDENCE =
  "Samples are evidence, not a plan: they show nothing of a state, or of values that were not tried.";

type Counts = Pick<Verification, "verdict"> & Pick<Sites, "changed" | "compared">;

export function offlineSummary({ verdict, changed, compared }: Counts): string {
  if (verdict === "failed") return "Not verified.";
  if (changed === 0) return "Inconclusive: there is no site to compare.";
  const words = {
    same: "Same on every sample",
    different: "Different on a sample",
    inconclusive: "Inconclusive: not every site could be compared",
  };
  return `${words[verdict]}. Compared ${compared} of ${plural(changed, "changed site")}.`;
}
