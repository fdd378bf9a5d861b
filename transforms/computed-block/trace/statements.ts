import { calleeName, callOf, FUNCTIONS, resultsOf, signatureOf, statementsOf } from "../../../lib/go/syntax/query.ts";
import { declaredBy } from "../../../lib/go/syntax/scope.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { elementType, typeOf } from "../../../lib/go/types.ts";
import { Variables } from "./variables.ts";
import { assume } from "./conditions.ts";
import { assign, evaluate, evaluateCall, placesOf, sharedSlice } from "./expressions.ts";
import { branchFails, joinReturns, statusOf, reportsFailure, type Return } from "./returns.ts";
import type { Loop, Trace } from "./trace.ts";
import { ELEMENTS, NOTHING, partOf, pointerTo, type Place, type TracedValue } from "./values.ts";

/** Where control can leave the statements that are running. */
interface Exits {
  readonly returns: Return[];
  readonly breaks: Variables[];
  readonly continues: Variables[];
  /** Such as `continue outer`. */
  readonly labelled: { readonly variables: Variables; readonly jump: string }[];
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

  const exits: Exits = { returns: [], breaks: [], continues: [], labelled: [] };
  trace.entered.add(fn);
  trace.stack.push(fn);
  runBlock(trace, fn.field("body"), exits);
  trace.stack.pop();
  if (trace.variables) exits.returns.push({ variables: trace.variables, results: [] });
  const end = joinReturns(trace, fn, exits.returns);
  trace.variables = end?.variables;
  return results.map((_, index) => end?.results[index] ?? NOTHING);
}

function runBlock(trace: Trace, block: GoNode | undefined, exits: Exits): void {
  for (const statement of statementsOf(block)) run(trace, statement, exits);
}

function run(trace: Trace, node: GoNode | undefined, exits: Exits): void {
  if (!node || !trace.variables || trace.statementsLeft-- <= 0) return;
  switch (node.type) {
    case "block":
      return runBlock(trace, node, exits);
    case "var_declaration":
    case "var_spec_list":
    case "labeled_statement":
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
    case "break_statement":
    case "continue_statement":
      if (node.children.length > 0) exits.labelled.push({ variables: trace.variables, jump: node.text });
      else (node.type === "break_statement" ? exits.breaks : exits.continues).push(trace.variables);
      trace.variables = undefined;
      return;
    case "goto_statement":
      trace.statementsLeft = 0;
      return;
    case "go_statement":
    case "defer_statement": {
      const without = trace.variables.copy();
      node.children.forEach((child) => evaluate(trace, child));
      trace.variables = Variables.merge([without, trace.variables]);
      return;
    }
    case "expression_statement":
      node.children.forEach((child) => evaluate(trace, child));
      if (calleeName(node.children[0]) === "panic") trace.variables = undefined;
  }
}

function evaluateAll(trace: Trace, nodes: readonly GoNode[]): TracedValue[] {
  const [only, ...others] = nodes;
  return (only && others.length === 0 && evaluateCall(trace, only)) || nodes.map((node) => evaluate(trace, node));
}

function runAssignment(trace: Trace, statement: GoNode, targets: readonly GoNode[], sources: readonly GoNode[]): void {
  const values = evaluateAll(trace, sources);
  for (const [index, target] of targets.entries()) {
    const [source] = sources;
    const value =
      values[index] ?? (source ? trace.value("opaque", source) : trace.value("zero", target, statement.field("type")));
    if (statement.type !== "assignment_statement" && trace.module.resolve(target) === target)
      trace.declare(target, sharedSlice(trace, target, sources[index]) ?? value);
    else assign(trace, target, value);
  }
}

function runReturn(trace: Trace, node: GoNode, exits: Exits): void {
  const fn = node.closest(...FUNCTIONS);
  const named = fn ? signatureOf(fn, "result").flatMap(({ name }) => name ?? []) : [];
  const results = evaluateAll(trace, resultsOf(node).length > 0 ? resultsOf(node) : named);
  const { variables, module } = trace;
  if (variables && !reportsFailure(node)) exits.returns.push({ variables, results, status: statusOf(module, node) });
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
    return branchFails(node, branch) ? undefined : trace.variables;
  });
  trace.variables = Variables.merge(after);
}

function runSwitch(trace: Trace, node: GoNode, exits: Exits): void {
  run(trace, node.field("initializer"), exits);
  const subject = node.field("value");
  const value = subject ? evaluate(trace, subject) : NOTHING;
  for (const alias of node.field("alias")?.children ?? []) trace.declare(alias, value);
  const cases = node.children.filter(({ type }) => type.endsWith("_case"));
  const before = trace.variables;
  const inner = { ...exits, breaks: [] };
  const after = cases.map((one) => {
    trace.variables = before?.copy();
    runBlock(trace, one, inner);
    return trace.variables;
  });
  const isExhaustive = cases.some(({ type }) => type === "default_case" || type === "communication_case");
  trace.variables = Variables.merge([
    ...after,
    ...inner.breaks,
    ...jumpsTo(node, "break", exits),
    isExhaustive ? undefined : before,
  ]);
}

function runLoop(trace: Trace, node: GoNode, exits: Exits): void {
  const clause = node.children.find(({ role }) => role !== "body");
  run(trace, clause?.field("initializer"), exits);
  const ranged = clause?.type === "range_clause" ? clause.field("right") : undefined;
  const collection = ranged && trace.variables?.dereference(evaluate(trace, ranged));
  const [index, item] = clause ? declaredBy(clause) : [];
  const pointees = ranged && item && collection ? loadedPointees(trace, ranged, collection) : [];
  const loop: Loop = { index, swept: [...pointees] };
  const inner: Exits = { ...exits, breaks: [], continues: [] };

  trace.loops.push(loop);
  // The second pass sees what the first has left behind. Deep within loops one pass has to do.
  for (let passes = trace.loops.length > 3 ? 1 : 2; passes > 0 && trace.variables; passes--) {
    const skipped = trace.variables.copy();
    const element = collection && partOf(trace.module, collection, ELEMENTS);
    if (item && element) trace.declare(item, pointees.length > 0 ? pointerTo(pointees) : element);
    runBlock(trace, node.field("body"), inner);
    inner.breaks.push(...jumpsTo(node, "break", exits));
    const finished = Variables.merge([
      trace.variables,
      ...inner.continues.splice(0),
      ...jumpsTo(node, "continue", exits),
    ]);
    const isWhole = inner.breaks.length === 0 && exits.labelled.length === 0;
    // A loop over a slice that does not run at all leaves no element as it was.
    for (const place of finished && isWhole ? loop.swept : []) skipped.write([place], finished?.read(place) ?? NOTHING);
    trace.variables = Variables.merge([skipped, finished]);
  }
  trace.loops.pop();
  const isEndless = !clause || (clause.type === "for_clause" && !clause.field("condition"));
  trace.variables = Variables.merge([isEndless ? undefined : trace.variables, ...inner.breaks]);
}

/** In a `[]*T` that the framework has filled, the loop's variable points to the element and is no copy of it. */
function loadedPointees(trace: Trace, ranged: GoNode, collection: TracedValue): Place[] {
  const { module } = trace;
  const holdsPointers = elementType(module, typeOf(module, ranged))?.type === "pointer_type";
  if (!holdsPointers || callOf(ranged) || partOf(module, collection, ELEMENTS).targets.length > 0) return [];
  return placesOf(trace, ranged).map((place) => ({ ...place, path: [...place.path, ELEMENTS] }));
}

function jumpsTo({ parent }: GoNode, keyword: string, { labelled }: Exits): Variables[] {
  const label = parent?.type === "labeled_statement" ? parent.field("label")?.text : undefined;
  return labelled.filter(({ jump }) => jump === `${keyword} ${label}`).map(({ variables }) => variables);
}
