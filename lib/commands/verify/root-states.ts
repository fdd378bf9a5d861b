// For `--offline`, the states of a root module: from `--var-file`, the evidence for a transform and Terragrunt units.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../../core/errors.ts";
import { entriesOf, member, parseJson } from "../../core/json.ts";
import { groupBy } from "../../core/memo.ts";
import type { SourceFile } from "../../core/source.ts";
import type { Workspace } from "../../core/transform.ts";
import { relative } from "../../disk/paths.ts";
import type { Block } from "../../hcl/syntax/ast.ts";
import { parseDocument } from "../../hcl/syntax/document.ts";
import { attributesOf, blocksOf } from "../../hcl/syntax/query.ts";
import { generatesIn } from "../../terraform/callers/generated.ts";
import { unitsRunning } from "../../terraform/callers/terragrunt.ts";
import type { Project } from "../../terraform/project.ts";
import type { Argument } from "../../terraform/module.ts";
import { orUsageError } from "../files.ts";

export type Variables = ReadonlyMap<string, Argument>;

export interface RootState {
  readonly variables: Variables;
  /** Where it is one unit's, what that unit alone has. */
  readonly unit?: { readonly paths: ReadonlySet<string>; readonly moves: readonly Block[] };
}

/** Units count only where one generates moves, which hold for its own inputs alone. */
export function statesOf(
  { workspace }: Project,
  directory: string,
  named: ReadonlyMap<string, readonly Variables[]>,
  common: Variables,
): RootState[] {
  const at = (place: string) => (named.get(place) ?? [[]]).map((own) => ({ variables: new Map([...common, ...own]) }));
  const units = unitsRunning(workspace, directory).map(({ directory: place, files }) => {
    const moves = files.flatMap(generatesIn).flatMap(({ file }) => (file ? blocksOf(file.body, "moved") : []));
    return { place, unit: { paths: new Set(files.map((file) => file.path)), moves } };
  });
  if (units.every(({ unit }) => unit.moves.length === 0)) return at(directory);
  return units.flatMap(({ place, unit }) => at(place).map((state) => ({ ...state, unit })));
}

/** Of a variable that several files set, the last counts. */
export function readVariableFiles(files: readonly string[], cwd: string): Variables {
  const read = (given: string): SourceFile => ({
    path: relative(cwd, path.resolve(cwd, given)),
    text: orUsageError(`--var-file ${given}`, () => fs.readFileSync(path.resolve(cwd, given), "utf8")),
  });
  return new Map(files.flatMap((given) => [...variablesIn(read(given))]));
}

/** By root module, each state that a saved plan or a variable file of its own stands for. */
export function statesIn(evidence: Workspace["evidence"]): Map<string, Variables[]> {
  const ofPlan = ({ path: name, text }: SourceFile): SourceFile => {
    const values = entriesOf(member(parseJson(text, name), "variables")).map(([key, one]) => [
      key,
      member(one, "value"),
    ]);
    return { path: "plan.json", text: JSON.stringify(Object.fromEntries(values)) };
  };
  const files = [
    ...(evidence.get("plan") ?? []).map((plan) => ({ ...plan, ...ofPlan(plan) })),
    ...(evidence.get("varFile") ?? []).filter(({ isPartial }) => !isPartial),
  ];
  return new Map(
    Array.from(
      groupBy(files, ({ directory }) => directory),
      ([root, some]) => [root, some.map(variablesIn)],
    ),
  );
}

function variablesIn({ path: name, text }: SourceFile): Variables {
  const parsed = parseDocument({ path: name.replace(/(?:\.tfvars)?\.json$/, ".tfvars.json"), text });
  if (!parsed.ok) {
    const line = text.slice(0, parsed.problem.start).split("\n").length;
    throw new UsageError(`--var-file ${name}:${line}: ${parsed.problem.message}`);
  }
  return new Map(attributesOf(parsed.root.body).map((attribute) => [attribute.name, { file: parsed.root, attribute }]));
}
