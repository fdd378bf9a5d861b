// What is known of each built-in function of Terraform 1.15 and OpenTofu 1.11.
import type { Call, Expression } from "../hcl/syntax/ast.ts";

export type ParameterType = "string" | "number" | "collection" | "any";

/** Unless its row says otherwise, a function is pure, and a plan knows its result if it knows the arguments. */
export interface BuiltIn {
  /** The first Terraform that has it, with "0.11" for anything older too. Absent if only OpenTofu does. */
  readonly since?: string;
  /** The first OpenTofu that has it. OpenTofu also has all that Terraform 1.5 had. */
  readonly tofu?: string;
  /** The first Terraform that no longer has it. */
  readonly removed?: string;
  /** What each argument is converted to. The last entry stands for any further arguments. */
  readonly takes: readonly ParameterType[];
  /** Tuples count as lists and objects as maps. */
  readonly gives: "string" | "number" | "bool" | "list" | "set" | "map" | "collection" | "any";
  /** The type of the result's elements. */
  readonly of?: "string";
  /**
   * The result is one of the `arguments` or holds their elements, is one `element` of the first argument,
   * or is a `subset` of the first argument's elements.
   */
  readonly from?: "arguments" | "element" | "subset";
  /** Which sensitive marks go on the result as a whole: those `deep` in an argument too, or only the `outer` one. */
  readonly marks?: "deep" | "outer";
  /**
   * The result is `encoded` in an alphabet without `$` and braces, is `decoded` or rendered and so may hold text
   * that no argument shows, or is `assembled` from the text of the arguments.
   */
  readonly text?: "encoded" | "decoded" | "assembled";
  readonly readsFiles?: true;
  /** The result differs from run to run, and is first known in this phase. */
  readonly impure?: "plan" | "apply";
}

export const FUNCTIONS = {
  abs: { since: "0.11", takes: ["number"], gives: "number" },
  abspath: { since: "0.12.4", takes: ["string"], gives: "string" },
  alltrue: { since: "0.14", takes: ["collection"], gives: "bool" },
  anytrue: { since: "0.14", takes: ["collection"], gives: "bool" },
  base64decode: { since: "0.11", takes: ["string"], gives: "string", text: "decoded" },
  base64encode: { since: "0.11", takes: ["string"], gives: "string", text: "encoded" },
  base64gunzip: { tofu: "1.7", takes: ["string"], gives: "string", text: "decoded" },
  base64gzip: { since: "0.11", takes: ["string"], gives: "string", text: "encoded" },
  base64sha256: { since: "0.11", takes: ["string"], gives: "string", text: "encoded" },
  base64sha512: { since: "0.11", takes: ["string"], gives: "string", text: "encoded" },
  basename: { since: "0.11", takes: ["string"], gives: "string" },
  bcrypt: { since: "0.11", takes: ["string", "number"], gives: "string", impure: "apply" },
  can: { since: "0.12.20", takes: ["any"], gives: "bool" },
  ceil: { since: "0.11", takes: ["number"], gives: "number" },
  chomp: { since: "0.11", takes: ["string"], gives: "string" },
  chunklist: { since: "0.11", takes: ["collection", "number"], gives: "list" },
  cidrcontains: { tofu: "1.7", takes: ["string"], gives: "bool" },
  cidrhost: { since: "0.11", takes: ["string", "number"], gives: "string", text: "encoded" },
  cidrnetmask: { since: "0.11", takes: ["string"], gives: "string", text: "encoded" },
  cidrsubnet: { since: "0.11", takes: ["string", "number"], gives: "string", text: "encoded" },
  cidrsubnets: { since: "0.12.10", takes: ["string", "number"], gives: "list", of: "string", text: "encoded" },
  coalesce: { since: "0.11", takes: ["any"], gives: "any", from: "arguments", marks: "deep" },
  coalescelist: { since: "0.11", takes: ["collection"], gives: "list", from: "arguments", marks: "deep" },
  compact: { since: "0.11", takes: ["collection"], gives: "list", of: "string" },
  concat: { since: "0.11", takes: ["collection"], gives: "list", from: "arguments", marks: "outer" },
  contains: { since: "0.11", takes: ["collection", "any"], gives: "bool" },
  convert: { since: "1.15", takes: ["any"], gives: "any" },
  csvdecode: { since: "0.12", takes: ["string"], gives: "list", text: "decoded" },
  dirname: { since: "0.11", takes: ["string"], gives: "string" },
  distinct: { since: "0.11", takes: ["collection"], gives: "list", from: "subset" },
  element: { since: "0.11", takes: ["collection", "number"], gives: "any", from: "element" },
  endswith: { since: "1.3", takes: ["string"], gives: "bool" },
  ephemeralasnull: { since: "1.10", tofu: "1.11", takes: ["any"], gives: "any" },
  file: { since: "0.11", takes: ["string"], gives: "string", readsFiles: true },
  filebase64: { since: "0.12", takes: ["string"], gives: "string", readsFiles: true },
  filebase64sha256: { since: "0.11", takes: ["string"], gives: "string", readsFiles: true },
  filebase64sha512: { since: "0.11", takes: ["string"], gives: "string", readsFiles: true },
  fileexists: { since: "0.12", takes: ["string"], gives: "bool", readsFiles: true },
  filemd5: { since: "0.11", takes: ["string"], gives: "string", readsFiles: true },
  fileset: { since: "0.12.8", takes: ["string"], gives: "set", of: "string", readsFiles: true },
  filesha1: { since: "0.11", takes: ["string"], gives: "string", readsFiles: true },
  filesha256: { since: "0.11", takes: ["string"], gives: "string", readsFiles: true },
  filesha512: { since: "0.11", takes: ["string"], gives: "string", readsFiles: true },
  flatten: { since: "0.11", takes: ["collection"], gives: "list" },
  floor: { since: "0.11", takes: ["number"], gives: "number" },
  format: { since: "0.11", takes: ["string", "any"], gives: "string", text: "assembled" },
  formatdate: { since: "0.12", takes: ["string"], gives: "string" },
  formatlist: { since: "0.11", takes: ["string", "any"], gives: "list", of: "string" },
  indent: { since: "0.11", takes: ["number", "string"], gives: "string" },
  index: { since: "0.11", takes: ["collection", "any"], gives: "number" },
  issensitive: { since: "1.8", tofu: "1.7", takes: ["any"], gives: "bool" },
  join: { since: "0.11", takes: ["string", "collection"], gives: "string", text: "assembled" },
  jsondecode: { since: "0.12", takes: ["string"], gives: "any", text: "decoded" },
  jsonencode: { since: "0.11", takes: ["any"], gives: "string", text: "assembled" },
  keys: { since: "0.11", takes: ["collection"], gives: "list", of: "string", marks: "outer" },
  length: { since: "0.11", takes: ["any"], gives: "number", marks: "outer" },
  list: { since: "0.11", removed: "0.15", takes: ["any"], gives: "list" },
  log: { since: "0.11", takes: ["number"], gives: "number" },
  lookup: { since: "0.11", takes: ["collection", "string", "any"], gives: "any", from: "element" },
  lower: { since: "0.11", takes: ["string"], gives: "string" },
  map: { since: "0.11", removed: "0.15", takes: ["any"], gives: "map" },
  matchkeys: { since: "0.11", takes: ["collection"], gives: "list", from: "subset" },
  max: { since: "0.11", takes: ["number"], gives: "number" },
  md5: { since: "0.11", takes: ["string"], gives: "string", text: "encoded" },
  merge: { since: "0.11", takes: ["collection"], gives: "map", from: "arguments" },
  min: { since: "0.11", takes: ["number"], gives: "number" },
  nonsensitive: { since: "0.15", takes: ["any"], gives: "any" },
  one: { since: "0.15", takes: ["collection"], gives: "any", from: "element", marks: "deep" },
  parseint: { since: "0.12.10", takes: ["any", "number"], gives: "number" },
  pathexpand: { since: "0.11", takes: ["string"], gives: "string" },
  plantimestamp: { since: "1.5", takes: [], gives: "string", impure: "plan" },
  pow: { since: "0.11", takes: ["number"], gives: "number" },
  range: { since: "0.12.2", takes: ["number"], gives: "list" },
  regex: { since: "0.12.7", takes: ["string"], gives: "any" },
  regexall: { since: "0.12.7", takes: ["string"], gives: "list" },
  replace: { since: "0.11", takes: ["string"], gives: "string" },
  reverse: { since: "0.12", takes: ["collection"], gives: "list" },
  rsadecrypt: { since: "0.11", takes: ["string"], gives: "string", text: "decoded" },
  sensitive: { since: "0.15", takes: ["any"], gives: "any" },
  setintersection: { since: "0.12", takes: ["collection"], gives: "set" },
  setproduct: { since: "0.12", takes: ["collection"], gives: "collection" },
  setsubtract: { since: "0.12.21", takes: ["collection"], gives: "set" },
  setunion: { since: "0.12", takes: ["collection"], gives: "set" },
  sha1: { since: "0.11", takes: ["string"], gives: "string", text: "encoded" },
  sha256: { since: "0.11", takes: ["string"], gives: "string", text: "encoded" },
  sha512: { since: "0.11", takes: ["string"], gives: "string", text: "encoded" },
  signum: { since: "0.11", takes: ["number"], gives: "number" },
  slice: { since: "0.11", takes: ["collection", "number"], gives: "list", from: "subset" },
  sort: { since: "0.11", takes: ["collection"], gives: "list", of: "string" },
  split: { since: "0.11", takes: ["string"], gives: "list", of: "string" },
  startswith: { since: "1.3", takes: ["string"], gives: "bool" },
  strcontains: { since: "1.5", takes: ["string"], gives: "bool" },
  strrev: { since: "0.12", takes: ["string"], gives: "string" },
  substr: { since: "0.11", takes: ["string", "number"], gives: "string" },
  sum: { since: "0.13", takes: ["collection"], gives: "number" },
  templatefile: { since: "0.12", takes: ["string", "any"], gives: "any", text: "decoded", readsFiles: true },
  templatestring: { since: "1.9", tofu: "1.7", takes: ["string", "any"], gives: "any", text: "decoded" },
  textdecodebase64: { since: "0.14", takes: ["string"], gives: "string", text: "decoded" },
  textencodebase64: { since: "0.14", takes: ["string"], gives: "string" },
  timeadd: { since: "0.11", takes: ["string"], gives: "string" },
  timecmp: { since: "1.3", takes: ["string"], gives: "number" },
  timestamp: { since: "0.11", takes: [], gives: "string", impure: "apply" },
  title: { since: "0.11", takes: ["string"], gives: "string" },
  tobool: { since: "0.12", takes: ["any"], gives: "bool" },
  tolist: { since: "0.12", takes: ["collection"], gives: "list", from: "arguments" },
  tomap: { since: "0.12", takes: ["collection"], gives: "map", from: "arguments" },
  tonumber: { since: "0.12", takes: ["number"], gives: "number" },
  toset: { since: "0.12", takes: ["collection"], gives: "set", from: "arguments", marks: "deep" },
  tostring: { since: "0.12", takes: ["string"], gives: "string" },
  transpose: { since: "0.11", takes: ["collection"], gives: "map" },
  trim: { since: "0.12.17", takes: ["string"], gives: "string" },
  trimprefix: { since: "0.12.17", takes: ["string"], gives: "string" },
  trimspace: { since: "0.11", takes: ["string"], gives: "string" },
  trimsuffix: { since: "0.12.17", takes: ["string"], gives: "string" },
  try: { since: "0.12.20", takes: ["any"], gives: "any", from: "arguments" },
  upper: { since: "0.11", takes: ["string"], gives: "string" },
  urldecode: { tofu: "1.7", takes: ["string"], gives: "string", text: "decoded" },
  urlencode: { since: "0.11", takes: ["string"], gives: "string", text: "encoded" },
  uuid: { since: "0.11", takes: [], gives: "string", impure: "apply" },
  uuidv5: { since: "0.12.2", takes: ["string"], gives: "string" },
  values: { since: "0.11", takes: ["collection"], gives: "list", from: "arguments" },
  yamldecode: { since: "0.12.2", takes: ["string"], gives: "any", text: "decoded" },
  yamlencode: { since: "0.12.2", takes: ["any"], gives: "string", text: "assembled" },
  zipmap: { since: "0.11", takes: ["collection"], gives: "map" },
} as const satisfies Record<string, BuiltIn>;

const byName = new Map<string, BuiltIn>(Object.entries(FUNCTIONS));

/** Undefined for anything but a call of a function in the table. */
export function builtInOf(node: Expression): BuiltIn | undefined {
  return node.kind === "call" ? byName.get(node.name) : undefined;
}

/** What the call converts one of its arguments to. */
export function parameterType(call: Call, argument: Expression): ParameterType {
  if (call.expands && argument === call.args.at(-1)) return "collection";
  const takes = builtInOf(call)?.takes ?? [];
  return takes[call.args.indexOf(argument)] ?? takes.at(-1) ?? "any";
}
