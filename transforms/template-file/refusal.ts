import type { Finding } from "../../lib/core/transform.ts";

/** Why a site stays as it is: a finding that still lacks its place. */
export type Refusal = Pick<Finding, "code" | "message" | "help" | "related">;

export function isRefusal<Other>(value: Other | Refusal): value is Refusal {
  return typeof value === "object" && value !== null && "message" in value;
}

/** The results, or the first refusal among them. */
export function allOf<Result>(results: readonly (Result | Refusal)[]): Result[] | Refusal {
  return results.find(isRefusal) ?? (results as Result[]);
}
