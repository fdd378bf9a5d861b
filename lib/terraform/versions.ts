// Which Terraform versions a module has to run on, and what it takes to use a newer feature in it.
import { posix } from "node:path";
import type { Expression } from "../hcl/syntax/ast.ts";
import type { Document } from "../hcl/syntax/document.ts";
import { quote } from "../hcl/edit/layout.ts";
import { attributeOf, stringValue } from "../hcl/syntax/query.ts";
import { lazy } from "../core/lazy.ts";
import { entry, mapPer, memoize } from "../core/memo.ts";
import { type Edit, locate, replace } from "../core/source.ts";
import type { Explanation } from "../core/transform.ts";
import { isRunOtherwise, unreadCallersOf } from "./callers/outside.ts";
import { compareVersions, floorOf, isBelow, reaches, withFloor } from "./constraints.ts";
import { ancestorsOf } from "./directories.ts";
import { isExampleDirectory } from "./file-kinds.ts";
import { type BrokenFile, brokenFilesWith, isGenerated, type Module } from "./module.ts";
import type { Project } from "./project.ts";
import { addRequiredVersion } from "./refactor/settings.ts";
import { viewsOf } from "./views.ts";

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

/** Those in force in any view: the last in an override file replaces all others. */
export const constraintsOf = memoize((module: Module): Constraint[] => {
  const inForce = viewsOf(module).flatMap((view) => {
    const stated = view.blocksOfType("terraform").flatMap(({ file, block, isOverride }) => {
      const node = attributeOf(block.body, "required_version")?.value;
      const text = stringValue(node);
      return node && text !== undefined ? [{ file, node, text, isOverride }] : [];
    });
    const override = stated.findLast(({ isOverride }) => isOverride);
    return override ? [override] : stated;
  });
  return distinct(inForce);
});

function distinct(constraints: readonly Constraint[]): Constraint[] {
  return [...new Map(constraints.map((constraint) => [constraint.node, constraint])).values()];
}

function highest(versions: readonly (string | undefined)[]): string | undefined {
  return versions
    .filter((version) => version !== undefined)
    .toSorted(compareVersions)
    .at(-1);
}

/** Undefined if one of the floors is not stated, and the others are above what is then assumed. */
function lowest(floors: readonly (string | undefined)[]): string | undefined {
  const [first] = floors.filter((floor) => floor !== undefined).toSorted(compareVersions);
  return first !== undefined && isBelow(ASSUMED, first) && floors.includes(undefined) ? undefined : first;
}

function ownFloor(module: Module): string | undefined {
  const floorIn = ({ text }: Constraint) => floorOf(text) ?? (reaches(text, ASSUMED) ? undefined : "0");
  return lowest(viewsOf(module).map((view) => highest(constraintsOf(view).map(floorIn))));
}

/** A fact about a module that follows from the same fact about its callers, worked out once however long the chain. */
function overCallers<Fact>(
  onCycle: Fact,
  derive: (project: Project, module: Module, callers: readonly { caller: Module; fact: Fact }[]) => Fact,
): (project: Project, module: Module) => Fact {
  const facts = mapPer<Project, Module, () => Fact>();
  const factOf = (project: Project, module: Module): Fact => {
    const compute = () => {
      const callers = new Set(project.possibleCallsTo(module).map(({ caller }) => caller));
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
const statedFloor = overCallers<string | undefined>(undefined, (project, module, callers) => {
  const own = ownFloor(module);
  const floors = callers.map(({ caller, fact: floor }) => {
    // An example cannot promise more for the module's real users than the module does.
    const isShowcase = isExampleDirectory(caller.directory) && !isExampleDirectory(module.directory);
    return isShowcase && floor !== undefined && isBelow(own ?? ASSUMED, floor) ? undefined : floor;
  });
  return highest([own, lowest(isRunOtherwise(project, module) ? [...floors, undefined] : floors)]);
});

/** The files that cannot be read, and may hold a constraint on the module or a call from a root with one. */
const unreadOver = overCallers<readonly BrokenFile[]>([], (project, module, callers) => [
  ...new Set([
    ...brokenFilesWith(module, "required_version"),
    ...unreadCallersOf(project, module),
    ...callers.flatMap(({ fact }) => fact),
  ]),
]);

/**
 * Every fix needs `BASELINE`, and a pin below it stops Terraform with an error. So for that version a file counts only
 * if it shows a constraint, or shows nothing and stands in or above the module.
 */
function unreadConstraint(project: Project, module: Module, release: string): BrokenFile | undefined {
  if (!isBelow(ownFloor(module) ?? "0", release)) return undefined;
  const mayPin = ({ text, finding }: BrokenFile) =>
    text?.includes("required_version") ?? ancestorsOf(module.directory).includes(posix.dirname(finding.at.file));
  return unreadOver(project, module).find((file) => release !== BASELINE || mayPin(file));
}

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
 * of a sentence. Every fix has to ask for `BASELINE` at least. A floor rises to that, and to a later patch of its
 * own release, without `--target`.
 */
export function requireVersion(project: Project, module: Module, version: string, feature: string): VersionRequirement {
  const { target } = project.workspace.options;
  const isTargeted = target !== undefined && !isBelow(target, version);
  const { pinsOver, lowFloorsOver } = entry(searches, version, () => searchesFor(version));
  const excluding = pinsOver(project, module);
  const oldest = oldestVersion(project, module);
  const [pin] = excluding;
  const generated = excluding.find(({ file }) => isGenerated(file));
  if (generated) {
    const message = `${feature} needs Terraform ${version}, but a Terragrunt unit generates required_version = ${quote(generated.text)}.`;
    const related = [{ at: locate(generated.file, generated.node), message: "The version constraint is here." }];
    const help = `Have that block admit Terraform ${version}, and run again.`;
    return { ok: false, refusal: { code: "old-terraform", message, help, related } };
  }
  const release = version.split(".").slice(0, 2).join(".");
  if (!isTargeted && (pin || (release !== BASELINE && isBelow(oldest, release)))) {
    const cause = pin ? `required_version is ${quote(pin.text)}` : `the module has to run on ${oldest}`;
    const related = (pin ? [pin] : constraintsOf(module)).map(({ file, node }) => ({
      at: locate(file, node),
      message: "The version constraint is here.",
    }));
    const message = `${feature} needs Terraform ${version}, but ${cause}.`;
    const help = `If everyone who runs this code has Terraform ${version} or newer, run again with --target ${version}.`;
    return { ok: false, refusal: { code: "old-terraform", message, help, related } };
  }

  const views = viewsOf(module);
  const silent = views.filter((view) => !lowFloorsOver(project, view));
  // A twin's floor belongs in that twin.
  const twin = silent.find(({ program, broken }) => program && broken.length > 0)?.broken[0];
  const unread = (twin ?? (isTargeted ? undefined : unreadConstraint(project, module, release)))?.finding;
  if (unread) {
    const message = `${feature} needs Terraform ${version}, and ${project.workspace.display(unread.at.file)}, which cannot be read, may rule that out.`;
    return {
      ok: false,
      refusal: { code: unread.code, message, related: [{ at: unread.at, message: unread.message }] },
    };
  }

  const low = distinct(views.flatMap((view) => lowFloorsOver(project, view) ?? []));
  const changes = [
    ...excluding.map((constraint) => ({ constraint, text: `>= ${version}` })),
    ...low
      .filter(({ text }) => reaches(text, version))
      .map((constraint) => ({ constraint, text: withFloor(constraint.text, version) })),
  ];
  const edits = changes.map(({ constraint: { file, node }, text }) => replace(file, node, quote(text)));
  const notes = changes.map(
    ({ constraint, text }) =>
      `required_version in ${project.workspace.display(constraint.file.path)} goes from ${quote(constraint.text)} to ${quote(text)}.`,
  );
  if (silent.length > 0) {
    edits.push(...addRequiredVersion(project, module, `>= ${version}`, silent));
    notes.push(`The module now states required_version = ">= ${version}".`);
  }
  return { ok: true, edits, notes };
}

const searches = new Map<string, ReturnType<typeof searchesFor>>();

function searchesFor(version: string) {
  /** The nearest constraints whose floor has to rise; undefined if a view of the module needs one of its own. */
  const lowFloorsOver = overCallers<readonly Constraint[] | undefined>([], (project, module, callers) => {
    const exceedsAssumed = isBelow(ASSUMED, version);
    const lowFloorsIn = (view: Module) => {
      const floor = ownFloor(view);
      if (floor !== undefined && !isBelow(floor, version)) return [];
      const constraints = constraintsOf(view).filter(({ file }) => !isGenerated(file));
      if (constraints.length > 0 && (floor !== undefined || exceedsAssumed)) {
        const stating = constraints.filter(({ text }) => floorOf(text) !== undefined);
        return stating.length > 0 ? stating : constraints.slice(0, 1);
      }
      if (callers.length === 0) return exceedsAssumed ? undefined : [];
      const canRaise = callers.every(({ fact }) => fact?.every(({ file }) => project.workspace.isTarget(file.path)));
      return canRaise ? callers.flatMap(({ fact }) => fact ?? []) : undefined;
    };
    const low = viewsOf(module).map(lowFloorsIn);
    return low.every((constraints) => constraints !== undefined) ? distinct(low.flat()) : undefined;
  });
  return {
    lowFloorsOver,
    /** The constraints, of the module or of any caller, that admit nothing as new as the version. */
    pinsOver: overCallers<readonly Constraint[]>([], (_project, module, callers) => [
      ...new Set([
        ...constraintsOf(module).filter(({ text }) => !reaches(text, version)),
        ...callers.flatMap(({ fact }) => fact),
      ]),
    ]),
  };
}
