// Every way in which the tree sets up a module.
import { lazy } from "../../core/lazy.ts";
import { entry } from "../../core/memo.ts";
import { outsideCallersOf } from "../callers/outside.ts";
import { testRunsOf } from "../module-calls.ts";
import type { Module } from "../module.ts";
import type { Project } from "../project.ts";
import { type Program, PROGRAMS, viewsOf } from "../views.ts";
import { type Analysis, Instance, type Origin } from "./instance.ts";

const INSTANCE_BUDGET = 100_000;

export class Instances {
  private readonly analysis: Analysis;
  private readonly lone = new Map<Module, Map<Program | undefined, Instance>>();
  private readonly byModule = new Map<Module, () => readonly Instance[] | undefined>();

  /** `originsOf` gives what sets a module up besides the calls in the tree. */
  constructor(
    project: Project,
    private readonly originsOf = (module: Module): readonly Origin[] => openOrigins(project, module),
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
    const called = calls.flatMap(({ caller, definition }) =>
      this.of(caller)?.flatMap((parent) =>
        parent.module.definitions.has(definition.address) ? parent.childrenAt(definition.address) : [],
      ),
    );
    if (!called.every((instance) => instance !== undefined)) return undefined;
    return [...called, ...this.originsOf(module).flatMap((origin) => this.inEachView(module, origin))];
  }

  /** The module of an instance as any caller may set it up, so that its values are those that its own code fixes. */
  alone({ module, program }: Instance): Instance {
    const byProgram = entry(this.lone, module, () => new Map<Program | undefined, Instance>());
    return entry(byProgram, program, () => new Instance(this.analysis, module, { kind: "root" }, program));
  }

  /** A view that both programs share counts twice if they differ in a module below it. */
  private inEachView(module: Module, origin: Origin): Instance[] {
    const { analysis } = this;
    const differs = analysis.project.withCallees(module).some((one) => viewsOf(one).some(({ program }) => program));
    const unit = origin.kind === "root" ? origin.given?.unit : undefined;
    const own = viewsOf(module).filter((view) => unit !== undefined && view.unit === unit);
    return (own.length > 0 ? own : viewsOf(module)).flatMap((view) =>
      (view.program || !differs ? [view.program] : PROGRAMS).map(
        (program) => new Instance(analysis, view, origin, program),
      ),
    );
  }
}

function openOrigins(project: Project, module: Module): Origin[] {
  if (project.callsTo(module).length === 0) return [{ kind: "root" }];
  return outsideCallersOf(project, module) ? [{ kind: "unseen" }] : testRunsOf(project, module);
}
