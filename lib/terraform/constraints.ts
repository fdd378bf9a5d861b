// Version constraints, as Terraform writes them for itself and for providers.
import type { SemVer } from "semver";
import coerce from "semver/functions/coerce.js";
import { entry } from "../core/memo.ts";

interface Clause {
  readonly text: string;
  readonly operator: string;
  readonly version: string;
}

const CLAUSE = /^\s*(=|!=|>=?|<=?|~>)?\s*v?(\d+(?:\.\d+)*)(?:[-+][\w.+-]+)?\s*$/;

export function isVersion(text: string): boolean {
  return /^v?\d+(?:\.\d+){0,2}$/.test(text) && coerce(text) !== null;
}

export function compareVersions(a: string, b: string): number {
  return parsed(a)?.compare(parsed(b) ?? "0.0.0") ?? -1;
}

const versions = new Map<string, SemVer | null>();

function parsed(version: string): SemVer | null {
  return entry(versions, version, () => coerce(version));
}

export function isBelow(version: string, other: string): boolean {
  return compareVersions(version, other) < 0;
}

function clausesOf(constraint: string): Clause[] {
  return constraint.split(",").map((text) => {
    const [, operator = "=", version] = CLAUSE.exec(text) ?? [];
    return version === undefined ? { text, operator: "", version: "0" } : { text, operator, version };
  });
}

function isLowerBound({ operator }: Clause): boolean {
  return ["=", ">", ">=", "~>"].includes(operator);
}

/** The oldest version that the constraint admits, if it sets one. */
export function floorOf(constraint: string): string | undefined {
  const bounds = clausesOf(constraint).filter(isLowerBound);
  return bounds
    .map(({ version }) => version)
    .toSorted(compareVersions)
    .at(-1);
}

/** Whether the constraint admits `version` or anything newer. */
export function reaches(constraint: string, version: string): boolean {
  return clausesOf(constraint).every(({ operator, version: bound }) => {
    if (operator === "<") return isBelow(version, bound);
    if (operator === "<=" || operator === "=") return !isBelow(bound, version);
    if (operator !== "~>" || !bound.includes(".")) return true;
    const fixed = bound.split(".").slice(0, -1).map(Number);
    return isBelow(version, fixed.with(-1, (fixed.at(-1) ?? 0) + 1).join("."));
  });
}

/** The constraint with `version` as its floor and its upper bounds kept. It has to reach that version. */
export function withFloor(constraint: string, version: string): string {
  const clauses = clausesOf(constraint);
  if (!clauses.some(isLowerBound)) return `>= ${version}, ${constraint}`;
  const raise = (clause: Clause) => {
    if (!isLowerBound(clause) || !isBelow(clause.version, version)) return clause.text;
    const operator = clause.operator === "~>" && clause.version.includes(".") ? "~>" : ">=";
    // `~> 0.12.2` would shut out the 0.13 that `~> 0.12` admits.
    if (operator === "~>" && version.split(".").length > clause.version.split(".").length)
      return `${clause.text.trimEnd()}, >= ${version}`;
    return clause.text.replace(/\S.*\S|\S/, `${operator} ${version}`);
  };
  return clauses.map(raise).join(",");
}
