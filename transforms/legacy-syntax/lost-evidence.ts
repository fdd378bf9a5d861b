// A fix may delete a module's last expression of 0.12, after which the next run would take it for code of 0.11.
import { addRequiredVersion } from "../../lib/terraform/refactor/settings.ts";
import { BASELINE } from "../../lib/terraform/versions.ts";
import { isOldStyle } from "./era.ts";
import type { Site, Surroundings, Verdict } from "./site.ts";

/** For a site that gave no verdict. If only the era spared it and the code no longer shows that, the module says so. */
export function stateEra({ verdict }: Site, around: Surroundings): Verdict | undefined {
  const { project, modules } = around;
  const [module] = modules;
  if (!module || typeof verdict !== "function" || project.workspace.changed.length === 0) return undefined;
  if (around.era !== "modern" || !modules.every((holder) => isOldStyle(project, holder))) return undefined;
  if (!verdict({ ...around, era: "either" })) return undefined;
  return {
    code: "version-stated",
    message: `No syntax is left to show that this was written for ${BASELINE} or later, so required_version says it.`,
    edits: addRequiredVersion(project, module, `>= ${BASELINE}`),
  };
}
