// Proves that a value holds no `${` or `%{`, which the provider expanded or unescaped when it rendered the value again.
// Each function here names what stands in the way of the proof, and gives undefined if nothing does.
import { memoize } from "../../../core/memo.ts";
import type { Call, Directive, ForExpression, Template, Variable } from "../../../hcl/syntax/ast.ts";
import { keyOf, soleInterpolation, stepName, stringValue } from "../../../hcl/syntax/query.ts";
import { binderOf, walk, walkAttributes } from "../../../hcl/syntax/walk.ts";
import { outsideCallersOf } from "../../callers/outside.ts";
import { attributePath, isIdentifier, isMadeByTls, isOfCloud } from "../../flow/identifiers.ts";
import { kindOf } from "../../flow/kinds.ts";
import { possibleStrings, UNKNOWN } from "../../flow/possible-strings.ts";
import { tracer } from "../../flow/trace.ts";
import {
  ANY,
  type FlowValue,
  inputsOf,
  OWN_MARK,
  partOf,
  readingsOf,
  sourcesOf,
  type Target,
  targetOf,
} from "../../flow/value.ts";
import { builtInOf } from "../../functions.ts";
import { argumentOf, type Module } from "../../module.ts";
import type { Project } from "../../project.ts";
import { type Constraint, constraintOf, partsOfConstraint } from "../../type-constraints.ts";
import type { Site } from "../find/site.ts";
import { outerSequences, piecesOfText } from "../parse/literal.ts";
import { oldPinOf } from "./old-provider.ts";

/** What a text may not match at each level of proof. A later level implies those before it. */
const LEVELS = {
  /** It can be rendered alone. */
  alone: /[$%]\{/,
  /** It can be joined to others, since it does not end in a sign either. */
  joined: /[$%](?:\{|\s*$)/,
  /** It can be cut and rearranged, since it has no sign at all. */
  cut: /[$%]/,
} as const;

type Level = keyof typeof LEVELS;

/** Functions whose result has no text but that of their arguments, with the level that the arguments have to meet. */
const FUNCTION_LEVELS = new Map(
  Object.entries({
    alone: `chunklist coalesce coalescelist compact concat distinct element flatten jsonencode keys list lookup lower map
      matchkeys merge nonsensitive one reverse sensitive setintersection setproduct setsubtract setunion slice sort title
      tolist tomap toset tostring transpose try upper values yamlencode zipmap`,
    joined: "chomp format formatlist indent join trimspace",
    cut: "basename dirname formatdate regex regexall replace split strrev substr trim trimprefix trimsuffix",
  }).flatMap(([level, names]) => names.split(/\s+/).map((name) => [name, level as Level])),
);

/** Besides those that the table of functions calls encoded. */
const GIVE_NO_SIGNS =
  /^(?:file(?:base64|md5|(?:base64)?sha\d+)|(?:plan)?timestamp|range|textencodebase64|timeadd|uuid(?:v5)?)$/;

const VERB = /%[-+# \d.[\]]*[a-zA-Z]/g;

const IN_CODE = "a string in the code";

type Step = string | readonly FlowValue[];

const proofs: Record<Level, ReturnType<typeof tracer>> = {
  alone: tracer((project, value) => inspect(project, value, "alone")),
  joined: tracer((project, value) => inspect(project, value, "joined")),
  cut: tracer((project, value) => inspect(project, value, "cut")),
};

/** Version 1 of the provider also read `$$`, so there no sign will do. */
function levelAt({ project, module }: Site): Level {
  return oldPinOf(project, module) ? "cut" : "alone";
}

export function sequenceSource(site: Site, value: FlowValue): string | undefined {
  return proofs[levelAt(site)](site.project, value);
}

/** Whether no sign in the value starts a sequence, whatever the version of the provider. */
export function hasOnlyLoneSigns({ project }: Site, value: FlowValue): boolean {
  return proofs.alone(project, value) === undefined;
}

/** The same as `sequenceSource` for what is spliced into an inline template, whose own text is read as a template. */
export function splicedSequenceSource(site: Site, value: FlowValue, outer: Template): string | undefined {
  const level = levelAt(site);
  return resolved(site.project, splices(site.project, value, outer, level), level);
}

function resolved(project: Project, step: Step, level: Level): string | undefined {
  if (typeof step === "string") return step;
  let source: string | undefined;
  for (const value of step) source ??= proofs[level](project, value);
  return source;
}

/** Values that have to meet `needed` too. A proof only ever starts a stricter one, so none starts itself. */
function meeting(project: Project, values: readonly FlowValue[], needed: Level, level: Level): Step {
  const order = Object.keys(LEVELS);
  return order.indexOf(needed) > order.indexOf(level) ? (resolved(project, values, needed) ?? []) : values;
}

function inspect(project: Project, value: FlowValue, level: Level): Step {
  const { node, path } = value;
  const kind = kindOf(project, value);
  if (kind === "number" || kind === "bool") return [];
  switch (node.kind) {
    case "literal":
    case "unary":
    case "binary":
      return [];
    case "parentheses":
    case "tuple":
      return inputsOf(project, value);
    case "conditional":
      return inputsOf(project, value).slice(1);
    case "object": {
      const showsKeys = path.length === 0 || path.join() === OWN_MARK.join();
      const hasOddKey = showsKeys && node.items.some((item) => LEVELS[level].test(keyOf(item) ?? ""));
      return hasOddKey ? IN_CODE : inputsOf(project, value);
    }
    case "template": {
      if (soleInterpolation(node)) return inputsOf(project, value);
      const texts = piecesOfText(node);
      const isOdd = LEVELS[level].test(texts.join("x")) || LEVELS.alone.test(texts.join(""));
      return isOdd ? IN_CODE : splices(project, value, node, level);
    }
    case "for":
      return [node.key, node.value].flatMap((body) => (body ? [partOf(value, body)] : []));
    case "call":
      return callStep(project, value, node, level);
    case "variable":
    case "traversal":
      return referenceStep(project, value, level);
    default:
      return "an expression that is not followed";
  }
}

/** The values between a string's texts. A sign at the end of one piece and a brace at the start of the next make a sequence. */
function splices(project: Project, value: FlowValue, node: Template, level: Level): Step {
  const texts = piecesOfText(node);
  const sequences = outerSequences(node);
  const values: FlowValue[] = [];
  for (const [index, part] of sequences.entries()) {
    const [before = "", after = ""] = texts.slice(index, index + 2);
    const spliced = part.kind === "interpolation" ? partOf(value, part.expression) : undefined;
    const followsSign = /[$%]$/.test(part.kind !== "text" && part.stripsBefore ? before.trimEnd() : before);
    if (followsSign && !(spliced && startsWithWord(project, spliced))) return "a sign before a value";
    if (!spliced) continue;
    const isLast = index === sequences.length - 1 && !after.includes("{");
    const next = sequences[index + 1];
    const isStripped = (part.kind !== "text" && part.stripsAfter) || (next?.kind !== "text" && next?.stripsBefore);
    const isFollowedByText = isLast || /^[^$%{]/.test(isStripped ? after.trimStart() : after);
    const step = meeting(project, [spliced], isFollowedByText ? "alone" : "joined", level);
    if (typeof step === "string") return step;
    values.push(...step);
  }
  return values;
}

function startsWithWord(project: Project, value: FlowValue): boolean {
  const kind = kindOf(project, value);
  return kind === "number" || kind === "bool" || possibleStrings(project, value).every((text) => /^\w/.test(text));
}

function callStep(project: Project, value: FlowValue, call: Call, level: Level): Step {
  const { name, args } = call;
  // Its escapes start with `%`, but none ends a text or stands before a brace.
  if (builtInOf(call)?.text === "encoded" || GIVE_NO_SIGNS.test(name))
    return name === "urlencode" && level === "cut" ? `${name}()` : [];
  const needed = FUNCTION_LEVELS.get(name);
  if (!needed) return `the result of ${name}()`;
  const inputs = inputsOf(project, value);
  if (builtInOf(call)?.from === "element" && !call.expands) return inputs.toSpliced(1, 1);
  if (name !== "format" && name !== "formatlist") return meeting(project, inputs, needed, level);
  const format = stringValue(args[0]);
  const isPlain = format !== undefined && !/[$%]/.test(format.replace(VERB, ""));
  return isPlain ? meeting(project, inputs.slice(1), needed, level) : `the format of ${name}()`;
}

function referenceStep(project: Project, value: FlowValue, level: Level): Step {
  const { node } = value;
  const start = node.kind === "traversal" ? node.source : node;
  if (start.kind !== "variable") return inputsOf(project, value).slice(0, 1);
  const element = loopElement(value, start);
  if (element) return [element];
  const target = targetOf(value);
  if (!target) return `\`${start.name}\``;
  const { address, definition, path } = target;
  if (/^(?:path\.(?:module|root|cwd)|terraform\.workspace)$/.test(address)) return [];
  if (address === "each.key") {
    const isOdd = possibleStrings(project, value).some((key) => key.includes(UNKNOWN) || LEVELS[level].test(key));
    if (!isOdd) return [];
    return value.each ? [partOf(value, value.each)] : address;
  }
  if (address.startsWith("var.")) {
    const types = readingsOf(value.module, definition).map(constraintOf);
    if (path.length === 0 && definition && types.every(holdsOnlyNumbers)) return [];
    if (outsideCallersOf(project, value.module)) return address;
  } else if (!/^(?:local|module|each)\./.test(address)) return attributeStep(project, value, target);
  const sources = sourcesOf(project, value);
  return sources.length > 0
    ? sources
    : [address, ...(address.startsWith("module.") ? attributePath(target) : [])].join(".");
}

/** The `for` that binds each use of a loop's symbol in a module. */
const bindersIn = memoize(({ files }: Module) => {
  const binders = new Map<Variable, ForExpression | Directive | undefined>();
  for (const { body } of files) {
    walkAttributes(body, ({ value }) =>
      walk(value, ({ node, scope }) => {
        if (scope && node.kind === "variable") binders.set(node, binderOf(node.name, scope));
      }),
    );
  }
  return binders;
});

/** The part of a loop's collection that `value` reads through `symbol`. For a key it is the whole collection. */
function loopElement(value: FlowValue, symbol: Variable): FlowValue | undefined {
  const { node, module, path } = value;
  const binder = bindersIn(module).get(symbol);
  const collection = binder?.kind === "for" ? binder.collection : binder?.expression;
  if (!binder || !collection) return undefined;
  if (binder.symbols.at(-1)?.name !== symbol.name) return partOf(value, collection);
  const steps = node.kind === "traversal" ? node.steps : [];
  const keys = steps.some(({ kind }) => kind === "splat")
    ? []
    : [...steps.map((step) => stepName(step) ?? ANY), ...path];
  return partOf(value, collection, [ANY, ...keys]);
}

function holdsOnlyNumbers(constraint: Constraint): boolean {
  const { type } = constraint;
  const isList = type === "list" || type === "set" || type === "tuple";
  return type === "number" || type === "bool" || (isList && partsOfConstraint(constraint).every(holdsOnlyNumbers));
}

function attributeStep(project: Project, value: FlowValue, target: Target): Step {
  const { address, definition } = target;
  if (isIdentifier(target) || isMadeByTls(target)) return [];
  const keys = attributePath(target);
  const [key = ""] = keys;
  if (definition && /^random_(?:id|pet)\./.test(address) && key !== "keepers" && key !== "") {
    const given = ["prefix", "separator"].flatMap((name) => argumentOf(definition, name)?.attribute.value ?? []);
    return given.map((node) => ({ module: value.module, node, path: [] }));
  }
  // These hold what the block says.
  const isEchoed = /^terraform_data\.(?:input|output)$|^null_resource\.triggers$/.test(
    `${address.split(".")[0]}.${key}`,
  );
  const sources = isEchoed || (key === "name" && isOfCloud(target)) ? sourcesOf(project, value) : [];
  return sources.length > 0 ? sources : [address, ...keys].join(".");
}
