// `verify --all`.
import type { MigrationSettings } from "../../lib/commands/migration.ts";
import type { Survey, SurveySettings } from "../../lib/commands/verify/all/index.ts";
import { toJson } from "../../lib/report/json.ts";
import { emit, outputAppearance, type OutputFlags } from "../output.ts";
import { Progress } from "../progress.ts";

type Flags = Omit<SurveySettings, "migration"> &
  Pick<OutputFlags, "color" | "output"> & { path?: string; format?: string };

export async function verifyEveryRoot(flags: Flags, migration: MigrationSettings): Promise<Survey["verdict"]> {
  const { verifyAll } = await import("../../lib/commands/verify/all/index.ts");
  const { renderSurvey, summaryOfSurvey } = await import("../../lib/commands/verify/all/report.ts");
  const progress = new Progress();
  const survey = await progress.during("Finding the roots", () =>
    verifyAll(flags.path ?? ".", { ...flags, migration, onProgress: (step) => progress.show(step) }),
  );
  if (flags.output !== undefined) process.stderr.write(`${summaryOfSurvey(survey)}\n`);
  await emit(flags.format === "json" ? toJson(survey) : renderSurvey(survey, outputAppearance(flags).color), flags);
  return survey.verdict;
}
