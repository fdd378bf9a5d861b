// The two versions of a tree, each in a directory from which Terraform can read its templates.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { UsageError } from "../../../core/errors.ts";
import { DiskTree } from "../../../disk/disk-tree.ts";
import { relative } from "../../../disk/paths.ts";
import type { Scope } from "../../../disk/scopes.ts";
import type { Migration } from "../../../engine/result.ts";
import { type RunInputs, workspaceOver } from "../../../engine/workspace.ts";
import { parseDocument } from "../../../hcl/syntax/document.ts";
import { attributesOf } from "../../../hcl/syntax/query.ts";
import { isHclFile } from "../../../terraform/file-kinds.ts";
import type { Argument, Module } from "../../../terraform/module.ts";
import { defaultOf, variableSources } from "../../../terraform/module-calls.ts";
import { type Project, projectOf } from "../../../terraform/project.ts";
import { referentsIn } from "../../../terraform/references.ts";
import { calledView, type Program } from "../../../terraform/views.ts";
import { orUsageError } from "../../files.ts";
import { Mirror } from "../mirror.ts";
import { committedVersions, type Version } from "../versions.ts";
import { type Source, sourceOf } from "./source.ts";

export interface CodePair {
  readonly before: Code;
  readonly after: Code;
  /** The one that is on the user's disk. */
  readonly own: Code;
  readonly sampleFile: string;
  /** The files that differ and are not code, such as templates. */
  readonly changedFiles: readonly string[];
}

export interface Reading {
  readonly inputs: RunInputs;
  readonly exclude: readonly string[];
  readonly cwd: string;
  readonly program: Program;
  /** From `--var-file`, by name. */
  readonly given: ReadonlyMap<string, Argument>;
  readonly scratch: string;
  readonly signal: AbortSignal;
}

export class Code {
  constructor(
    readonly project: Project,
    /** The directory that its paths start from. */
    readonly top: string,
    private readonly reading: Reading,
  ) {}

  module(directory: string): Module {
    return calledView(this.project.module(directory), this.reading.program);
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
    const isGiven = ({ attribute }: Argument) => attribute !== fallback && referentsIn(attribute.value).length === 0;
    const found =
      this.reading.given.get(name) ??
      variableSources(this.project, module, name).find((source) => source.owner === definition && isGiven(source));
    return found && sourceOf(found);
  }
}

/** `migrated` is the pending migration, or the name of the commit from before one that is made. */
export async function versionsOf(scope: Scope, migrated: Migration | string, reading: Reading): Promise<CodePair> {
  const { root, isRepository } = scope;
  const open = async (within: Scope) => {
    const tree = await DiskTree.open(within, reading.cwd, reading.exclude);
    return new Code(projectOf(workspaceOver(tree, reading.inputs, new Map())), within.root, reading);
  };
  const own = await open(scope);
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
  const other = await open({ root: mirror.pathOf(root), isRepository: false, targets });
  const sampleFile = path.join(reading.scratch, "sample.txt").replaceAll("\\", "/");
  fs.writeFileSync(sampleFile, "The text of a sample file.\n");
  const [before, after] = typeof migrated === "string" ? [other, own] : [own, other];
  const changedFiles = touched.map((file) => relative(root, file)).filter((file) => !isHclFile(file));
  return { before, after, own, sampleFile, changedFiles };
}

/** Of a variable that several files set, the last counts. */
export function readVariableFiles(files: readonly string[], cwd: string): Map<string, Argument> {
  const settings = files.flatMap((given) => {
    const text = orUsageError(`--var-file ${given}`, () => fs.readFileSync(path.resolve(cwd, given), "utf8"));
    const name = relative(cwd, path.resolve(cwd, given)).replace(/(?:\.tfvars)?\.json$/, ".tfvars.json");
    const parsed = parseDocument({ path: name, text });
    if (!parsed.ok) {
      const line = text.slice(0, parsed.problem.start).split("\n").length;
      throw new UsageError(`--var-file ${given}:${line}: ${parsed.problem.message}`);
    }
    return attributesOf(parsed.root.body).map((attribute) => ({ file: parsed.root, attribute }));
  });
  return new Map(settings.map((setting) => [setting.attribute.name, setting]));
}
