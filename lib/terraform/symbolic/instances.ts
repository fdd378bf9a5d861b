// Every way in which the tree sets up a module.
import { lazy } from "../../core/lazy.ts";
import { entry } from "../../core/memo.ts";
import { testRunsOf } from "../module-calls.ts";
import type { Module } from "../module.ts";
import type { Project } from "../project.ts";
import { PROGRAMS, viewsOf } from "../views.ts";
import { type Analysis, Instance, type Origin } from "./instance.ts";

const INSTANCE_BUDGET = 100_000;

export class Instances {
  private readonly analysis: Analysis;
  private readonly byModule = new Map<Module, () => readonly Instance[] | undefined>();

  /** `isOpen` says whether a module that the tree calls may be set up from elsewhere too. */
  constructor(
    project: Project,
    private readonly isOpen: (module: Module) => boolean,
  ) {
    this.analysis = { project, budget: INSTANCE_BUDGET };
  }

  /** Undefined if the calls go round in a circle or make too many instances to look at. */
  of(module: Module): readonly Instance[] | undefined {
    return entry(this.byModule, module, () => lazy(() => this.find(module), undefined))();
  }

  private find(module: Module): Instance[] | undefined {
    const { analysis } = this;
    const calls = analysis.project.callsTo(module);
    if (calls.length === 0) return this.inEachView(module, { kind: "root" });
    const called = calls.flatMap(({ caller, definition }) =>
      this.of(caller)?.flatMap((parent) =>
        parent.module.definitions.has(definition.address) ? parent.childrenAt(definition.address) : [],
      ),
    );
    if (!called.every((instance) => instance !== undefined)) return undefined;
    if (this.isOpen(module)) return [...called, ...this.inEachView(module, { kind: "unseen" })];
    return [...called, ...testRunsOf(analysis.project, module).flatMap((run) => this.inEachView(module, run))];
  }

  /** A view that both programs share counts twice if they differ in a module below it. */
  private inEachView(module: Module, origin: Origin): Instance[] {
    const { analysis } = this;
    const differs = analysis.project.withCallees(module).some((one) => viewsOf(one).some(({ program }) => program));
    return viewsOf(module).flatMap((view) =>
      (view.program || !differs ? [view.program] : PROGRAMS).map(
        (program) => new Instance(analysis, view, origin, program),
      ),
    );
  }
}
