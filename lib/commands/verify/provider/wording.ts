// What the report on a provider says in place of the words about plans.
import { plural } from "../../../core/wording.ts";
import { summaryOf, type Wording, wordingOfPlans } from "../report.ts";
import { type ProviderVerification, VET } from "./result.ts";

export function wordingOfProvider(verification: ProviderVerification): Wording {
  const plans = wordingOfPlans(verification);
  const converted = verification.provider.converted.map(({ address, path, from, to, form }) => {
    return `${address} ${path}: ${from} block -> ${form} ${to} attribute`;
  });
  return {
    failedTo: { ...plans.failedTo, original: "The original provider failed", migrated: "The migrated provider failed" },
    uncompared: { ...plans.uncompared, unstable: "differs between two runs of the same binary too" },
    summary: summaryOf(verification, verdictInWords(verification)),
    heading: ({ after }) => (after === VET ? "`go vet` finds this only in the migrated code" : "the schema differs"),
    lists: { Converted: converted },
  };
}

/** Undefined where the words for plans fit. */
function verdictInWords({ verdict, basis, differences, sites }: ProviderVerification): string | undefined {
  if (verdict === "same")
    return "Same: both versions build, `go vet` has nothing new, and the schemas differ only in the converted blocks.";
  if (verdict === "failed")
    return basis === "original-only"
      ? "Not verified: the original builds and serves its schema, but the migrated code failed."
      : "Not verified: the original provider could not be built and examined.";
  if (verdict === "inconclusive")
    return basis === "both" && sites.changed === 0
      ? "Inconclusive: no block became an attribute, so no migration was verified."
      : undefined;
  const findings = differences.filter(({ after }) => after === VET).length;
  const schemas = differences.length - findings;
  const causes = [
    schemas > 0 && `the schemas disagree on ${plural(schemas, "address", "addresses")}`,
    findings > 0 && `\`go vet\` has ${plural(findings, "new finding")}`,
  ];
  return `Different: ${causes.filter(Boolean).join(", and ")}.`;
}
