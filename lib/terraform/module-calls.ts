// How values cross a module call: in through the variables, and out through the outputs.
import { entry, memoizePair } from "../core/memo.ts";
import { attributesOf, blocksOf, isTrue } from "../hcl/syntax/query.ts";
import { stacksRunning } from "./callers/stacks.ts";
import { unitsRunning } from "./callers/terragrunt.ts";
import { variableFilesFor } from "./callers/tfvars.ts";
import { type Argument, argumentOf, argumentsOf, type Definition, type Module } from "./module.ts";
import type { ModuleCall, Project } from "./project.ts";
import { testsOf } from "./tests.ts";
import { argumentsInForce } from "./views.ts";

/** Something that sets a module's variables. `passes` has what it writes for each, by name. */
export type Caller = { readonly passes: ReadonlyMap<string, Argument> } & (
  { readonly kind: "call"; readonly call: ModuleCall } | { readonly kind: "test"; readonly name: string }
);

/** An argument that gives a variable or an output its value, with the block and the module that it is evaluated in. */
export interface Source extends Argument {
  readonly module: Module;
  readonly owner: Definition;
}

export function callerFor(call: ModuleCall): Caller & { kind: "call" } {
  return { kind: "call", call, passes: argumentsOf(call.definition) };
}

/** A run's own `variables` block overrides that of its file. */
export function testRunsOf(project: Project, module: Module): (Caller & { kind: "test" })[] {
  const runs = testsOf(project, module).blocks.filter(({ block }) => block.type === "run");
  return runs.map(({ file, block }) => {
    const settings = [file, block].flatMap(({ body }) => blocksOf(body, "variables"));
    const attributes = settings.flatMap(({ body }) => attributesOf(body));
    const passes = new Map(attributes.map((attribute) => [attribute.name, { file, attribute }]));
    return { kind: "test", name: block.labels[0]?.value ?? "", passes };
  });
}

/** What a variable is if a caller leaves it out, or passes null where that is not allowed. */
export function defaultOf(module: Module, variable: Definition | undefined): Source | undefined {
  return sourceIn(module, variable, "default");
}

/**
 * All that the tree gives a variable outside tests: its default, what each call passes, and what variable files,
 * Terragrunt units and Stacks set it to. `outsideCallersOf` says whether there may be more.
 */
export function variableSources(project: Project, module: Module, name: string): readonly Source[] {
  return entry(sourcesByName(project, module), name, () => findSources(project, module, name));
}

const sourcesByName = memoizePair((_project: Project, _module: Module) => new Map<string, Source[]>());

function findSources(project: Project, module: Module, name: string): Source[] {
  const { workspace } = project;
  const owner = module.definitions.get(`var.${name}`);
  const passed = project.possibleCallsTo(module).map(({ caller, definition }) => sourceIn(caller, definition, name));
  const inputs = [
    ...unitsRunning(workspace, module.directory).flatMap((unit) => unit.inputs().get(name) ?? []),
    ...stacksRunning(workspace, module.directory).components.flatMap((component) => component.inputs.get(name) ?? []),
  ];
  const given = [
    ...variableFilesFor(project, module).flatMap(
      ({ values }) => values.get(name)?.map((set) => ({ ...set, module })) ?? [],
    ),
    ...inputs.flatMap((input) => input.origins()),
  ].map((written) => owner && { ...written, owner });
  return [defaultOf(module, owner), ...passed, ...given].filter((source) => source !== undefined);
}

/** What a call of `callee` has under `name`. */
export function outputSource(callee: Module, name: string): Source | undefined {
  return sourceIn(callee, callee.definitions.get(`output.${name}`), "value");
}

export function sourceIn(module: Module, owner: Definition | undefined, name: string): Source | undefined {
  const argument = argumentOf(owner, name);
  return owner && argument && { file: argument.file, attribute: argument.attribute, module, owner };
}

/** The source, or in its place what each view has for that argument. */
export function inEachView(source: Source): Source[] {
  const { owner, attribute } = source;
  if (owner.parts.length === 1 || argumentOf(owner, attribute.name)?.attribute !== attribute) return [source];
  return argumentsInForce(owner, attribute.name).map((argument) => ({ ...source, ...argument }));
}

export function isNullable(variable: Definition | undefined): boolean {
  const nullable = argumentOf(variable, "nullable");
  return !nullable || isTrue(nullable.attribute.value);
}

/** Whether a variable or an output marks the value that crosses it. */
export function isDeclared(mark: "sensitive" | "ephemeral", definition: Definition | undefined): boolean {
  return isTrue(argumentOf(definition, mark)?.attribute.value);
}
