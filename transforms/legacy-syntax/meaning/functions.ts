// The functions of 0.11: what they converted their arguments to, and where they now give something else.
import type { Call } from "../../../lib/hcl/syntax/ast.ts";
import { builtInOf, parameterType } from "../../../lib/terraform/functions.ts";
import { asOperand, convert, type Differences, type Term, type Want } from "./convert.ts";
import { checkedPrecision, isLarge, mayHaveFraction, truncated } from "./operators.ts";
import {
  BOOL,
  collection,
  computed,
  elementOf,
  has,
  isCollection,
  isOnly,
  leafOf,
  STRING,
  unified,
  union,
  UNKNOWN,
  type LegacyValue,
} from "./value.ts";

const TAKES_FLOATS = new Set(["abs", "ceil", "floor", "log", "max", "min", "pow"]);
const TAKES_INDEXES = new Set(["chunklist", "cidrsubnet", "element", "slice"]);
const ONLY_STRINGS = new Set(["join", "sort", "compact", "formatlist"]);
const VERB = /%[-+# 0]*\d*(?:\.\d+)?(?:\[\d+\])?([a-z%])/gi;
const VERBS: Readonly<Record<string, RegExp>> = { string: /[svq]/, int: /[dvboxX]/, float: /[vfeEgG]/, bool: /[tv]/ };

export function wantOf(call: Call, index: number): Want {
  const { name, args } = call;
  if (name === "jsonencode") return "string";
  if (ONLY_STRINGS.has(name) || name === "format" || (index % 2 === 0 && name === "map")) return "text";
  if (index === 0 && name === "zipmap") return "text";
  const type = args[index] && parameterType(call, args[index]);
  if (type === "number" && TAKES_INDEXES.has(name)) return "natural";
  return type === "string" ? "text" : type === "number" ? "number" : "any";
}

/** `given` are converted as `wantOf` says. `write` gives the call with other arguments. */
export function called(
  call: Call,
  given: readonly Term[],
  write: (value: LegacyValue, args: readonly Term[]) => Term,
  found: Differences,
): Term {
  const { name } = call;
  const isWhole = (index: number) => ["number", "natural"].includes(wantOf(call, index)) && !TAKES_FLOATS.has(name);
  const args = given.map((arg, index) => (isWhole(index) ? truncated(arg, found) : arg));
  const [first, second] = args;
  if (!first) return write(name === "list" || name === "map" ? collection(name, []) : STRING, args);
  const stored = (value: LegacyValue): LegacyValue => (isCollection(value) ? value : { ...value, type: "string" });

  switch (name) {
    case "ceil":
    case "floor":
      return write(
        { ...computed("int", "number"), mayBeNegative: first.mayBeNegative, hasSignedZero: first.hasSignedZero },
        [checkedPrecision(first, found)],
      );
    case "abs":
    case "max":
    case "min": {
      const {
        precision = args.some(mayHaveFraction) ? "exact" : undefined,
        mayBeNegative,
        hasSignedZero,
        samples,
      } = union(args);
      const value = { ...computed("float", "number"), samples, mayBeNegative: name !== "abs" && mayBeNegative };
      return write(
        {
          ...value,
          hasSignedZero: name !== "abs" && hasSignedZero,
          precision: isLarge(value) && precision !== "rounded" ? "quotient" : precision,
        },
        args,
      );
    }
    case "log":
    case "pow": {
      // Both versions calculate these with 64 bits, but 0.11 printed a large result with an exponent.
      const isSmall =
        name === "pow" &&
        args.every(({ isComputed }) => !isComputed) &&
        first.samples.every((base) =>
          second?.samples.every((power) => /^-?\d{1,6}$/.test(String(Number(base) ** Number(power)))),
        );
      return write(
        {
          ...computed("float", "number"),
          mayBeNegative: first.mayBeNegative,
          precision: isSmall ? undefined : "quotient",
        },
        args,
      );
    }
    case "length":
    case "substr": {
      if (first.samples.some((text) => /\P{ASCII}/u.test(text)))
        found.doubt(first, "0.11 counted bytes, not characters");
      if (name === "substr") return write(STRING, args);
      const isSingle = !isCollection(first) && has(first, "number", "bool", "bit", "bitText");
      return write(computed("int", "number"), [isSingle ? convert(first, "string", found) : first]);
    }
    case "contains":
    case "index": {
      const leaf = leafOf(first) ?? STRING;
      const isAlike = second && (["number", "bit"] as const).some((sort) => isOnly(leaf, sort) && isOnly(second, sort));
      const isText = (value: LegacyValue) => isOnly(leafOf(value) ?? STRING, "string", "open", "unknown");
      const compared = args.map((arg) => (isAlike || isText(arg) ? arg : convert(arg, "string", found)));
      return write(name === "index" ? computed("int", "number") : BOOL, compared);
    }
    case "format":
    case "formatlist":
      if (first.isLiteral) checkVerbs(first, args.slice(1), found);
      return write(name === "format" ? STRING : collection("list", [STRING]), args);
    case "element":
      return write(elementOf(first) ?? STRING, args);
    case "lookup": {
      // For a key that is absent the elements still count: the default is converted to their type.
      const element = elementOf(first, second?.isLiteral ? second.samples[0] : undefined) ?? elementOf(first);
      return write(unified(union([...(element ? [element] : []), ...args.slice(2).map(stored)])), args);
    }
    case "coalesce":
    case "list": {
      const elements = ofOneType(args, found);
      const value = unified(union(elements.map(stored)));
      if (name === "list") return write(collection("list", [value]), elements);
      const result = write(value, elements);
      if (!args.every(({ samples }) => samples.includes(""))) return result;
      const code = `concat(compact([${elements.map((arg) => arg.code).join(", ")}]), [""])[0]`;
      const text = { ...result, sorts: has(result, "bit", "bitText") ? result.sorts : STRING.sorts };
      return found.rewrite(text, 'In 0.11 `coalesce` gave "" if all its arguments were empty, and now it fails.', code);
    }
    case "map": {
      // Its values were decoded as those of a file are, so that here too `true` was "1".
      const asBit = (arg: Term): Term =>
        arg.type === "bool"
          ? { ...arg, sorts: ["bit"], samples: arg.samples.map((text) => (text === "true" ? "1" : "0")) }
          : arg;
      const values = ofOneType(args.filter((_, index) => index % 2 === 1).map(asBit), found, true);
      const pairs = args.map((arg, index) => (index % 2 === 1 && values[index >> 1]) || arg);
      const keys = args
        .filter((_, index) => index % 2 === 0)
        .map((key) => (key.isLiteral ? key.samples[0] : undefined));
      const fields = new Map(values.map((value, index) => [keys[index] ?? "", stored(value)]));
      return write(
        unified({ ...collection("map", values.map(stored)), fields: keys.includes(undefined) ? undefined : fields }),
        pairs,
      );
    }
    case "coalescelist": {
      const mayBeEmpty = args.every((arg) => arg.mayBeEmpty);
      const result = write(
        {
          ...unified(
            collection(
              "list",
              args.map((arg) => elementOf(arg)),
            ),
          ),
          mayBeEmpty,
        },
        args,
      );
      if (!mayBeEmpty) return result;
      const code = args.map((arg, index) =>
        index < args.length - 1 ? `length(${arg.code}) > 0 ? ${asOperand(arg)} : ` : arg.code,
      );
      const why = "In 0.11 `coalescelist` gave an empty list if all its arguments were empty, and now it fails.";
      return found.rewrite(result, why, code.join(""), undefined, "loose");
    }
    case "concat":
      return write(
        {
          ...unified(
            collection(
              "list",
              args.map((arg) => elementOf(arg)),
            ),
          ),
          mayBeEmpty: args.every((arg) => arg.mayBeEmpty),
        },
        args,
      );
    case "merge":
      return write({ ...union(args), type: "map" }, args);
    case "flatten":
      return write(collection("list", [leafOf(first)]), args);
    case "zipmap":
      return write(collection("map", [second && elementOf(second)]), args);
    case "chunklist":
      return write(collection("list", [unified(first)]), args);
    case "distinct":
    case "matchkeys":
    case "slice":
    case "values":
      return write(unified(collection("list", [elementOf(first)])), args);
  }
  const { gives, of } = builtInOf(call) ?? {};
  if (gives === "list" || gives === "map") return write(collection(gives, [of ? STRING : UNKNOWN]), args);
  if (gives === "number") return write({ ...computed("int", "number"), mayBeNegative: first.mayBeNegative }, args);
  return write(gives === "string" ? STRING : UNKNOWN, args);
}

/** Beside a string a bare `true` becomes "true", and beside a number it is an error. A map's fields are told apart later. */
function ofOneType(args: readonly Term[], found: Differences, hasFields = false): readonly Term[] {
  const some = (...sorts: Parameters<typeof has>[1][]) => args.some((arg) => has(arg, ...sorts));
  const clash =
    some("bit", "bool") && some("number") && !args.some((arg) => !isCollection(arg) && isOnly(arg, "string"));
  if (clash) return args.map((arg) => (has(arg, "bit", "bool") ? convert(arg, "string", found) : arg));
  const isMixed = !hasFields && some("bit") && some("string", "bool", "number", "unknown");
  return isMixed ? args.map((arg) => convert(arg, "text", found)) : args;
}

/** Go's `fmt` converted nothing, and printed a complaint such as `%!d(string=5)` into the text. */
function checkVerbs(format: Term, args: readonly Term[], found: Differences): void {
  const [text = ""] = format.samples;
  if (text.includes("[")) return;
  const verbs = Array.from(text.matchAll(VERB), ([, verb = ""]) => verb).filter((verb) => verb !== "%");
  const fits = (arg: Term, index: number) => VERBS[isCollection(arg) ? "string" : arg.type]?.test(verbs[index] ?? "");
  if (verbs.length !== args.length || !args.every(fits))
    found.doubt(format, "0.11 printed a complaint such as %!d(string=1) for a value that did not fit its verb");
}
