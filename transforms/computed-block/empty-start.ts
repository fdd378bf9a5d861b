// Closes a gap at its source, as a maintainer would: the slice starts out empty and not nil.
import { isMultiline } from "../../lib/go/layout.ts";
import {
  assignedTo,
  bodyOf,
  calleeName,
  callOf,
  callTo,
  elementsOf,
  FUNCTIONS,
  pointee,
  selectedFrom,
} from "../../lib/go/nodes.ts";
import { resultsOf, signatureOf, statementOf, topLevelOf } from "../../lib/go/nodes.ts";
import type { GoNode } from "../../lib/go/syntax.ts";
import { isTestFile } from "../../lib/go/text.ts";
import { typeOf, underlying, usesOf } from "../../lib/go/types.ts";
import type { Conversion } from "./conversion.ts";
import { FRAMEWORK, typesName } from "./framework.ts";
import { emptySlice } from "./guards.ts";
import type { Trace } from "./trace.ts";
import { fieldByKey, type Origin } from "./values.ts";

/** Makes the edit when it is called. */
type Repair = () => void;

/** Undefined if the origin cannot be changed without changing something else too. */
export function emptyStart(conversion: Conversion, trace: Trace, origin: Origin): Repair | undefined {
  const { kind, node, path, base } = origin;
  if (trace.observed.has(base) || path.length > 1 || !servesOnly(trace, node, path.length === 0)) return undefined;
  const [key] = path;
  const repair =
    kind === "nil"
      ? forNil(conversion, node)
      : kind === "zero" && key === undefined
        ? forVariable(conversion, node)
        : key === undefined
          ? undefined
          : kind === "zero" && bodyOf(node)
            ? forLiteral(conversion, node, key)
            : kind === "zero"
              ? forModel(conversion, node, node, key)
              : kind === "config" || kind === "plan"
                ? forModel(conversion, node, callOf(node)?.args[1], key)
                : undefined;
  return repair && (() => (conversion.isFirst(`empty ${key}`, node) ? repair() : undefined));
}

/** Whether the function round `node` runs for this method alone and, if `once`, from one place. */
function servesOnly(trace: Trace, node: GoNode, once: boolean, depth = 0): boolean {
  const fn = topLevelOf(node);
  const name = fn.field("name");
  if (fn === trace.method) return true;
  if (!name || depth > 8) return false;
  const uses = usesOf(trace.module, name).filter(({ file }) => !isTestFile(file.path));
  return (
    (!once || uses.length === 1) &&
    uses.every((use) => trace.entered.has(topLevelOf(use)) && servesOnly(trace, use, once, depth + 1))
  );
}

/** `x.Field = nil`, `return nil` and `types.ListNull(t)`. */
function forNil(conversion: Conversion, node: GoNode): Repair | undefined {
  const { module, draft } = conversion;
  const call = callOf(node);
  if (call) {
    const [name, elementType] = [typesName(module, call.callee)?.replace(/Null$/, "ValueMust"), call.args[0]];
    const field = call.callee.field("field");
    if (!name || !field || !elementType) return undefined;
    return () => {
      draft.replace(field, name);
      draft.replace(node, `, []${draft.qualify(node, `${FRAMEWORK}/attr`, "Value")}{}`, {
        start: elementType.end,
        end: elementType.end,
      });
    };
  }
  const statement = node.parent?.parent;
  const fn = statement?.type === "return_statement" ? node.closest(...FUNCTIONS) : undefined;
  const target = statement?.field("left")?.children.find((one) => assignedTo(one)?.value === node);
  const type =
    fn && statement ? signatureOf(fn, "result")[resultsOf(statement).indexOf(node)]?.type : typeOf(module, target);
  const empty = emptySlice(conversion, type, node);
  return empty && (() => draft.replace(node, empty()));
}

/** `var items []T`, if it is built up and then handed on once. */
function forVariable(conversion: Conversion, name: GoNode): Repair | undefined {
  const { module, draft } = conversion;
  const declaration = name.parent?.parent;
  const type = name.parent?.field("type");
  if (declaration?.type !== "var_declaration" || name.parent?.children.length !== 2 || !type) return undefined;
  const isBuilding = (use: GoNode) =>
    assignedTo(use) ?? (use.role === "operand" || /^(append|len)$/.test(calleeName(use.parent?.parent) ?? ""));
  const isHandedOnOnce = module.references(name).filter((use) => !isBuilding(use)).length === 1;
  const empty = isHandedOnOnce && emptySlice(conversion, type, name);
  return empty ? () => draft.replace(declaration, `${name.text} := ${empty()}`) : undefined;
}

function forLiteral(conversion: Conversion, literal: GoNode, key: string): Repair | undefined {
  const { module, draft } = conversion;
  const field = fieldByKey(module, typeOf(module, literal), key);
  const [body, empty] = [bodyOf(literal), emptySlice(conversion, field?.type, literal)];
  const isOwn = field?.node.parent?.parent === typeStruct(conversion, literal);
  if (!field || !body || !empty || !isOwn || !elementsOf(literal).every((element) => element.key)) return undefined;
  if (isMultiline(body) || body.children.length === 0) return () => draft.append(body, `${field.name}: ${empty()},`);
  const end = body.children.at(-1)?.end ?? body.end - 1;
  return () => draft.replace(body, `, ${field.name}: ${empty()}`, { start: end, end });
}

function typeStruct({ module }: Conversion, literal: GoNode): GoNode | undefined {
  const type = typeOf(module, literal);
  return type && underlying(module, type.type === "pointer_type" ? (type.children[0] ?? type) : type);
}

/** A model that is declared or loaded at `source` gets the empty slice just before the field can first matter. */
function forModel(conversion: Conversion, source: GoNode, target: GoNode | undefined, key: string): Repair | undefined {
  const { module, draft } = conversion;
  const variable = target && module.resolve(pointee(target));
  const field = fieldByKey(module, typeOf(module, variable), key);
  const from = statementOf(source);
  if (!variable || !field || !from) return undefined;
  const first = module.references(variable).find((use) => {
    const selected = selectedFrom(use);
    const isOtherField =
      selected !== undefined &&
      selected !== field.name &&
      use.parent &&
      !callTo(use.parent) &&
      !fieldByKey(module, typeOf(module, use), `.${selected}`);
    return use.start >= from.end && !isOtherField;
  });
  const next = first && from.parent?.children.find((statement) => statement.contains(first));
  const empty = next && emptySlice(conversion, field.type, next);
  return next && empty && (() => draft.insertBefore(next, `${variable.text}.${field.name} = ${empty()}`));
}
