// The outcome of verifying a provider. It is the JSON report as it stands: fields may be added, never changed.
import { groupBy } from "../../../core/memo.ts";
import type { Difference } from "../compare.ts";
import type { Verification } from "../result.ts";
import type { Conversion, SchemaDifference } from "./compare-schemas.ts";
import type { VetFinding } from "./vet.ts";

export interface ProviderVerification extends Verification {
  readonly provider: {
    /** The directory of the main package, relative to the current one. */
    readonly main: string;
    readonly converted: readonly Conversion[];
    /** Import paths. */
    readonly vetted: readonly string[];
  };
}

/** These stand where the difference between two plans has its actions. */
export const [SCHEMA, VET] = ["schema", "go vet"];

export function schemaDifferences(differences: readonly SchemaDifference[]): Difference[] {
  return Array.from(
    groupBy(differences, ({ address }) => address),
    ([address, own]) => ({
      address,
      before: SCHEMA,
      after: SCHEMA,
      attributes: own.map(({ path, kind, before, after }) => ({ path, kind, before, after })),
    }),
  );
}

export function vetDifference({ file, line, message }: VetFinding): Difference {
  const attributes = [{ path: "finding", kind: "value", before: { value: null }, after: { value: message } } as const];
  return { address: `${file}:${line}`, before: null, after: VET, attributes };
}
