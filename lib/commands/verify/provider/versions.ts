// The two versions of a provider's code.
import path from "node:path";
import { UsageError } from "../../../core/errors.ts";
import { listOf } from "../../../core/wording.ts";
import { ancestry } from "../../../disk/paths.ts";
import type { ReportedFinding } from "../../../engine/result.ts";
import { type MigrationSettings, planPaths } from "../../migration.ts";
import { asItIs, committedVersions, NOTHING_PENDING, type Versions } from "../versions.ts";
import type { GoSandbox } from "./go.ts";

export interface ProviderVersions extends Versions {
  /** The pending fixes, each with the real path of its file. */
  readonly fixes?: readonly (ReportedFinding & { readonly real: string | undefined })[];
  /** They import a package that vendor/ lacks. */
  readonly needsVendoring?: boolean;
}

export async function pendingProviderVersions(
  { provider, modules }: GoSandbox,
  settings: MigrationSettings,
): Promise<ProviderVersions> {
  const { repository } = provider;
  // A module that is checked out beside the repository is another project.
  const paths = repository === undefined ? modules : [repository];
  const { changes, findings, errors, nextSteps } = await planPaths(paths, settings);
  const own = changes.flatMap(({ absolutePath: real, ...change }) =>
    real?.endsWith(".go") && isWithin(modules, real) ? [{ ...change, real }] : [],
  );
  const others = changes.map(({ file }) => file).filter((file) => !file.endsWith(".go"));
  const rest =
    others.length > 0
      ? [`The pending fixes to ${listOf(others)} are left out. Name their root module, or pass --all or --offline.`]
      : [];
  if (own.length === 0) {
    if (errors.length > 0) throw new UsageError(errors.join("\n"));
    return { original: asItIs, migrated: asItIs, notes: [NOTHING_PENDING, ...rest], touched: [] };
  }
  const realPaths = new Map(own.map(({ file, real }) => [file, real]));
  const vendoring = nextSteps.filter((step) => step.includes("`go mod vendor`"));
  return {
    original: asItIs,
    migrated: (mirror) => own.forEach(({ real, after }) => mirror.write(real, after)),
    notes: [
      ...errors,
      `The migrated code has the pending fixes to ${listOf([...realPaths.keys()])}.`,
      ...(vendoring.length > 0 ? ["Its copy needed `go mod vendor`, as the repository will after migrating."] : []),
      ...rest,
    ],
    touched: [...realPaths.values()],
    fixes: findings
      .filter(({ status }) => status === "fixed")
      .map((one) => ({ ...one, real: realPaths.get(one.file) })),
    needsVendoring: vendoring.length > 0,
  };
}

export function committedProviderVersions(
  { provider, modules }: GoSandbox,
  base: string,
  scratch: string,
  signal: AbortSignal,
): Promise<ProviderVersions> {
  const place = {
    repository: provider.repository,
    directory: provider.module,
    modules: [],
    neighbours: modules,
    isUnit: false,
  };
  const isSource = (file: string) => file.endsWith(".go") && isWithin(modules, file);
  return committedVersions(place, base, scratch, signal, {
    noun: "provider's Go code",
    isNew: (file) => isSource(file) && !isWithin([path.join(provider.module, "vendor")], file),
    readAmong: (changed) => changed.filter(isSource),
  });
}

function isWithin(directories: readonly string[], file: string): boolean {
  return ancestry(file).some((place) => directories.includes(place));
}
