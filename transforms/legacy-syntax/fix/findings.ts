// From sites to findings, with what they need of `required_version`.
import { locate, type Span } from "../../../lib/core/source.ts";
import type { Finding } from "../../../lib/core/transform.ts";
import { plural } from "../../../lib/core/wording.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { isBelow } from "../../../lib/terraform/constraints.ts";
import { changedDirectories } from "../../../lib/terraform/directories.ts";
import type { Module } from "../../../lib/terraform/module.ts";
import { type Project, projectOf } from "../../../lib/terraform/project.ts";
import { functionFloors } from "../../../lib/terraform/refactor/function-floors.ts";
import { addRequiredVersion } from "../../../lib/terraform/refactor/settings.ts";
import { BASELINE, requireVersion } from "../../../lib/terraform/versions.ts";
import { type Context, mayBeOld } from "../find/rule.ts";
import type { Survey } from "../find/survey.ts";
import { changesIn } from "../meaning/arguments.ts";
import { assuming, contextOf, NO_SCHEMAS } from "../prove/era.ts";
import { whyLeftBehind } from "../prove/left-behind.ts";
import type { Code } from "../reasons.ts";
import { mapDefaultFixes } from "./map-defaults.ts";
import { firstChanges, meaningFixes } from "./meaning.ts";
import { nextStepsFor } from "./next-steps.ts";
import { fixAt, SyntaxFix } from "./syntax-fix.ts";
import { addTodo, removeTodo, todosAbove, todosIn } from "./todos.ts";

export interface Findings {
  /** They have to be offered before all others, of any module. */
  readonly first: Finding<Code>[];
  readonly rest: Finding<Code>[];
}

/** `surveys` are of the files that just these modules hold. */
export function findingsIn(project: Project, modules: readonly Module[], surveys: readonly Survey[]): Findings {
  const { workspace } = project;
  const context = contextOf(project, modules, projectOf(workspace.original));
  const nextRun = workspace.changed.length > 0 ? contextOf(project, modules, project) : context;
  // Only a module's own files can show the next run that a variable file has been rewritten.
  const canShowEra = modules.some(({ files }) => files.some(({ path }) => workspace.isTarget(path)));
  const first = canShowEra ? surveys.flatMap(({ file }) => meaningFixes(file, context)) : [];
  const rest = surveys.flatMap((survey) => [
    ...mapDefaultFixes(survey.file, context),
    ...fixesIn(survey, context, nextRun),
  ]);

  const [survey] = surveys;
  const isChanged =
    workspace.changed.length > 0 &&
    (modules.some(({ directory }) => changedDirectories(workspace).has(directory)) ||
      surveys.some(({ file }) => workspace.read(file.path) !== workspace.original.read(file.path)));
  const wouldRewriteAgain = (file: Document) =>
    context.era === "modern" ||
    !!firstChanges(file, context)?.changes.length ||
    changesIn(file, assuming("0.11", project, modules.slice(0, 1))).length > 0;
  if (survey && isChanged && mayBeOld(nextRun.era) && surveys.some(({ file }) => wouldRewriteAgain(file)))
    rest.push(stateVersion(survey.file, survey.file.body.items[0] ?? survey.file.body, context));

  const findings = withVersion(context, [...first, ...rest]);
  return { first: findings.slice(0, first.length), rest: findings.slice(first.length) };
}

function fixesIn({ file, sites, allSites }: Survey, context: Context, nextRun: Context): SyntaxFix[] {
  const { project, modules } = context;
  const isSeenAlike = nextRun.era === context.era && nextRun.schemas === context.schemas;
  const todos = new Set(todosIn(file));
  const isPlain = context.schemas === NO_SCHEMAS && isSeenAlike && todos.size === 0;
  const fixes = (isPlain ? sites : allSites()).flatMap((site) => {
    let fix = fixAt(file, site, context);
    // A todo stands for the evidence that an earlier run had.
    const above = todosAbove(file, site.span.start);
    const noted = above.length > 0 && !fix.hasFinding ? fixAt(file, site, assuming("doubtful", project, modules)) : fix;
    const own = above.filter(({ code }) => code === noted.doubt?.code);
    if (own.length > 0) {
      fix = noted;
      for (const todo of own) todos.delete(todo);
      return fix.edit(own.map((todo) => removeTodo(file, todo)));
    }
    if (isSeenAlike || (fix.hasFinding && !fix.doubt) || fix.hasFinding === fixAt(file, site, nextRun).hasFinding)
      return fix.hasFinding ? fix : [];
    if (!fix.doubt)
      return context.era === "modern" && nextRun.era !== "modern" ? stateVersion(file, site.span, context) : [];
    const isMade = fix.isSuggestion && project.workspace.options.unsafe;
    const todo = isMade ? undefined : addTodo(file, site.span.start, fix.doubt.code, fix.doubt.message);
    return todo ? [new SyntaxFix(fix.at).leaveTodo(todo), fix] : fix;
  });
  const left = Array.from(todos, (todo) => {
    const fix = new SyntaxFix(locate(file, todo));
    fix.refuse(todo.code, todo.message);
    return fix;
  });
  return [...fixes, ...left];
}

/** The fixes may leave no sign of 0.12, after which the next run would read the code as 0.11 did. */
function stateVersion(file: Document, span: Span, { project, modules: [module] }: Context): SyntaxFix {
  const fix = new SyntaxFix(locate(file, span));
  const message = `No syntax is left to show that this was written for ${BASELINE} or later, so required_version says it.`;
  fix.rewrite("version-stated", message, module ? addRequiredVersion(project, module, `>= ${BASELINE}`) : []);
  return fix;
}

/** Whether `withVersion` lets none of the module's fixes be made. */
export function isHeldBack(context: Context): boolean {
  const { project, modules } = context;
  return !!whyLeftBehind(context) || modules.some((module) => !requireVersion(project, module, BASELINE, "").ok);
}

/** Each fix raises the version, and one of them says so. A module that has to stay as it is gets one finding for all. */
function withVersion(context: Context, fixes: readonly SyntaxFix[]): Finding<Code>[] {
  const { project, modules } = context;
  const rewriting = fixes.filter((fix) => fix.rewrites);
  const first = rewriting.find((fix) => !fix.isSuggestion) ?? rewriting[0];
  if (!first) return fixes.map((fix) => fix.toFinding());
  const held = whyLeftBehind(context);
  if (held) return [{ code: held.code, message: held.message, at: first.at }];
  const feature = `Rewriting the old syntax in ${plural(fixes.length, "place")} of this module`;
  const floors = rewriting
    .filter((fix) => !fix.isSuggestion)
    .flatMap(({ edits }) => edits.flatMap((edit) => functionFloors(project, edit)));
  const version = floors.reduce(
    (highest, floor) => (isBelow(highest, floor.version) ? floor.version : highest),
    BASELINE,
  );
  for (const module of modules) {
    const requirement = requireVersion(project, module, version, feature);
    if (!requirement.ok) return [{ ...requirement.refusal, at: first.at }];
    first.note(...requirement.notes);
    // A new `terraform` block may go where a todo does.
    const edits = requirement.edits.map((edit) => ({ ...edit, stacks: edit.start === edit.end }));
    for (const fix of rewriting) fix.edit(edits);
  }
  first.nextStep(...nextStepsFor(context));
  return fixes.map((fix) => fix.toFinding());
}
