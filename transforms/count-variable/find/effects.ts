// Where the value of a count variable ends up, through locals and the modules that it is passed to.
import { stringValue } from "../../../lib/hcl/syntax/query.ts";
import type { Visit } from "../../../lib/hcl/syntax/walk.ts";
import { entry, mapPer } from "../../../lib/core/memo.ts";
import { parameterType } from "../../../lib/terraform/functions.ts";
import { argumentOf, type Definition, type Module } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { ownerOf, type Reference, referencesTo } from "../../../lib/terraform/references.ts";
import { lazy } from "../../../lib/core/lazy.ts";
import { obstacleIn } from "../../../lib/terraform/symbolic/understood.ts";
import type { Obstacle } from "../../../lib/terraform/symbolic/value.ts";
import { constraintOf } from "../../../lib/terraform/type-constraints.ts";
import { argumentsTo, withWrappers } from "../../../lib/terraform/shapes.ts";
import { namesLength } from "./names.ts";
import { checkAround, isInCount } from "./syntax.ts";

export interface Effects {
  /** It decides how many instances or elements of something there are. */
  readonly counts: boolean;
  /** It reaches an argument or an output, where a sensitive number would show. */
  readonly isVisible: boolean;
  /** It reaches a place where `"2"` is not `2`. */
  readonly showsType: boolean;
  /** A use that it reaches where the list may not be at hand: in `init`, or in a kind of block that is not known. */
  readonly obstacle?: Obstacle;
}

const NONE: Effects = { counts: false, isVisible: false, showsType: false };

/** Providers whose arguments all have a fixed type, to which Terraform converts. */
const TYPED_PROVIDERS = /^(?:aws|azurerm|google|null|random|local|tls)_/;

/** The blocks whose arguments a plan works out, and which may so read any variable. */
const PLANNED = /^(?:resource|data|ephemeral|action|module|locals|output|variable|provider|check|import|removed)$/;

const effects = mapPer<Project, string, () => Effects>();

export function effectsOf(project: Project, module: Module, address: string): Effects {
  const combine = () => {
    const all = referencesTo(module, address).map((reference) => effectsAt(project, module, reference));
    return {
      counts: all.some(({ counts }) => counts),
      isVisible: all.some(({ isVisible }) => isVisible),
      showsType: all.some(({ showsType }) => showsType),
      obstacle: all.find(({ obstacle }) => obstacle)?.obstacle,
    };
  };
  return entry(effects(project), `${address} ${module.directory}`, () => lazy(combine, NONE))();
}

/** The effects of the expression at `visit`, which is the reference unless given. */
export function effectsAt(project: Project, module: Module, reference: Reference, visit = reference.visit): Effects {
  const sink = effectsOfArgument(project, module, reference);
  const typeUse = reference.rest.length > 0 ? "seen" : useOfType(visit);
  const isRange = argumentsTo("range", withWrappers(visit).parent?.node) !== undefined;
  return {
    ...sink,
    counts: sink.counts || isRange,
    showsType: typeUse === "seen" || (typeUse === "kept" && sink.showsType),
  };
}

function effectsOfArgument(project: Project, module: Module, reference: Reference): Effects {
  const { file, attribute, blocks } = reference;
  const [top] = blocks;
  const isInput = top?.type === "module" && blocks.length === 1;
  if (!PLANNED.test(top?.type ?? "") || (isInput && /^(?:source|version)$/.test(attribute.name)))
    return { counts: false, isVisible: true, showsType: true, obstacle: { file, node: attribute } };
  if (isInCount(reference)) return { ...NONE, counts: true };
  if (checkAround(reference)) return NONE;
  if (top?.type === "locals") return effectsOf(project, module, ownerOf(reference));
  if (attribute.name === "for_each") return { counts: true, isVisible: true, showsType: true };
  if (!isInput) {
    const isTyped = top?.labels.length === 2 && TYPED_PROVIDERS.test(top.labels[0]?.value ?? "");
    return { counts: false, isVisible: true, showsType: !isTyped };
  }
  const callee = project.calleeOf(project.callAt(module, ownerOf(reference)));
  const variable = callee?.definitions.get(`var.${attribute.name}`);
  if (!callee || !variable) return { counts: namesLength(attribute.name), isVisible: true, showsType: true };
  const inner = effectsOf(project, callee, variable.address);
  const { type } = constraintOf(variable);
  const showsType = type === "any" ? inner.showsType : type !== "string" && type !== "number";
  return { ...inner, showsType, obstacle: obstacleInCount(variable) ?? inner.obstacle };
}

/** A `const` variable has its value in `init`, where a list need not. */
export function obstacleInCount(variable: Definition): Obstacle | undefined {
  const fixed = argumentOf(variable, "const");
  return obstacleIn(variable) ?? (fixed && { file: fixed.file, node: fixed.attribute });
}

/** Whether the expressions round a value convert it, look at its type, or hand it on as it is. */
function useOfType(visit: Visit): "converted" | "seen" | "kept" {
  const { node, parent } = withWrappers(visit);
  if (!parent) return "kept";
  const outer = parent.node;
  switch (outer.kind) {
    case "binary":
      return outer.operator === "==" || outer.operator === "!=" ? "seen" : "converted";
    case "call": {
      const type = parameterType(outer, node);
      // `format` prints a number and its digits alike, except with `%#v`.
      const isPrinted = outer.name === "format" && !(outer.args[0] && stringValue(outer.args[0]))?.includes("%#");
      return type === "string" || type === "number" || isPrinted ? "converted" : "seen";
    }
    case "conditional":
      return useOfType(parent);
    case "tuple":
    case "object":
    case "for":
      return useOfType(parent) === "kept" ? "kept" : "seen";
    case "traversal":
      return outer.source === node ? "seen" : "converted";
    case "template":
    case "unary":
      return "converted";
    default:
      return "seen";
  }
}
