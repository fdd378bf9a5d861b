// Other transforms write the syntax of 0.12, after which the next run takes a configuration for modern. Where this one
// has not kept the old meaning by then, since it was skipped or held back, todos name each site whose meaning is at stake.
import { posix } from "node:path";
import { locate, type Span } from "../../../lib/core/source.ts";
import type { Explanation, Finding } from "../../../lib/core/transform.ts";
import type { BodyItem } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { ownVariableFiles } from "../../../lib/terraform/callers/tfvars.ts";
import { changedDirectories } from "../../../lib/terraform/directories.ts";
import type { Module } from "../../../lib/terraform/module.ts";
import { type Project, projectOf } from "../../../lib/terraform/project.ts";
import { type Context, mayBeOld } from "../find/rule.ts";
import { type Survey, surveyOf } from "../find/survey.ts";
import { counterpartsIn } from "../meaning/arguments.ts";
import { contextOf, isModern } from "../prove/era.ts";
import { LEFT_BEHIND, whyLeftBehind } from "../prove/left-behind.ts";
import type { Code } from "../reasons.ts";
import { mergesIn } from "./map-defaults.ts";
import { firstChanges } from "./meaning.ts";
import { fixAt, SyntaxFix } from "./syntax-fix.ts";
import { addTodo, todosAbove } from "./todos.ts";

interface Doubt extends Explanation<Code> {
  readonly file: Document;
  readonly span: Span;
}

/** Those that had no sign of 0.12, as they first were. */
export function changedOldModules({ workspace }: Project): Module[] {
  const start = projectOf(workspace.original);
  return Array.from(changedDirectories(workspace), (directory) => start.module(directory)).filter(
    (module) => !isModern(start, module),
  );
}

export function todosForLostEra(project: Project, isLeftAlone: (context: Context) => boolean): Finding<Code>[] {
  const { workspace } = project;
  const start = projectOf(workspace.original);
  const roots = new Set(changedOldModules(project).flatMap((module) => start.rootsOf(module)));
  const seen = new Set<string>();
  return [...new Set([...roots].flatMap((root) => start.withCallees(root)))].flatMap(({ directory }) => {
    const module = project.module(directory);
    const context = contextOf(project, [module], start);
    if (!mayBeOld(context.era) || !isLeftAlone(context)) return [];
    const nextRun = contextOf(project, [module], project);
    const isLost = !mayBeOld(nextRun.era);
    const surveys = [...module.files.map(({ path }) => path), ...ownVariableFiles(workspace, directory)]
      .filter((path) => workspace.isTarget(path) && !seen.has(path) && seen.add(path))
      .flatMap((path) => workspace.read(path) ?? [])
      .flatMap((source) => surveyOf(project, directory, source) ?? []);
    // The next run still sees the era, but not an argument that another transform has removed.
    if (!isLost) return surveys.flatMap(({ file }) => changedValues(file, context, "removed")).map(toFinding);
    const doubts = surveys.flatMap((survey) => [
      ...changedValues(survey.file, context, "all"),
      ...mergedMaps(survey.file, context),
      ...sitesOfEra(survey, context, nextRun),
    ]);
    return [...doubts, ...fileLeftBehind(surveys, context)].map(toFinding);
  });
}

function changedValues(file: Document, context: Context, which: "all" | "removed"): Doubt[] {
  const { first, changes = [] } = firstChanges(file, context) ?? {};
  if (!first || changes.length === 0) return [];
  const counterpartOf = counterpartsIn(file, first);
  return changes.flatMap(({ attribute, found }) => {
    const now = counterpartOf(attribute);
    if (which === "removed" && now) return [];
    const index = first.body.items.findIndex(({ end }) => attribute.end <= end);
    const subject = `\`${attribute.name}\`${now ? "" : ` of the former \`${headerOf(first.body.items[index])}\``}`;
    const differences = [...found.kept, ...found.doubts].join(" ");
    const message = `If ${subject} last ran on 0.11, its value changes. ${differences}`;
    return { code: "changed-meaning", message, file, span: now ?? successorOf(index, first, file) };
  });
}

function headerOf(item: BodyItem | undefined): string {
  return item?.kind === "block" ? [item.type, ...item.labels.map(({ value }) => value)].join(".") : (item?.name ?? "");
}

/** What stands where a block of `first` stood: as far below the nearest labelled block above it that is still there. */
function successorOf(index: number, first: Document, { body }: Document): Span {
  const positions = new Map(body.items.map((item, at) => [headerOf(item), at]));
  const above = first.body.items.findLastIndex(
    (item, at) => at <= index && headerOf(item).includes(".") && positions.has(headerOf(item)),
  );
  const position = above < 0 ? -1 : (positions.get(headerOf(first.body.items[above])) ?? -1);
  // Several blocks may have become one `locals` block.
  const next = first.body.items
    .slice(index + 1)
    .find((item) => headerOf(item).includes(".") && positions.has(headerOf(item)));
  const last = (next ? (positions.get(headerOf(next)) ?? 0) : body.items.length) - 1;
  return body.items[Math.min(position + index - above, Math.max(last, position + 1))] ?? body.items.at(-1) ?? body;
}

/** Those that the next run will pass over. */
function sitesOfEra({ file, allSites }: Survey, context: Context, nextRun: Context): Doubt[] {
  const inDoubt: Context = { ...context, era: "doubtful" };
  const fixes = allSites().flatMap((site) => {
    if (!fixAt(file, site, context).hasFinding || fixAt(file, site, nextRun).hasFinding) return [];
    return [fixAt(file, site, inDoubt), fixAt(file, site, context)].find((fix) => fix.hasFinding) ?? [];
  });
  return fixes.map((fix) => {
    const { code, message } = fix.doubt ?? { code: "changed-meaning", message: fix.toFinding().message };
    return { code, message, file, span: fix.at };
  });
}

function mergedMaps(file: Document, context: Context): Doubt[] {
  return mergesIn(file, context).map(({ variable, message }) => ({
    code: "changed-meaning",
    message,
    file,
    span: variable,
  }));
}

/** It cannot take a todo itself, so a file that has been edited does. */
function fileLeftBehind(surveys: readonly Survey[], context: Context): Doubt[] {
  const { workspace } = context.project;
  const { path } = whyLeftBehind(context) ?? {};
  const { file } =
    surveys.find((one) => workspace.read(one.file.path) !== workspace.original.read(one.file.path)) ?? {};
  if (path === undefined || !file) return [];
  const name = posix.relative(posix.dirname(file.path), path);
  const message = `${name} ${LEFT_BEHIND}`;
  return [{ code: "changed-meaning", message, file, span: file.body.items[0] ?? file.body }];
}

function toFinding({ file, span, code, message }: Doubt): Finding<Code> {
  const fix = new SyntaxFix(locate(file, span));
  const isNoted = todosAbove(file, span.start).some((todo) => todo.message === message.replace(/\s+/g, " "));
  const todo = isNoted ? undefined : addTodo(file, span.start, code, message);
  if (todo) fix.leaveTodo(todo);
  else fix.refuse(code, message);
  return fix.toFinding();
}
