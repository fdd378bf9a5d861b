// The tree in memory with the fixes so far. Applying edits makes a new draft.
import { lastWhile, type Edit, type Location, type Problem, type SourceFile } from "../core/source.ts";
import type { Workspace } from "../core/transform.ts";
import { applyEdits, type EditSet, inTextOrder } from "./edit-set.ts";
import { languageOf } from "./languages.ts";
import { originalSpan, type Region, withEdits } from "./regions.ts";
import type { FileChange } from "./result.ts";
import type { Tree } from "./tree.ts";
import { type RunInputs, workspaceOver } from "./workspace.ts";

export class Draft {
  readonly workspace: Workspace;

  constructor(
    readonly tree: Tree,
    private readonly inputs: RunInputs,
    private readonly changed: ReadonlyMap<string, SourceFile> = new Map(),
    private readonly regions: ReadonlyMap<string, readonly Region[]> = new Map(),
    original?: Workspace,
  ) {
    this.workspace = workspaceOver(tree, inputs, changed, original);
  }

  /** The next draft, tidied, and the files that parsed before the edits and no longer do. */
  async apply(set: EditSet, keepsComments = false): Promise<{ next: Draft; broken: Map<string, Problem> }> {
    const [changed, regions] = [new Map(this.changed), new Map(this.regions)];
    const broken = new Map<string, Problem>();
    const edit = (file: SourceFile, edits: readonly Edit[]) => {
      if (edits.length === 0) return file;
      const result = applyEdits(file, edits);
      changed.set(file.path, result);
      regions.set(file.path, withEdits(regions.get(file.path) ?? [], edits));
      return result;
    };
    for (const [path, offered] of set.byFile()) {
      const before = this.workspace.read(path);
      if (!before) throw new Error(`A fix edits ${path}, which cannot be read.`);
      const language = await languageOf(path);
      const lifted = (keepsComments && language.keepComments?.(before, offered)) || [];
      const edits = [...offered, ...lifted].toSorted(inTextOrder);
      const edited = edit(before, edits);
      const problem = language.check(edit(edited, language.tidy(before, edited, edits)));
      if (problem && !language.check(before)) broken.set(path, problem);
    }
    return { next: new Draft(this.tree, this.inputs, changed, regions, this.workspace.original), broken };
  }

  /** A draft with the same text that counts its changes from here. */
  restarted(): Draft {
    return new Draft(this.tree, this.inputs, this.changed, new Map(), this.workspace.original);
  }

  /** Where a location of this draft was when the run began. */
  origin(at: Location): Location {
    const regions = this.regions.get(at.file);
    const { start, end } = regions ? originalSpan(regions, at) : at;
    return { file: at.file, start, end };
  }

  /** Whether a location starts inside text that a fix wrote. */
  isNew({ file, start }: Location): boolean {
    const regions = this.regions.get(file) ?? [];
    return start < (lastWhile(regions, ({ after }) => after.start < start)?.after.end ?? 0);
  }

  changesSince(start: Draft): FileChange[] {
    return [...this.regions]
      .toSorted(([a], [b]) => (a < b ? -1 : 1))
      .map(([path, regions]) => ({
        file: this.tree.display(path),
        absolutePath: this.tree.absolutePath(path),
        before: start.workspace.read(path)?.text ?? "",
        after: this.workspace.read(path)?.text ?? "",
        regions,
      }))
      .filter(({ before, after }) => before !== after);
  }
}
