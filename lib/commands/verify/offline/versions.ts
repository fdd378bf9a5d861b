// The two versions of a tree, each in a directory from which Terraform can read its templates.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { entry } from "../../../core/memo.ts";
import { DiskTree } from "../../../disk/disk-tree.ts";
import { relative } from "../../../disk/paths.ts";
import type { Scope } from "../../../disk/scopes.ts";
import { plan, type PlanSettings } from "../../../engine/plan.ts";
import type { Migration } from "../../../engine/result.ts";
import { type RunInputs, workspaceOver } from "../../../engine/workspace.ts";
import { isHclFile } from "../../../terraform/file-kinds.ts";
import { defaultOf, variableSources } from "../../../terraform/module-calls.ts";
import type { Argument, Module } from "../../../terraform/module.ts";
import { type Project, projectOf } from "../../../terraform/project.ts";
import { referentsIn } from "../../../terraform/references.ts";
import { calledView, type Program } from "../../../terraform/views.ts";
import { Mirror } from "../mirror.ts";
import type { RootState } from "../root-states.ts";
import { committedVersions, type Version } from "../versions.ts";
import { type Source, sourceOf } from "./slice/source.ts";

export interface CodePair {
  readonly before: Code;
  readonly after: Code;
  /** The one that is on the user's disk. */
  readonly own: Code;
  /** What tfshift itself makes of the original. Code that is like neither was edited by hand. */
  readonly expected: readonly Code[];
  /** The files that differ. */
  readonly touched: ReadonlySet<string>;
  readonly sampleFile: string;
  /** The files that differ and are not code, such as templates. */
  readonly changedFiles: readonly string[];
}

export interface Reading {
  readonly settings: PlanSettings;
  /** Of the options, with directories from the top of the tree. */
  readonly evidence: RunInputs["evidence"];
  readonly exclude: readonly string[];
  readonly cwd: string;
  readonly program: Program;
  /** The state to try, by the migrated code. */
  readonly stateOf: (migrated: Project, directory: string) => RootState | undefined;
  readonly scratch: string;
  readonly signal: AbortSignal;
}

/** The target of a migration that `--base` is not told, as when the original admits only 0.11. */
const LIKELY_TARGET = "1.9";

export class Code {
  constructor(
    readonly project: Project,
    /** The directory that its paths start from. */
    readonly top: string,
    private readonly program: Program,
    readonly stateOf: (directory: string) => RootState | undefined,
  ) {}

  module(directory: string): Module {
    return calledView(this.project.module(directory), this.program);
  }

  calleeOf(directory: string, address: string): string | undefined {
    return this.project.callAt(this.project.module(directory), address)?.directory;
  }

  /** The constant that a variable file or a Terragrunt unit gives to a variable of a root. */
  givenTo(directory: string, address: string): Source | undefined {
    const module = this.project.module(directory);
    const definition = module.definitions.get(address);
    if (!definition) return undefined;
    const name = address.slice("var.".length);
    const fallback = defaultOf(module, definition)?.attribute;
    const state = this.stateOf(directory);
    const isOfOtherUnit = (file: string) => state?.unit && !isHclFile(file) && !state.unit.paths.has(file);
    const isGiven = ({ file, attribute }: Argument) =>
      attribute !== fallback && referentsIn(attribute.value).length === 0 && !isOfOtherUnit(file.path);
    const found =
      state?.variables.get(name) ??
      variableSources(this.project, module, name).find((source) => source.owner === definition && isGiven(source));
    return found && sourceOf(found);
  }
}

/** `migrated` is the pending migration, or the name of the commit from before one that is made. */
export async function versionsOf(scope: Scope, migrated: Migration | string, reading: Reading): Promise<CodePair> {
  const { root, isRepository } = scope;
  const { settings, evidence } = reading;
  const open = (within: Scope) => DiskTree.open(within, reading.cwd, reading);
  const states = new Map<string, RootState | undefined>();
  const stateOf = (directory: string): RootState | undefined =>
    entry(states, directory, () => reading.stateOf(after.project, directory));
  const codeOf = (tree: DiskTree, top: string, changes: Migration["changes"] = []) => {
    const files = changes.map(({ absolutePath = "", after }) => ({ path: relative(top, absolutePath), text: after }));
    const changed = new Map(files.map((file) => [file.path, file]));
    return new Code(
      projectOf(workspaceOver(tree, { ...settings, evidence: new Map() }, changed)),
      top,
      reading.program,
      stateOf,
    );
  };
  const own = codeOf(await open(scope), root);
  const scratch = fs.mkdtempSync(path.join(reading.scratch, "tree-"));
  const modules = [...own.project.directories.keys()].map((directory) => path.resolve(root, directory));
  // A home directory that is kept in git is too large to copy.
  const copied = isRepository && root !== os.homedir() ? [root] : scope.targets.map(({ directory }) => directory);
  const omitted = [reading.scratch, path.join(root, ".git")];
  const mirror = new Mirror(path.join(scratch, "mirror"), { copied, withPackages: [], omitted });
  let version: Version;
  let touched: readonly string[];
  if (typeof migrated === "string") {
    const place = {
      repository: isRepository ? root : undefined,
      directory: root,
      modules,
      neighbours: [],
      isUnit: false,
    };
    ({ original: version, touched } = await committedVersions(place, migrated, scratch, reading.signal));
  } else {
    touched = migrated.changes.flatMap(({ absolutePath }) => absolutePath ?? []);
    version = () => {
      for (const { absolutePath, after } of migrated.changes) if (absolutePath) mirror.write(absolutePath, after);
    };
  }
  mirror.reset();
  await version(mirror);
  const targets = (isRepository ? [root] : copied).map((one) => ({ directory: mirror.pathOf(one), isRecursive: true }));
  const tree = await open({ root: mirror.pathOf(root), isRepository: false, targets });
  const other = codeOf(tree, mirror.pathOf(root));
  const expected = typeof migrated === "string" ? [] : [other];
  const { target } = settings.options;
  for (const one of typeof migrated === "string" ? new Set([target, target ?? LIKELY_TARGET]) : []) {
    const { changes } = await plan([{ tree, evidence }], {
      ...settings,
      options: { ...settings.options, target: one },
    });
    expected.push(codeOf(tree, other.top, changes));
  }
  const sampleFile = path.join(reading.scratch, "sample.txt").replaceAll("\\", "/");
  fs.writeFileSync(sampleFile, "The text of a sample file.\n");
  const [before, after] = typeof migrated === "string" ? [other, own] : [own, other];
  const paths = touched.map((file) => relative(root, file));
  const changedFiles = paths.filter((file) => !isHclFile(file));
  return { before, after, own, expected, touched: new Set(paths), sampleFile, changedFiles };
}
