import { calleeName, callOf, FUNCTIONS, resultsOf, signatureOf, statementsOf } from "../../../lib/go/syntax/query.ts";
import { declaredBy } from "../../../lib/go/syntax/scope.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { elementType, typeOf } from "../../../lib/go/types.ts";
import { Variables } from "./variables.ts";
import { assume } from "./conditions.ts";
import { release } from "./escapes.ts";
import { aliasOf, assign, evaluate, evaluateAll, placesOf, prepareCall } from "./expressions.ts";
import { zeroValue } from "./request-response.ts";
import { branchFails, reportsFailure } from "./diagnostics.ts";
import { joinReturns, statusOf, type Return } from "./returns.ts";
import type { Loop, Trace } from "./trace.ts";
import {
  elementKeys,
  ELEMENTS,
  join,
  NOTHING,
  partOf,
  pointerTo,
  weakened,
  type Place,
  type TracedValue,
} from "./values.ts";
import { runsToEnd } from "./whole-loops.ts";

/** A loop that still has something new to show after this many passes ends the trace. */
const MAX_PASSES = 6;

/** Where control can leave the statements that are running. */
interface Exits {
  readonly returns: Return[];
  readonly breaks: Variables[];
  readonly continues: Variables[];
  /** Such as `continue outer`. */
  readonly labelled: { readonly variables: Variables; readonly jump: string }[];
  /** The calls to make when the function returns, by their `defer` statements. */
  readonly deferred: Map<GoNode, () => unknown>;
}

export function runFunction(
  trace: Trace,
  fn: GoNode,
  receiver: TracedValue,
  args: readonly TracedValue[],
): TracedValue[] {
  const values = { receiver: [receiver], parameters: args };
  for (const part of ["receiver", "parameters"] as const) {
    for (const [index, { name }] of signatureOf(fn, part).entries()) {
      if (name) trace.declare(name, values[part][index] ?? trace.value("opaque", name));
    }
  }
  const results = signatureOf(fn, "result");
  for (const { name, type } of results) if (name) trace.declare(name, trace.value("zero", name, type));

  const exits: Exits = { returns: [], breaks: [], continues: [], labelled: [], deferred: new Map() };
  trace.entered.add(fn);
  trace.stack.push(fn);
  runBlock(trace, fn.field("body"), exits);
  runDeferred(trace, exits);
  trace.stack.pop();
  if (trace.variables) exits.returns.push({ variables: trace.variables, results: [] });
  const end = joinReturns(trace, fn, exits.returns);
  trace.variables = end?.variables;
  return results.map((_, index) => end?.results[index] ?? NOTHING);
}

function runBlock(trace: Trace, block: GoNode | undefined, exits: Exits): void {
  for (const statement of statementsOf(block)) run(trace, statement, exits);
}

/** Knows every statement that it lists. Any other ends the trace. */
function run(trace: Trace, node: GoNode | undefined, exits: Exits): void {
  if (node?.type === "labeled_statement") {
    trace.variables = Variables.merge([trace.variables, ...jumpsTo(node, "goto", exits)]);
    return run(trace, node.children[1], exits);
  }
  if (!node || !trace.variables || !trace.spend()) return;
  switch (node.type) {
    case "block":
      return runBlock(trace, node, exits);
    case "var_declaration":
    case "var_spec_list":
      return node.children.forEach((child) => run(trace, child, exits));
    case "var_spec":
      return runAssignment(trace, node, node.fields("name"), node.field("value")?.children ?? []);
    case "short_var_declaration":
    case "assignment_statement":
      return runAssignment(trace, node, node.field("left")?.children ?? [], node.field("right")?.children ?? []);
    case "if_statement":
      return runIf(trace, node, exits);
    case "for_statement":
      return runLoop(trace, node, exits);
    case "expression_switch_statement":
    case "type_switch_statement":
    case "select_statement":
      return runSwitch(trace, node, exits);
    case "return_statement":
      return runReturn(trace, node, exits);
    case "receive_statement":
      return runAssignment(trace, node, node.field("left")?.children ?? [], node.fields("right"));
    case "send_statement":
      return node.children.forEach((child) => release(trace, child, evaluate(trace, child)));
    case "break_statement":
    case "continue_statement":
    case "goto_statement":
      return runJump(trace, node, trace.variables, exits);
    case "go_statement":
    case "defer_statement":
      return putOff(trace, node, exits);
    case "expression_statement":
      node.children.forEach((child) => evaluate(trace, child));
      if (calleeName(node.children[0]) === "panic") trace.variables = undefined;
      return;
    case "inc_statement":
    case "dec_statement":
    case "const_declaration":
    case "type_declaration":
    case "empty_statement":
    case "fallthrough_statement":
      return;
    default:
      return trace.giveUp(node);
  }
}

function runJump(trace: Trace, node: GoNode, variables: Variables, exits: Exits): void {
  const keyword = node.type.replace("_statement", "");
  const label = node.children[0]?.text;
  const isPassed = (one: GoNode) => one.start < node.start && one.field("label")?.text === label;
  if (
    keyword === "goto" &&
    node
      .closest(...FUNCTIONS)
      ?.descendants("labeled_statement")
      .some(isPassed)
  )
    trace.giveUp(node);
  if (label) exits.labelled.push({ variables, jump: `${keyword} ${label}` });
  else (keyword === "break" ? exits.breaks : exits.continues).push(variables);
  trace.variables = undefined;
}

function putOff(trace: Trace, node: GoNode, { deferred }: Exits): void {
  const call = node.children[0] && prepareCall(trace, node.children[0]);
  if (!call) return trace.giveUp(node);
  if (node.type === "go_statement") {
    trace.background.delete(node);
    trace.maybe(call);
    trace.background.set(node, call);
    return;
  }
  const isCertain =
    FUNCTIONS.includes(node.closest("block")?.parent?.type ?? "") && node.parent?.parent?.type === "block";
  deferred.set(node, isCertain ? call : () => trace.maybe(call));
}

function runDeferred(trace: Trace, { deferred }: Exits): void {
  for (const call of [...deferred.values()].toReversed()) if (trace.variables) call();
}

function runAssignment(trace: Trace, statement: GoNode, targets: readonly GoNode[], sources: readonly GoNode[]): void {
  const values = evaluateAll(trace, sources, targets.length);
  for (const [index, target] of targets.entries()) {
    const [source] = sources;
    const value =
      values[index] ?? (source ? trace.value("opaque", source) : zeroValue(trace, target, statement.field("type")));
    if (statement.type !== "assignment_statement" && trace.module.resolve(target) === target)
      trace.declare(target, aliasOf(trace, target, sources[index]) ?? value);
    else assign(trace, target, value);
  }
}

function runReturn(trace: Trace, node: GoNode, exits: Exits): void {
  const fn = node.closest(...FUNCTIONS);
  const named = fn ? signatureOf(fn, "result").flatMap(({ name }) => name ?? []) : [];
  let results = evaluateAll(trace, resultsOf(node).length > 0 ? resultsOf(node) : named);
  if (trace.unchecked.size > 0 || !reportsFailure(trace.module, node)) {
    if (exits.deferred.size > 0) {
      // A deferred function can change the results that have names.
      named.forEach((name, index) => assign(trace, name, results[index] ?? trace.value("opaque", node)));
      runDeferred(trace, exits);
      results = results.map((result, index) =>
        named[index] && named[index].text !== "_" ? evaluate(trace, named[index]) : result,
      );
    }
    const { variables, module } = trace;
    if (variables) exits.returns.push({ variables, results, status: statusOf(module, node) });
  }
  trace.variables = undefined;
}

function runIf(trace: Trace, node: GoNode, exits: Exits): void {
  run(trace, node.field("initializer"), exits);
  const condition = node.field("condition");
  if (condition) evaluate(trace, condition);
  const before = trace.variables;
  const after = (["consequence", "alternative"] as const).map((branch) => {
    trace.variables = before?.copy();
    if (condition) assume(trace, condition, branch === "consequence");
    run(trace, node.field(branch), exits);
    return trace.unchecked.size === 0 && branchFails(trace.module, node, branch) ? undefined : trace.variables;
  });
  trace.variables = Variables.merge(after);
}

function runSwitch(trace: Trace, node: GoNode, exits: Exits): void {
  run(trace, node.field("initializer"), exits);
  const subject = node.field("value");
  const value = subject ? evaluate(trace, subject) : NOTHING;
  for (const alias of node.field("alias")?.children ?? []) trace.declare(alias, value);
  const cases = node.children.filter(({ type }) => type.endsWith("_case"));
  for (const one of cases) for (const test of one.field("value")?.children ?? []) evaluate(trace, test);
  const before = trace.variables;
  const inner = { ...exits, breaks: [] };
  let fallen: Variables | undefined;
  const after = cases.map((one) => {
    trace.variables = Variables.merge([before?.copy(), fallen]);
    run(trace, one.field("communication"), inner);
    runBlock(trace, one, inner);
    fallen = statementsOf(one).at(-1)?.type === "fallthrough_statement" ? trace.variables : undefined;
    return fallen ? undefined : trace.variables;
  });
  const isExhaustive = cases.some(({ type }) => type === "default_case" || type === "communication_case");
  trace.variables = Variables.merge([
    ...after,
    ...inner.breaks,
    ...jumpsTo(node.parent, "break", exits),
    isExhaustive ? undefined : before,
  ]);
}

function runLoop(trace: Trace, node: GoNode, exits: Exits): void {
  const { module } = trace;
  const clause = node.children.find(({ role }) => role !== "body");
  run(trace, clause?.field("initializer"), exits);
  const ranged = clause?.type === "range_clause" ? clause.field("right") : undefined;
  const condition = clause?.type === "for_clause" ? clause.field("condition") : ranged ? undefined : clause;
  const source = ranged && evaluate(trace, ranged);
  // An iterator runs between the passes.
  if (ranged && source?.origins.some(({ kind }) => kind === "function")) release(trace, ranged, source);
  const collection = source && trace.variables?.dereference(source);
  const [index, item] = clause ? declaredBy(clause) : [];
  const pointees = ranged && item && collection ? loadedPointees(trace, ranged, collection) : [];
  const isWhole = runsToEnd(module, node);
  const loop: Loop = { node, index, swept: isWhole ? [...pointees] : [] };
  const inner: Exits = { ...exits, breaks: [], continues: [] };

  const outerCells = trace.variables?.size ?? 0;
  trace.loops.push(loop);
  // Each pass sees what the others have left behind, until that is nothing new.
  for (let passes = 1; trace.variables; passes++) {
    if (ranged) trace.runBackground();
    if (condition) evaluate(trace, condition);
    const before: Variables | undefined = trace.variables?.copy();
    if (!before) break;
    if (clause && collection) {
      const parts = elementKeys(collection).map((key) => partOf(module, collection, key));
      const element = parts.reduce((a, b) => join(module, a, b));
      const value = pointees.length > 0 ? pointerTo(pointees) : element;
      if (item) trace.declare(item, isWhole ? value : { ...value, targets: weakened(value.targets) });
      for (const target of index ? [] : (clause.field("left")?.children ?? []))
        assign(trace, target, trace.value("opaque", target));
    }
    runBlock(trace, node.field("body"), inner);
    trace.variables = Variables.merge([
      trace.variables,
      ...inner.continues.splice(0),
      ...jumpsTo(node.parent, "continue", exits),
    ]);
    run(trace, clause?.field("update"), inner);
    const finished: Variables | undefined = trace.variables;
    const skipped: Variables = before.copy();
    // A loop over a slice that does not run at all leaves no element as it was.
    for (const place of loop.swept)
      if (finished) skipped.write([{ ...place, shared: undefined }], finished.read(place));
    trace.variables = Variables.merge([skipped, finished]);
    if (trace.variables?.addsNothingTo(before, outerCells) || trace.statementsLeft <= 0) break;
    if (passes === MAX_PASSES) trace.giveUp(node);
  }
  trace.loops.pop();
  const isEndless = !ranged && !condition;
  trace.variables = Variables.merge([
    isEndless ? undefined : trace.variables,
    ...inner.breaks,
    ...jumpsTo(node.parent, "break", exits),
  ]);
}

/** In a `[]*T` that the framework has filled, the loop's variable points to the element and is no copy of it. */
function loadedPointees(trace: Trace, ranged: GoNode, collection: TracedValue): Place[] {
  const { module } = trace;
  const holdsPointers = elementType(module, typeOf(module, ranged))?.type === "pointer_type";
  if (!holdsPointers || callOf(ranged) || partOf(module, collection, ELEMENTS).targets.length > 0) return [];
  return placesOf(trace, ranged).map((place) => ({ ...place, path: [...place.path, ELEMENTS] }));
}

/** Takes the jumps to the label of `statement`, if it has one. */
function jumpsTo(statement: GoNode | undefined, keyword: string, { labelled }: Exits): Variables[] {
  const wanted = `${keyword} ${statement?.field("label")?.text}`;
  const all = labelled.splice(0);
  labelled.push(...all.filter(({ jump }) => jump !== wanted));
  return all.filter(({ jump }) => jump === wanted).map(({ variables }) => variables);
}
