// Which Terraform versions a module has to run on, and what it takes to use a newer feature in it.
import type { Expression } from "../hcl/syntax/ast.ts";
import type { Document } from "../hcl/syntax/document.ts";
import { quote } from "../hcl/edit/layout.ts";
import { attributeOf, stringValue } from "../hcl/syntax/query.ts";
import { lazy } from "../core/lazy.ts";
import { entry, mapPer, memoize } from "../core/memo.ts";
import { type Edit, locate, replace } from "../core/source.ts";
import type { Explanation } from "../core/transform.ts";
import { compareVersions, floorOf, isBelow, reaches, withFloor } from "./constraints.ts";
import { isExampleDirectory } from "./file-kinds.ts";
import type { Module } from "./module.ts";
import type { Project } from "./project.ts";
import { addRequiredVersion } from "./refactor/settings.ts";

/** The version that every rewrite needs. */
export const BASELINE = "0.12";

/** What a module that states no version is taken to run on. */
const ASSUMED = "1.0";

interface Constraint {
  readonly file: Document;
  readonly node: Expression;
  readonly text: string;
}

export type VersionRequirement =
  /** The edits, often none, belong in the fix, and the notes on its finding. */
  | { readonly ok: true; readonly edits: readonly Edit[]; readonly notes: readonly string[] }
  | { readonly ok: false; readonly refusal: Explanation<never> };

/** Those in force: the last in an override file replaces all others. */
export const constraintsOf = memoize((module: Module): Constraint[] => {
  const stated = module.blocksOfType("terraform").flatMap(({ file, block, isOverride }) => {
    const node = attributeOf(block.body, "required_version")?.value;
    const text = stringValue(node);
    return node && text !== undefined ? [{ file, node, text, isOverride }] : [];
  });
  const override = stated.findLast(({ isOverride }) => isOverride);
  return override ? [override] : stated;
});

function highest(versions: readonly (string | undefined)[]): string | undefined {
  return versions
    .filter((version) => version !== undefined)
    .toSorted(compareVersions)
    .at(-1);
}

function ownFloor(module: Module): string | undefined {
  return highest(constraintsOf(module).map(({ text }) => floorOf(text) ?? (reaches(text, ASSUMED) ? undefined : "0")));
}

/** A fact about a module that follows from the same fact about its callers, worked out once however long the chain. */
function overCallers<Fact>(
  onCycle: Fact,
  derive: (project: Project, module: Module, callers: readonly { caller: Module; fact: Fact }[]) => Fact,
): (project: Project, module: Module) => Fact {
  const facts = mapPer<Project, Module, () => Fact>();
  const factOf = (project: Project, module: Module): Fact => {
    const compute = () => {
      const callers = new Set(project.callsTo(module).map(({ caller }) => caller));
      return derive(
        project,
        module,
        Array.from(callers, (caller) => ({ caller, fact: factOf(project, caller) })),
      );
    };
    return entry(facts(project), module, () => lazy(compute, onCycle))();
  };
  return factOf;
}

/** The floor that the code states: the module's own, or the lowest among its callers if that is higher. */
const statedFloor = overCallers<string | undefined>(undefined, (_project, module, callers) => {
  const own = ownFloor(module);
  const floors = callers.map(({ caller, fact: floor }) => {
    // An example cannot promise more for the module's real users than the module does.
    const isShowcase = isExampleDirectory(caller.directory) && !isExampleDirectory(module.directory);
    return isShowcase && floor !== undefined && isBelow(own ?? ASSUMED, floor) ? undefined : floor;
  });
  const [lowest] = floors.filter((floor) => floor !== undefined).toSorted(compareVersions);
  const isOutvoted = lowest !== undefined && isBelow(ASSUMED, lowest) && floors.includes(undefined);
  return isOutvoted ? own : highest([own, lowest]);
});

/** The oldest version that the code itself admits. What suits this one needs no change to `required_version`. */
export function declaredOldestVersion(project: Project, module: Module): string {
  return statedFloor(project, module) ?? oldestVersion(project, module);
}

/** The oldest version that the module has to run on. */
export function oldestVersion(project: Project, module: Module): string {
  return highest([project.workspace.options.target, statedFloor(project, module)]) ?? ASSUMED;
}

/**
 * Asks for Terraform `version` or newer in `module`. `feature` names what needs it, as the subject
 * of a sentence. Every fix has to ask for `BASELINE` at least.
 */
export function requireVersion(project: Project, module: Module, version: string, feature: string): VersionRequirement {
  const { target } = project.workspace.options;
  const isTargeted = target !== undefined && !isBelow(target, version);
  const { pinsOver, lowFloorsOver } = entry(searches, version, () => searchesFor(version));
  const excluding = pinsOver(project, module);
  const oldest = oldestVersion(project, module);
  const [pin] = excluding;
  if (!isTargeted && (pin || (version !== BASELINE && isBelow(oldest, version)))) {
    const cause = pin ? `required_version is ${quote(pin.text)}` : `the module has to run on ${oldest}`;
    const related = (pin ? [pin] : constraintsOf(module)).map(({ file, node }) => ({
      at: locate(file, node),
      message: "The version constraint is here.",
    }));
    const message = `${feature} needs Terraform ${version}, but ${cause}.`;
    const help = `If everyone who runs this code has Terraform ${version} or newer, run again with --target ${version}.`;
    return { ok: false, refusal: { code: "old-terraform", message, help, related } };
  }

  const low = lowFloorsOver(project, module);
  const changes = [
    ...excluding.map((constraint) => ({ constraint, text: `>= ${version}` })),
    ...(low ?? [])
      .filter(({ text }) => reaches(text, version))
      .map((constraint) => ({ constraint, text: withFloor(constraint.text, version) })),
  ];
  const edits = changes.map(({ constraint: { file, node }, text }) => replace(file, node, quote(text)));
  const notes = changes.map(
    ({ constraint, text }) =>
      `required_version in ${project.workspace.display(constraint.file.path)} goes from ${quote(constraint.text)} to ${quote(text)}.`,
  );
  if (!low) {
    edits.push(...addRequiredVersion(project, module, `>= ${version}`));
    notes.push(`The module now states required_version = ">= ${version}".`);
  }
  return { ok: true, edits, notes };
}

const searches = new Map<string, ReturnType<typeof searchesFor>>();

function searchesFor(version: string) {
  return {
    /** The constraints, of the module or of any caller, that admit nothing as new as the version. */
    pinsOver: overCallers<readonly Constraint[]>([], (_project, module, callers) => [
      ...new Set([
        ...constraintsOf(module).filter(({ text }) => !reaches(text, version)),
        ...callers.flatMap(({ fact }) => fact),
      ]),
    ]),

    /** The nearest constraints whose floor has to rise; undefined if the module needs one of its own. */
    lowFloorsOver: overCallers<readonly Constraint[] | undefined>([], (project, module, callers) => {
      const floor = ownFloor(module);
      const constraints = constraintsOf(module);
      const exceedsAssumed = isBelow(ASSUMED, version);
      if (floor !== undefined && !isBelow(floor, version)) return [];
      if (floor !== undefined || (constraints.length > 0 && exceedsAssumed)) {
        const stating = constraints.filter(({ text }) => floorOf(text) !== undefined);
        return stating.length > 0 ? stating : constraints.slice(0, 1);
      }
      if (callers.length === 0) return exceedsAssumed ? undefined : [];
      const canRaise = callers.every(({ fact }) => fact?.every(({ file }) => project.workspace.isTarget(file.path)));
      return canRaise ? [...new Set(callers.flatMap(({ fact }) => fact ?? []))] : undefined;
    }),
  };
}
