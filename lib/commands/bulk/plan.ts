// Plans one repository, and leaves the patch, the report and the commit message in its folder.
import type { Migration } from "../../engine/result.ts";
import { type MigrationSettings, planPaths } from "../migration.ts";
import { toJson, toJsonReport } from "../../report/json.ts";
import { renderPatch } from "../../report/patch.ts";
import { positionOf } from "../../core/source.ts";
import { TEMPLATE_PROVIDER } from "../../terraform/provider-uses.ts";
import type { Transform, Workspace } from "../../core/transform.ts";
import { commitMessage } from "./commit-message.ts";
import type { Folder } from "./folder.ts";
import { type Tally, tallyOf } from "./outcome.ts";
import { writeWhole } from "./stored.ts";

export async function planRepository(
  directory: string,
  settings: MigrationSettings,
  folder: Folder,
): Promise<{ migration: Migration; tally: Tally }> {
  const uses = { before: 0, after: [] as string[] };
  const observer: Transform = {
    id: "bulk-observer",
    summary: "Changes nothing, and sees what asks for the template provider before and after",
    reasons: {},
    run: () => [],
    nextSteps(before, after) {
      uses.before = TEMPLATE_PROVIDER.usesIn(before).length;
      uses.after = describeUses(after);
      return [];
    },
  };
  const migration = await planPaths(["."], {
    ...settings,
    cwd: directory,
    transforms: [...settings.transforms, observer],
  });
  writeWhole(folder.report, toJson(toJsonReport(migration)));
  writeWhole(folder.patch, renderPatch(migration.changes));
  if (migration.changes.length > 0) writeWhole(folder.commitMessage, commitMessage(migration));
  return { migration, tally: tallyOf(migration, uses) };
}

function describeUses(workspace: Workspace): string[] {
  return TEMPLATE_PROVIDER.usesIn(workspace).map(({ at, what }) => {
    const source = workspace.read(at.file);
    return `${workspace.display(at.file)}:${source ? positionOf(source, at.start).line : 1}: ${what}`;
  });
}
