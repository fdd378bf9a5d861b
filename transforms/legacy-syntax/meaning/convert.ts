// The conversions that 0.11 made by itself, written out where later versions would make another or none.
import { quote } from "../../../lib/hcl/edit/layout.ts";
import { has, isCollection, isOnly, leafOf, mapLeaves, type Sort, type LegacyValue } from "./value.ts";

/** An expression, as it has to be written now. */
export interface Term extends LegacyValue {
  readonly code: string;
  /** `loose` binds less tightly than what was written in its place. */
  readonly binds: "tightly" | "as-operator" | "loose";
  readonly isLiteral?: boolean;
}

/**
 * `text` is converted to a string by whatever takes it, and `string` has to be one already. A `natural`
 * number, such as a count or an index, is an error if it is negative.
 */
export type Want = "any" | "text" | "string" | "number" | "natural" | "bool";

/** What was found in one argument. Each entry is a sentence. */
export class Differences {
  /** Those that the new code makes up for. */
  readonly kept = new Set<string>();
  readonly doubts = new Set<string>();
  /** Whether 0.12 rejects the code as it was. */
  isRejected = false;

  /** `term` with other code, and what that code gives. */
  rewrite(term: Term, why: string, code: string, sort?: Sort, binds: Term["binds"] = "tightly"): Term {
    this.kept.add(why);
    return { ...term, code, binds, sorts: sort ? [sort] : term.sorts };
  }

  doubt(term: Term, why: string): Term {
    const code = term.code.replace(/\s+/g, " ");
    this.doubts.add(`${why}: check \`${code.length > 60 ? `${code.slice(0, 57)}...` : code}\`.`);
    return term;
  }
}

const BITS = 'To 0.11 a bare `true` or `false` was "1" or "0".';
const STRINGS = "To 0.11 every value was a string.";

/** For a place where the original stood without parentheses. */
export function inPlace({ code, binds }: Term): string {
  return binds === "loose" ? `(${code})` : code;
}

export function asOperand({ code, binds }: Term): string {
  return binds === "tightly" ? code : `(${code})`;
}

export function convert(term: Term, want: Want, found: Differences): Term {
  if (want === "any") return term;
  if (isCollection(term)) return want === "text" || want === "string" ? convertElements(term, want, found) : term;
  if (want === "bool") return toBool(term, found);
  if (want === "number" || want === "natural") return toNumber(term, found);
  if (term.precision === "quotient" || term.precision === "rounded")
    found.doubt(term, "0.11 printed fractions and large floats with other digits");
  if (term.hasSignedZero) {
    if (term.type !== "int") return found.doubt(term, "A zero may now be printed as -0");
    const sum = found.rewrite(term, "To 0.11 no whole number was -0.", `${asOperand(term)} + 0`, "number", "loose");
    return convert({ ...sum, hasSignedZero: false }, want, found);
  }
  const text = has(term, "bit", "bitText") ? fromBit(term, "string", found) : term;
  if (want === "text" || isOnly(text, "string", "bit", "bitText")) return text;
  const code = text.isLiteral ? quote(text.samples[0] ?? "") : `tostring(${text.code})`;
  return found.rewrite(text, STRINGS, code, "string");
}

function fromBit(term: Term, sort: "string" | "number", found: Differences): Term {
  const [one, zero] = sort === "string" ? ['"1"', '"0"'] : ["1", "0"];
  if (term.isLiteral) return found.rewrite(term, BITS, term.samples[0] === "1" ? one : zero, sort);
  // As a number, "true" was an error, so there it cannot have been in use.
  const bit = sort === "number" ? /^(?:[01]|true|false)$/ : /^[01]$/;
  const isSwitch = term.isComputed
    ? isOnly(term, "bit", "bitText", "open", ...(sort === "number" ? (["bool"] as const) : []))
    : term.samples.every((sample) => bit.test(sample));
  const code = asOperand(term);
  // From outside may come "true", which 0.11 printed as it is.
  const mayBeWord = sort === "string" && term.isFromOutside;
  if (isSwitch && mayBeWord && has(term, "bitText"))
    found.doubt(term, 'A "true" or "false" from outside the tree was not "1" or "0" in 0.11');
  if (isSwitch && (!mayBeWord || has(term, "bitText"))) {
    const condition = has(term, "number") ? `tostring(${term.code})` : code;
    return found.rewrite(term, BITS, `${condition} ? ${one} : ${zero}`, sort, "loose");
  }
  if (has(term, "bitText", "bool", "unknown"))
    return found.doubt(term, 'A bare `true` was "1" in 0.11, and cannot be told from "true" here');
  return found.rewrite(term, BITS, `${code} == true ? "1" : ${code} == false ? "0" : ${code}`, "string", "loose");
}

function toNumber(term: Term, found: Differences): Term {
  if (term.type === "string" && term.samples.some((sample) => /^[+-]?0[\dx]/i.test(sample)))
    found.doubt(term, "0.11 read a string that starts with 0 as an octal or a hexadecimal number");
  if (!has(term, "bit", "bitText")) return term;
  found.isRejected ||= isOnly(term, "bit", "bitText", "open");
  return fromBit(term, "number", found);
}

function toBool(term: Term, found: Differences): Term {
  const why = '0.11 took 1, 0, "True" and the like as booleans.';
  const isOdd = term.samples.some((sample) => /^(?:[tTfF]|True|TRUE|False|FALSE)$/.test(sample));
  if (term.isLiteral && (isOdd || has(term, "number")))
    return found.rewrite(term, why, String(/^[1t]/i.test(term.samples[0] ?? "")), "bool");
  if (term.samples.some((sample) => /^[tf]$/i.test(sample)))
    return found.doubt(term, '0.11 took "t" and "f" as booleans');
  if (isOdd) return found.rewrite(term, why, `lower(${term.code})`, "string");
  if (!has(term, "number")) return term;
  if (isOnly(term, "number")) return found.rewrite(term, why, `${asOperand(term)} != 0`, "bool", "loose");
  return found.rewrite(term, why, `tostring(${term.code})`, "string");
}

/** As the very type, which `==` and the branches of a conditional need. */
export function convertExactly(term: Term, sort: "number" | "bool", found: Differences): Term {
  const near = convert(term, sort, found);
  if (isOnly(near, sort, "bit")) return { ...near, sorts: [sort] };
  const [text = ""] = near.samples;
  const literal = sort === "bool" ? String(/^[1t]/i.test(text)) : /^-?\d+(?:\.\d+)?$/.exec(text)?.[0];
  const code = near.isLiteral && literal !== undefined ? literal : `to${sort}(${near.code})`;
  return found.rewrite(near, "0.11 converted one operand to the type of the other.", code, sort);
}

function convertElements(term: Term, want: "text" | "string", found: Differences): Term {
  const leaf = leafOf(term);
  if (!leaf || !term.element) return term;
  const trial = new Differences();
  const converted = convert({ ...leaf, code: "v", binds: "tightly" }, want, trial);
  if (trial.kept.size + trial.doubts.size === 0) return term;
  if (trial.doubts.size > 0 || isCollection(term.element))
    return found.doubt(term, 'In 0.11 all elements were strings, with "1" and "0" for a bare `true` and `false`');
  const code =
    term.type === "list"
      ? `[for v in ${term.code} : ${converted.code}]`
      : `{ for k, v in ${term.code} : k => ${converted.code} }`;
  const elements = mapLeaves(term, (single) => ({ ...single, sorts: converted.sorts }));
  return found.rewrite({ ...term, ...elements }, [...trial.kept].join(" "), code);
}
