// Builds a provider before and after a migration, vets it, and compares the schemas that the two binaries serve.
import { UsageError } from "../../../core/errors.ts";
import { listOf } from "../../../core/wording.ts";
import { relative } from "../../../disk/paths.ts";
import { findProgram, findTerraform } from "../find-terraform.ts";
import type { VerifySettings } from "../index.ts";
import { doubted, failed, type Failure, isFailure, type UncomparedSite, type Verification } from "../result.ts";
import { withScratch } from "../scratch.ts";
import { compareSchemas, type SchemaComparison, type SchemaDifference } from "./compare-schemas.ts";
import { GoSandbox, type Side } from "./go.ts";
import type { Provider } from "./locate.ts";
import { type Reach, reachOf } from "./packages.ts";
import { type ProviderVerification, schemaDifferences, vetDifference } from "./result.ts";
import { SchemaPrinter, type Served } from "./served-schema.ts";
import { committedProviderVersions, pendingProviderVersions, type ProviderVersions } from "./versions.ts";
import { newFindings, vet, type VetFinding } from "./vet.ts";

type Settings = Pick<VerifySettings, "migration" | "base" | "terraformBin" | "onProgress">;

interface Examined extends Served {
  readonly findings: readonly VetFinding[];
}

type Outcome = Verification & { readonly provider?: Partial<ProviderVerification["provider"]> };

const NO_CRUD =
  "The provider's CRUD code was not run: this shows nothing of what Create, Read, Update and Delete do. Run its acceptance tests for that.";

const SET_AS_LIST = "A set block became a list. If the migration was made with --set-as-list, pass that here too.";

/** How often the schemas are printed again to tell a difference from a text that the order of a Go map decides. */
const REPEATS = 3;

export function verifyProvider(provider: Provider, settings: Settings): Promise<ProviderVerification> {
  const { base, migration, terraformBin } = settings;
  return withScratch(async (scratch, signal) => {
    const sandbox = await GoSandbox.open(provider, scratch, signal);
    const terraform = terraformBin === undefined ? findProgram(["terraform", "tofu"]) : findTerraform(terraformBin, []);
    if (terraform === undefined)
      throw new UsageError("Neither terraform nor tofu is on the PATH. Name one with --terraform-bin.");
    const versions = await (base === undefined
      ? pendingProviderVersions(sandbox, migration)
      : committedProviderVersions(sandbox, base, scratch, signal));
    const printer = (side: Side) => new SchemaPrinter(side, terraform, scratch, sandbox.mirror, signal);
    const printers = { original: printer("original"), migrated: printer("migrated") };
    const outcome = await new ProviderRun(sandbox, versions, printers, settings).verify();
    return {
      ...outcome,
      notes: [...versions.notes, ...outcome.notes, NO_CRUD],
      provider: { main: relative(process.cwd(), provider.main), converted: [], vetted: [], ...outcome.provider },
    };
  });
}

class ProviderRun {
  constructor(
    private readonly sandbox: GoSandbox,
    private readonly versions: ProviderVersions,
    private readonly printers: Readonly<Record<Side, SchemaPrinter>>,
    private readonly settings: Settings,
  ) {}

  async verify(): Promise<Outcome> {
    const { sandbox, versions } = this;
    if (versions.touched.length === 0) {
      // A provider that cannot be built at all is worth more words than that nothing changed.
      const served = await this.serve("original");
      return isFailure(served)
        ? failed([served], [])
        : { ...failed([], versions.doubts ?? []), verdict: "inconclusive", basis: "unchanged" };
    }
    // The migrated code goes first: if vet finds nothing in it, the original need not be vetted.
    const after = await this.examineMigrated();
    const served = await this.serve("original");
    if (isFailure(served)) return failed([served], []);
    if (isFailure(after)) return { ...failed([after], []), basis: "original-only" };
    const existing = after.findings.length > 0 ? await reachOf(sandbox, "original", versions.touched) : undefined;
    const findings =
      existing && !isFailure(existing) ? await vet(sandbox, "original", existing.affected) : (existing ?? []);
    return isFailure(findings) ? failed([findings], []) : this.judge({ ...served, findings }, after);
  }

  private async serve(side: Side): Promise<Served | Failure> {
    const { sandbox, versions, printers } = this;
    this.settings.onProgress?.(`Building the ${side} provider`);
    await sandbox.load(versions[side]);
    if (side === "migrated" && versions.needsVendoring) {
      const vendored = await sandbox.go(side, ["mod", "vendor"]);
      if (isFailure(vendored)) return vendored;
    }
    const built = await sandbox.build(side, printers[side].binary);
    return isFailure(built) ? built : printers[side].print();
  }

  private async examineMigrated(): Promise<(Examined & Reach) | Failure> {
    const served = await this.serve("migrated");
    if (isFailure(served)) return served;
    this.settings.onProgress?.("Running go vet");
    const reach = await reachOf(this.sandbox, "migrated", this.versions.touched);
    if (isFailure(reach)) return reach;
    const findings = await vet(this.sandbox, "migrated", reach.affected);
    return isFailure(findings) ? findings : { ...served, ...reach, findings };
  }

  private async judge(before: Examined, after: Examined & Reach): Promise<Outcome> {
    const { setAsList } = this.settings.migration;
    const comparison = compareSchemas(before.schema, after.schema, setAsList);
    const { converted } = comparison;
    const steady = await this.steadyAmong(comparison.differences, before);
    const differences = [
      ...schemaDifferences([...steady]),
      ...newFindings(before.findings, after.findings).map(vetDifference),
    ];
    const unserved = this.unservedSites(comparison, after);
    const unvetted = before.findings.filter(({ isTypeError }) => isTypeError);
    const elsewhere = this.versions.touched
      .filter((file) => !after.linked.includes(file))
      .map((file) => relative(process.cwd(), file));
    const verification: Verification = {
      ...failed(
        [],
        [
          ...(elsewhere.length > 0 ? [`The provider's binary is built without ${listOf(elsewhere)}.`] : []),
          ...(!setAsList && converted.some(({ from, to }) => from === "set" && to === "list") ? [SET_AS_LIST] : []),
        ],
      ),
      verdict: differences.length > 0 ? "different" : converted.length > 0 ? "same" : "inconclusive",
      basis: "both",
      differences,
      uncompared: comparison.differences
        .filter((one) => !steady.has(one))
        .map(({ address, path }) => ({ address, path, reason: "unstable" })),
    };
    const doubts = unvetted.map(
      ({ file, line, message }) =>
        `\`go vet\` cannot check the package of ${file}, since it stops at line ${line} of the original too: ${message}`,
    );
    const sites = { changed: converted.length + unserved.length, compared: converted.length, uncompared: unserved };
    return {
      ...doubted(verification, [...(this.versions.doubts ?? []), ...doubts], sites),
      provider: { converted, vetted: after.affected },
    };
  }

  /** Drops what also differs between two runs of the original, or agrees in another run of the migrated binary. */
  private async steadyAmong(differences: readonly SchemaDifference[], before: Served): Promise<Set<SchemaDifference>> {
    const keyOf = ({ address, path, kind }: SchemaDifference) => `${address} ${path} ${kind}`;
    const differingIn = async (side: Side) => {
      const again = await this.printers[side].print();
      return isFailure(again)
        ? undefined
        : new Set(
            compareSchemas(before.schema, again.schema, this.settings.migration.setAsList).differences.map(keyOf),
          );
    };
    let steady = differences;
    for (let round = 0; round < REPEATS && steady.length > 0; round++) {
      const [original, migrated] = await Promise.all([differingIn("original"), differingIn("migrated")]);
      if (original && migrated) steady = steady.filter((one) => !original.has(keyOf(one)) && migrated.has(keyOf(one)));
    }
    return new Set(steady);
  }

  /** A resource may be served only under a flag or a build tag, and then neither schema shows its block. */
  private unservedSites({ names }: SchemaComparison, { linked }: Reach): UncomparedSite[] {
    return (this.versions.fixes ?? []).flatMap(({ file, line, real = "", site }) => {
      const name = /^"(\w+)"$/.exec(site.text.slice(site.start, site.end))?.[1];
      const cause =
        "The provider serves no such block. If a variable or a build tag (in GOFLAGS) switches its resource on, set that.";
      return name === undefined || names.has(name) || !linked.includes(real)
        ? []
        : [{ file, line, address: name, cause }];
    });
  }
}
