// Every way in which the tree sets up a module.
import type { Block } from "../../hcl/syntax/ast.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import { attributesOf, blocksOf } from "../../hcl/syntax/query.ts";
import { entry } from "../../core/memo.ts";
import type { Argument, Module } from "../module.ts";
import type { Project } from "../project.ts";
import { testsOf } from "../tests.ts";
import { type Family, Instance } from "./instance.ts";
import { lazy } from "../../core/lazy.ts";

const INSTANCE_BUDGET = 100_000;

export class Instances {
  private readonly family: Family;
  private readonly byModule = new Map<Module, () => readonly Instance[] | undefined>();

  /** `isOpen` says whether a module that the tree calls may be set up from elsewhere too. */
  constructor(
    project: Project,
    private readonly isOpen: (module: Module) => boolean,
  ) {
    this.family = { project, budget: INSTANCE_BUDGET };
  }

  /** Undefined if the calls go round in a circle or make too many instances to look at. */
  of(module: Module): readonly Instance[] | undefined {
    return entry(this.byModule, module, () => lazy(() => this.find(module), undefined))();
  }

  private find(module: Module): Instance[] | undefined {
    const { family } = this;
    const calls = family.project.callsTo(module);
    if (calls.length === 0) return [new Instance(family, module, { kind: "root" })];
    const called = calls.flatMap(({ caller, definition }) =>
      this.of(caller)?.flatMap((parent) => parent.childrenAt(definition.address)),
    );
    if (!called.every((instance) => instance !== undefined)) return undefined;
    if (this.isOpen(module)) return [...called, new Instance(family, module, { kind: "unseen" })];
    return [...called, ...this.testRuns(module)];
  }

  private testRuns(module: Module): Instance[] {
    const { blocks } = testsOf(this.family.project, module);
    return blocks
      .filter(({ block }) => block.type === "run")
      .map(({ file, block }) => {
        const settings = [...blocksOf(file.body, "variables"), ...blocksOf(block.body, "variables")];
        const variables = new Map(settings.flatMap((setting) => variablesIn(file, setting)));
        return new Instance(this.family, module, { kind: "test", name: block.labels[0]?.value ?? "", variables });
      });
  }
}

function variablesIn(file: Document, { body }: Block): [string, Argument][] {
  return attributesOf(body).map((attribute) => [attribute.name, { file, attribute }]);
}
