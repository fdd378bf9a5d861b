// The Terraform version that the functions in a fix's edits need.
import { memoize } from "../../core/memo.ts";
import { captures, type Edit } from "../../core/source.ts";
import type { Body, Expression } from "../../hcl/syntax/ast.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import { parseConfig, parseLoneExpression } from "../../hcl/syntax/parser.ts";
import { callsIn, walkAttributes } from "../../hcl/syntax/walk.ts";
import { isBelow } from "../constraints.ts";
import { type BuiltIn, FUNCTIONS } from "../functions.ts";
import type { Module } from "../module.ts";
import type { Project } from "../project.ts";
import { BASELINE, declaredOldestVersion } from "../versions.ts";
import { viewsOf } from "../views.ts";

const CALL = /(?<![\w.:-])(\w+)\s*\(/g;

/** For the functions that came after the baseline. */
const SINCE = new Map(
  Object.entries<BuiltIn>(FUNCTIONS).flatMap(([name, { since }]) =>
    since !== undefined && isBelow(BASELINE, since) ? [[name, since]] : [],
  ),
);

/** Each call in the edit that is newer than what a module with that file states, and than all that it calls already. */
export function functionFloors(project: Project, edit: Edit): { module: Module; version: string; name: string }[] {
  const mentioned = captures(edit.text, CALL).filter((name) => SINCE.has(name));
  if (mentioned.length === 0) return [];
  const names = callsInText(edit.text) ?? mentioned;
  return project.modulesHolding({ path: edit.file }).flatMap((module) =>
    names.flatMap((name) => {
      const version = SINCE.get(name);
      const isNew =
        version !== undefined &&
        isBelow(declaredOldestVersion(project, module), version) &&
        viewsOf(module).some((view) => [...versionsCalled(view)].every((used) => isBelow(used, version)));
      return isNew ? [{ module, version, name }] : [];
    }),
  );
}

const versionsCalled = memoize(
  ({ files }: Module) => new Set(files.flatMap(callsInFile).flatMap((name) => SINCE.get(name) ?? [])),
);

const callsInFile = memoize(({ body }: Document) => [...new Set(callsInBody(body))]);

/** Parsed, since a string may hold a script with a `range(`. Undefined for a fragment that does not parse. */
function callsInText(text: string): string[] | undefined {
  const body = parseConfig(text);
  if (body.ok) return callsInBody(body.root);
  const expression = parseLoneExpression(`${text}\n`);
  return expression.ok ? namesCalled([expression.root]) : undefined;
}

function callsInBody(body: Body): string[] {
  const values: Expression[] = [];
  walkAttributes(body, ({ value }) => values.push(value));
  return namesCalled(values);
}

function namesCalled(roots: readonly Expression[]): string[] {
  return roots.flatMap(callsIn).map(({ name }) => name);
}
