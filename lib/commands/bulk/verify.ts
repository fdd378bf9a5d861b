// `bulk --verify`: runs `verify --offline` on one repository, and leaves the result in its folder.
import fs from "node:fs";
import { UsageError } from "../../core/errors.ts";
import { toJson } from "../../report/json.ts";
import { type OfflineSettings, verifyOffline } from "../verify/offline/index.ts";
import type { OfflineVerification } from "../verify/offline/result.ts";
import { failed } from "../verify/result.ts";
import { withVerification } from "./commit-message.ts";
import type { Folder } from "./folder.ts";
import type { Verified } from "./outcome.ts";
import { writeWhole } from "./stored.ts";

const MOST_PROBLEMS = 5;

/** An `earlier` result stands if it compared more, as where git no longer gives the original. */
export async function verifyRepository(
  settings: OfflineSettings,
  folder: Folder,
  earlier?: Verified,
): Promise<Verified> {
  const verification = await verifyOffline(["."], settings).catch((error: unknown): OfflineVerification => {
    if (!(error instanceof UsageError)) throw error;
    return { ...failed([], [error.message]), offline: { compared: [], differences: [] } };
  });
  const { verdict, sites, offline, notes } = verification;
  if (earlier && earlier.compared > sites.compared) return earlier;
  // No line of a rendered text goes into a commit message.
  const problems = [
    ...offline.differences.map((one) => `${one.file}:${one.line}: ${one.address} differs with ${one.sampleSet}.`),
    ...sites.uncompared.map((one) => `${one.file}:${one.line}: ${one.address} was not compared.`),
    ...(sites.changed === 0 ? notes : []),
  ].slice(0, MOST_PROBLEMS);
  const verified = { verdict, changed: sites.changed, compared: sites.compared, problems };
  writeWhole(folder.verification, toJson(verification));
  writeWhole(folder.commitMessage, withVerification(fs.readFileSync(folder.commitMessage, "utf8"), verified));
  return verified;
}
