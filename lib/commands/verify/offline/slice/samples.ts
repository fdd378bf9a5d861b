// Made-up values for what comes from outside a slice. The same name always gets the same value in one set.
import { createHash } from "node:crypto";
import { type Scalar, Shape } from "./shapes.ts";

export type Sample = Scalar | null | Sample[] | { [key: string]: Sample };

export interface SampleSet {
  /** Completes "With …". */
  readonly name: string;
  /** Variables keep the values that the tree gives them. */
  readonly keepsOwn?: true;
  /** Whether a switch is on, and a compared value differs from its literal. Without it, each name decides. */
  readonly isOn?: boolean;
  readonly awkward?: "number" | "bool" | "sequence" | "empty" | "null";
}

export const OWN: SampleSet = { name: "the tree's own values", keepsOwn: true, isOn: true };

export const PLAIN_SETS: readonly SampleSet[] = [
  OWN,
  { name: "distinct values and switches on", isOn: true },
  { name: "distinct values and switches off", isOn: false },
  { name: "mixed values" },
  { name: "other mixed values" },
];

export const AWKWARD_SETS: readonly SampleSet[] = [
  { name: "numbers for strings", isOn: true, awkward: "number" },
  { name: "bools for strings", isOn: true, awkward: "bool" },
  { name: "$${ in free text", isOn: true, awkward: "sequence" },
  { name: "empty values", isOn: true, awkward: "empty" },
  { name: "null", isOn: true, awkward: "null" },
];

export interface Sampling {
  readonly set: SampleSet;
  /** A file that exists, for a value that is read as a path. */
  readonly file: string;
  /** A variable may be given anything that its type allows. An attribute is what its provider makes it. */
  readonly isVariable: boolean;
  /** Ends each string, to tell the instances of a block apart. */
  readonly suffix: string;
}

const ID_OR_ADDRESS = /(?:^|[._])(?:id|arn|ip|address|addresse|cidr|dns|fqdn|endpoint|url|uri|link)s?(?:_\d)?$/;
const FREE_TEXT = /\.(?:description|content|comment|body|tags\.[^.]+)(?:_\d)?$/;
const NUMERIC = /(?:^|[._])(?:port|count|size)$/;
const KEYS = ["a", "b", "c"];

export function sampleOf(shape: Shape, name: string, sampling: Sampling): Sample {
  const { set, isVariable } = sampling;
  const { uses, element = new Shape(), attributes } = shape;
  const isMeasured = uses.has("length") && !uses.has("text") && shape.literals.size === 0;
  const kind = shape.kind ?? (isMeasured ? "list" : undefined);
  const inner = set.awkward === "null" ? { ...sampling, set: OWN } : sampling;
  const steers = uses.has("condition") || uses.has("number") || uses.has("key");
  if (set.awkward === "null" && isVariable && !steers) return null;
  if (kind !== "list" && kind !== "map" && kind !== "object") return scalarOf(shape, name, sampling, steers);
  const keys = set.awkward === "empty" && isVariable ? [] : KEYS;
  if (kind === "list") return keys.map((_, index) => sampleOf(element, `${name}_${index}`, inner));
  const entries = [...new Set([...attributes.keys(), ...(kind === "map" ? keys : [])])].map((key) => {
    const field = new Shape().add(attributes.get(key)).add(element);
    return [key, sampleOf(field, `${name}.${key}`, inner)] as const;
  });
  return Object.fromEntries(entries);
}

function scalarOf(
  { kind, uses, literals, separator }: Shape,
  name: string,
  sampling: Sampling,
  steers: boolean,
): Scalar {
  const { set, file, isVariable, suffix } = sampling;
  const { awkward } = set;
  const [coin = 0, pick = 0] = createHash("sha256")
    .update(`${set.isOn ?? set.name} ${name}`)
    .digest();
  const isOn = set.isOn ?? coin % 2 === 0;
  const compared = [...literals];
  const isSwitch = compared.find((literal) => /^(?:true|false)$/.test(String(literal)));
  if (uses.has("path")) return file;
  if (isSwitch !== undefined && !awkward) return typeof isSwitch === "string" ? String(isOn) : isOn;
  if (!isOn && compared.length > 0) return compared[pick % compared.length] ?? "";
  if (uses.has("condition") && uses.has("number")) return isOn ? "1" : "0";
  if (kind === "bool" || uses.has("condition")) return isOn;
  if (kind === "number" || uses.has("number") || compared.some((literal) => typeof literal === "number"))
    return set.isOn === undefined ? 1 + (pick % 5) : isOn ? 2 : 1;
  if (uses.has("cidr")) return `10.${pick}.0.0/16`;
  if (uses.has("json")) return JSON.stringify({ sample: name });
  if (uses.has("base64")) return Buffer.from(name).toString("base64");
  if (uses.has("key")) return KEYS[0] ?? "";
  if (!isVariable && NUMERIC.test(name)) return 1 + pick;
  const whole = `${name}${suffix}`;
  const text = separator === undefined ? whole : [pick, coin, whole].join(separator);
  if (steers) return text;
  if (awkward === "sequence" && (isVariable ? !ID_OR_ADDRESS.test(name) : FREE_TEXT.test(name)))
    return `${text} $\${HOME}`;
  if (!isVariable) return text;
  if (awkward === "empty") return "";
  // A type turns anything into a string.
  return kind === "string" ? text : awkward === "number" ? 1 : awkward === "bool" ? true : text;
}

/** In Terraform 0.12 or later. */
export function modernLiteral(sample: Sample): string {
  if (typeof sample === "string") return JSON.stringify(sample).replaceAll("$", "\\u0024").replaceAll("%", "\\u0025");
  if (typeof sample !== "object" || sample === null) return String(sample);
  if (Array.isArray(sample)) return `[${sample.map(modernLiteral).join(", ")}]`;
  const items = Object.entries(sample).map(([key, value]) => `${modernLiteral(key)} = ${modernLiteral(value)}`);
  return `{ ${items.join(", ")} }`;
}

/** Inside an interpolation of Terraform 0.11, where every scalar is a string. */
export function legacyLiteral(sample: Sample): string {
  if (typeof sample !== "object" || sample === null) return JSON.stringify(String(sample)).replaceAll("$", "$$$$");
  if (Array.isArray(sample)) return `list(${sample.map(legacyLiteral).join(", ")})`;
  return `map(${Object.entries(sample).flat().map(legacyLiteral).join(", ")})`;
}
