// The statements that alter a variable after it is declared.
import type { GoModule } from "./module.ts";
import { accessChain, assignedTo, callOf, FUNCTIONS, signatureOf, statementOf, statementsOf } from "./syntax/query.ts";
import { isLocal } from "./syntax/scope.ts";
import type { GoNode } from "./syntax/node.ts";
import { frameFor, termOf, type Change, type Frame, type Term } from "./terms.ts";
import { functionOf, sourceUsesOf } from "./types.ts";

const MAX_CALL_DEPTH = 4;

/** The changes that `reference` can see: a later assignment alters no copy, but it does alter a shared map. */
export function changesTo(module: GoModule, variable: GoNode, reference: GoNode, frame: Frame): Change[] {
  const isLater = ({ statement }: Change) =>
    isLocal(variable) && statement.file === reference.file && statement.end > reference.start;
  const reachesMap = ({ kind, path }: Change) => kind !== "assign" || path.some((step) => typeof step !== "string");
  return allChanges(module, variable, frame, 0).filter(
    (change) =>
      reference === variable ||
      reachesMap(change) ||
      !change.certain ||
      !isLater(change) ||
      !sameFunction(change.statement, variable),
  );
}

function sameFunction(a: GoNode, b: GoNode): boolean {
  return a.closest(...FUNCTIONS) === b.closest(...FUNCTIONS);
}

function allChanges(module: GoModule, variable: GoNode, frame: Frame, depth: number): Change[] {
  const body = statementsOf(variable.closest(...FUNCTIONS)?.field("body"))[0]?.parent;
  const block = variable.parent?.type === "parameter_declaration" ? body : (statementOf(variable)?.parent ?? body);
  return sourceUsesOf(module, variable).flatMap((reference): Change[] => {
    const statement = statementOf(reference);
    if (!statement) return [];
    const target = accessChain(reference);
    const base = { path: pathOf(reference, target, frame), statement, certain: statement.parent === block };
    const assigned = assignedTo(target);
    if (assigned) {
      const source = copiedFrom(target, assigned.value);
      if (source) {
        const loop = source.closest("for_statement");
        const certain =
          loop?.parent === block &&
          statementsOf(loop?.field("body")).length === 1 &&
          statement.parent?.parent?.parent === loop;
        return [{ ...base, kind: "copy", path: base.path.slice(0, -1), value: termOf(source, frame), certain }];
      }
      const isPlain = assigned.result === 0 && (statement.operator ?? "=") === "=";
      return [
        {
          ...base,
          kind: "assign",
          value: { ...termOf(assigned.value, frame), state: isPlain ? undefined : "unknown" },
        },
      ];
    }

    const argument = target.parent?.type === "unary_expression" ? target.parent : target;
    const call = argument.parent?.type === "argument_list" ? callOf(argument.parent.parent) : undefined;
    if (!call) return [];
    const [first, second] = call.args;
    if (first === argument && second) {
      const library = module.qualifiedName(call.callee);
      const value = termOf(second, frame);
      if (call.callee.text === "delete") return [{ ...base, kind: "delete", value }];
      if (library?.name === "Copy" && /(^|\/)maps$/.test(library.package)) return [{ ...base, kind: "copy", value }];
    }
    const fn = depth < MAX_CALL_DEPTH ? functionOf(module, call.callee) : undefined;
    const parameter = fn && signatureOf(fn, "parameters")[call.args.indexOf(argument)];
    if (!fn || !parameter?.name || !/^(pointer|map)_type$/.test(parameter.type?.type ?? "")) return [];
    return allChanges(module, parameter.name, frameFor(fn, call.args, frame), depth + 1)
      .filter(({ kind, path }) => kind !== "assign" || path.length > 0)
      .map((change) => ({ ...change, path: [...base.path, ...change.path], certain: base.certain && change.certain }));
  });
}

function pathOf(reference: GoNode, target: GoNode, frame: Frame): (string | Term)[] {
  const [operand, step] = target.children;
  if (target === reference || !operand || !step) return [];
  return [...pathOf(reference, operand, frame), step.role === "field" ? step.text : termOf(step, frame)];
}

/** `source` of `for k, v := range source { target[k] = v }`. */
function copiedFrom(target: GoNode, value: GoNode): GoNode | undefined {
  const range = target.closest("for_statement")?.children.find(({ type }) => type === "range_clause");
  const [key, item] = range?.field("left")?.children ?? [];
  return item?.text === value.text && key?.text === target.field("index")?.text ? range?.field("right") : undefined;
}
