// What a slice has in place of the values from outside it: root variables, resources and the outputs of calls.
import type { Splice } from "../../../../core/source.ts";
import { stepName } from "../../../../hcl/syntax/query.ts";
import { isNullable } from "../../../../terraform/module-calls.ts";
import { argumentOf } from "../../../../terraform/module.ts";
import type { Referent } from "../../../../terraform/references.ts";
import { type NullMoves, nullMovesBetween, triggersOf } from "../sites/null-moves.ts";
import type { Code, CodePair } from "../versions.ts";
import { type Origin, Unsliceable } from "./graph.ts";
import { legacyLiteral, modernLiteral, type Sample, sampleOf, type SampleSet } from "./samples.ts";
import { Shape, shapeOf } from "./shapes.ts";
import { settingOf, type Source } from "./source.ts";

/** What the two sides of one comparison share. */
export interface Trial {
  readonly versions: CodePair;
  readonly set: SampleSet;
  /** Which instance is taken where only one can be. */
  readonly turn: number;
  /** The original runs on Terraform 0.11. */
  readonly isLegacy: boolean;
  /**
   * What is made up besides the inputs, rather than worked out: nothing; the outputs of calls and the counts of
   * resources; or those and what `carriedOver` finds.
   */
  readonly depth: "full" | "module" | "block";
}

export interface InputScope {
  readonly trial: Trial;
  readonly code: Code;
  readonly directory: string;
  readonly prefix: string;
  readonly isModern: boolean;
  computed(expression: string, origin?: Origin): string;
  literal(sample: Sample): string;
  isRepeated(address: string): boolean;
  count(address: string): string;
  instances(address: string): string;
}

/** Where counts are not worked out. */
const MADE_UP_COUNT = 3;
/** Terraform 0.11 has no loop, so the instances are cut from a list of this length. */
const MOST_INSTANCES = 16;
const INSTANCE_MARK = "<instance>";

/** A variable or another single value. `constant` adds one of the tree's own values to the slice, if they may be used. */
export function sampleOfInput(scope: InputScope, address: string, constant?: (source: Source) => string): string {
  const { trial, code, directory } = scope;
  const { set, versions } = trial;
  const shape = shapeIn(scope, address);
  if (address === "self.triggers") shape.add(shapeIn(scope, "self.triggers_replace"));
  const [old, now] = [versions.before, versions.after].map((one) => one.module(directory).definitions.get(address));
  const ownIn = (version: Code) =>
    version.givenTo(directory, address) ?? settingOf(version.module(directory).definitions.get(address), "default");
  // A value that only the migrated code has is no value of the original's.
  const first = ownIn(old ? versions.before : versions.after);
  const own = constant && first && (ownIn(code) ?? first);
  const isAlone = address.startsWith("var.") && !old !== !now;
  if (own && (set.keepsOwn || (isAlone ? !old : isKept(first, shape, set)))) return constant(own);
  if (isAlone) throw new Unsliceable(`Only one version has ${address}, and no caller in the tree sets it.`);
  const isAllowed = set.awkward !== "null" || isNullable(old);
  const sampling = { set: isAllowed ? set : { name: set.name }, file: versions.sampleFile, suffix: "" };
  const name = `${scope.prefix}${address}`;
  const sample = sampleOf(shape.add(hintIn(first)), name, { ...sampling, isVariable: address.startsWith("var.") });
  return scope.computed(scope.literal(sample), { address: name, sample: JSON.stringify(sample) });
}

/** A made-up key would pick nothing, and a made-up collection would lack the keys that pick from it. */
function isKept({ node }: Source, { uses }: Shape, { awkward }: SampleSet): boolean {
  const isFilled =
    node.kind === "block" || ((node.kind === "tuple" || node.kind === "object") && node.items.length > 0);
  const isBlank = node.kind === "template" ? node.parts.length === 0 : node.kind === "literal" && node.value === null;
  return (uses.has("key") && !isBlank) || (isFilled && awkward !== "empty" && awkward !== "null");
}

/** A variable without a type is likely to be given what its default is. */
function hintIn(own: Source | undefined): Shape {
  const hint = new Shape();
  const value = own?.node.kind === "literal" ? own.node.value : undefined;
  if (typeof value === "boolean") hint.kind = "bool";
  if (typeof value === "number") hint.kind = "number";
  return hint;
}

/** For a reference to a resource, a data source or a call: made-up attributes in each of its real instances. */
export function standIn(scope: InputScope, { address, span, rest }: Referent): Splice {
  const { trial, prefix, code, directory } = scope;
  const moves = movesIn(scope);
  const name = `${prefix}${moves.oldAddress(address)}`;
  const isRepeated = scope.isRepeated(address);
  const isKeyed = argumentOf(code.module(directory).definitions.get(address), "for_each") !== undefined;
  const isMadeUp = trial.depth !== "full" && !isKeyed;
  const shape = moves.has(address) ? shapeOfMoved(scope, address) : shapeIn(scope, address);
  shape.kind = "object";
  const isRemoteState = address.startsWith("data.terraform_remote_state.");
  // Terraform 0.11 had the outputs as attributes of the block itself.
  if (isRemoteState) shape.add(shape.attributes.get("outputs")).attributes.delete("outputs");
  const instance = (suffix: string) =>
    sampleOf(shape, name, { set: trial.set, file: trial.versions.sampleFile, isVariable: false, suffix });

  if (scope.isModern) {
    const sample = instance(isRepeated ? `-${INSTANCE_MARK}` : "");
    const { triggers = null, ...others } = Object(sample) as Record<string, Sample>;
    const own = moves.has(address) ? { ...others, [triggersOf(address)]: triggers } : sample;
    const written = modernLiteral(own).replaceAll(INSTANCE_MARK, "${id}");
    const one = isRemoteState ? `merge(${written}, { outputs = ${written} })` : written;
    const ids = () => `range(${isMadeUp ? MADE_UP_COUNT : scope.count(address)})`;
    const all = () =>
      isKeyed ? `{ for id, at in ${scope.instances(address)} : at.key => ${one} }` : `[for id in ${ids()} : ${one}]`;
    return {
      ...span,
      text: scope.computed(isRepeated ? all() : one, { address: name, sample: JSON.stringify(sample) }),
    };
  }

  const bracket = rest.findIndex((step) => step.kind === "index" && !step.dotted);
  const steps = bracket < 0 ? rest : rest.slice(0, bracket);
  const keys = steps.map(
    (step) => stepName(step) ?? (step.kind === "index" && step.key.kind === "literal" ? Number(step.key.value) : "*"),
  );
  const [first] = keys;
  const path = first === "*" || typeof first === "number" ? keys.slice(1) : keys;
  const valueIn = (index: number) => {
    const value = path.reduce<Sample | undefined>(
      (whole, key) => Object(whole)[key],
      instance(isRepeated ? `-${index}` : ""),
    );
    if (value === undefined) throw new Unsliceable(`No sample fits ${address}.${keys.join(".")}.`);
    return legacyLiteral(value);
  };
  const count = () => (isRepeated && isMadeUp ? MADE_UP_COUNT : scope.count(address));
  const all = () =>
    `slice(list(${Array.from({ length: isRepeated ? MOST_INSTANCES : 1 }, (_, index) => valueIn(index)).join(", ")}), 0, ${count()})`;
  const isCount = first === "count" && !address.startsWith("module.");
  const value = isCount ? `${count()}` : first === "*" ? all() : valueIn(typeof first === "number" ? first : 0);
  return { start: span.start, end: (steps.at(-1) ?? span).end, text: scope.computed(value, { address: name }) };
}

export function movesIn({ trial: { versions }, directory }: InputScope): NullMoves {
  return nullMovesBetween(versions.before.module(directory), versions.after.module(directory));
}

/** What a `null_resource` has, as either version uses it. */
function shapeOfMoved(scope: InputScope, address: string): Shape {
  const moves = movesIn(scope);
  const shape = new Shape();
  shape.attribute("id").kind = "string";
  const triggers = shape.attribute("triggers");
  triggers.elements("map").kind = "string";
  for (const one of [moves.oldAddress(address), moves.newAddress(address)])
    triggers.add(shapeIn(scope, one).attributes.get(triggersOf(one)));
  return shape;
}

/** Both versions get one sample, which suits the original first. */
function shapeIn({ trial: { versions }, directory }: InputScope, address: string): Shape {
  const shape = new Shape();
  for (const { project } of [versions.before, versions.after])
    shape.add(shapeOf(project, project.module(directory), address));
  return shape;
}
