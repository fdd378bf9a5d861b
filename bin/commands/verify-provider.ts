// `tfshift verify` in a provider's repository.
import type { Provider } from "../../lib/commands/verify/provider/locate.ts";
import type { Verification } from "../../lib/commands/verify/result.ts";
import { UsageError } from "../../lib/core/errors.ts";
import { toJson } from "../../lib/report/json.ts";
import { type MigrationFlags, settingsFrom } from "../migration-flags.ts";
import { emit, isTerminal, outputAppearance, type OutputFlags } from "../output.ts";

type Flags = MigrationFlags &
  Pick<OutputFlags, "color" | "output"> & {
    readonly path?: string;
    readonly base?: string;
    readonly terraformBin?: string;
  };

const PLANNING_ONLY = ["var", "var-file", "backend-config"];

export async function providerIn(flags: Flags): Promise<Provider | undefined> {
  if (flags["plans"]) return undefined;
  const { findProvider } = await import("../../lib/commands/verify/provider/locate.ts");
  const stray = PLANNING_ONLY.find((name) => flags[name]);
  const provider = findProvider(flags.path ?? ".", { prefersRoot: stray !== undefined });
  if (provider && stray !== undefined)
    throw new UsageError(
      `A provider is verified without a plan, so --${stray} has no use. To plan, name a root module.`,
    );
  return provider;
}

export async function runProvider(provider: Provider, flags: Flags): Promise<Verification["verdict"]> {
  const { verifyProvider } = await import("../../lib/commands/verify/provider/index.ts");
  const { wordingOfProvider } = await import("../../lib/commands/verify/provider/wording.ts");
  const { renderVerification } = await import("../../lib/commands/verify/report.ts");
  const verification = await verifyProvider(provider, {
    migration: settingsFrom(flags),
    base: flags.base,
    terraformBin: flags.terraformBin,
    onProgress: (step) => isTerminal(process.stderr) && process.stderr.write(`${step}...\n`),
  });
  const wording = wordingOfProvider(verification);
  if (flags.output !== undefined) process.stderr.write(`${wording.summary}\n`);
  const isJson = flags["format"] === "json";
  await emit(
    isJson ? toJson(verification) : renderVerification(verification, outputAppearance(flags).color, wording),
    flags,
  );
  return verification.verdict;
}
