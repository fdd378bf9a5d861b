// Makes a slice start out empty and not nil, as a maintainer would.
import { isMultiline } from "../../../../lib/go/edit/layout.ts";
import {
  assignedTo,
  bodyOf,
  callOf,
  callTo,
  elementsOf,
  FUNCTIONS,
  pointee,
  resultsOf,
  selectedFrom,
  signatureOf,
  statementOf,
  topLevelOf,
} from "../../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { everyUse, structOf, typeOf } from "../../../../lib/go/types.ts";
import { subtree, type Block } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { FRAMEWORK, typesName } from "../../find/framework.ts";
import { pathTo } from "./null-lists.ts";
import { emptySlice } from "./empty-before-save.ts";
import { tracesOf } from "../../trace/run-methods.ts";
import type { Trace } from "../../trace/trace.ts";
import { fieldByKey, type Origin, type TracedValue } from "../../trace/values.ts";

/** Makes the edit when it is called. */
type PendingEdit = () => void;

/** Undefined if the origin cannot be changed without changing something else too. */
export function emptyAtSource(fix: BlockFix, site: Block, origin: Origin): PendingEdit | undefined {
  const traces = tracesOf(fix.module, site.schema.owner, "Create", "Read", "Update", "Open").filter(
    (one) => one !== undefined,
  );
  const isSame = (other: Origin) => other.node === origin.node && other.path.join() === origin.path.join();
  const paths = subtree(site).map((block) => pathTo(block).join());
  const reachesOther = (value: TracedValue, path: readonly string[]): boolean =>
    (value.origins.some(isSame) && !paths.includes(path.join())) ||
    [...value.parts].some(([key, part]) => reachesOther(part, [...path, key]));
  const isNoticed = traces.some(({ observed, saved }) => [...observed].some(isSame) || reachesOther(saved, []));
  const edit = !isNoticed && servesOnly(fix, traces, origin.node) ? editFor(fix, origin) : undefined;
  return edit && (() => (fix.isFirst(`empty ${origin.path.join()}`, origin.node) ? edit() : undefined));
}

/** Whether the function round `node` runs only for the traced methods. */
function servesOnly(fix: BlockFix, traces: readonly Trace[], node: GoNode, callees: readonly GoNode[] = []): boolean {
  const fn = topLevelOf(node);
  const name = fn.field("name");
  if (traces.some(({ method }) => method === fn) || callees.includes(fn)) return true;
  if (!name || !traces.some(({ entered }) => entered.has(fn))) return false;
  return everyUse(fix.module, name, (use) => servesOnly(fix, traces, use, [...callees, fn]));
}

function editFor(fix: BlockFix, { kind, node, path: [key, deeper] }: Origin): PendingEdit | undefined {
  if (kind === "nil") return forNil(fix, node);
  if (key === undefined) return kind === "zero" ? forVariable(fix, node) : undefined;
  if (deeper !== undefined) return undefined;
  if (kind === "zero") return bodyOf(node) ? forLiteral(fix, node, key) : forModel(fix, node, node, key);
  return kind === "config" || kind === "plan" ? forModel(fix, node, callOf(node)?.args[1], key) : undefined;
}

/** `x.Field = nil`, `return nil` and `types.ListNull(t)`. */
function forNil(fix: BlockFix, node: GoNode): PendingEdit | undefined {
  const { module, editor } = fix;
  const call = callOf(node);
  if (call) {
    const [name, elementType] = [typesName(module, call.callee)?.replace(/Null$/, "ValueMust"), call.args[0]];
    const field = call.callee.field("field");
    if (!name || !field || !elementType) return undefined;
    return () => {
      editor.replace(field, name);
      editor.insert(node, elementType.end, `, []${editor.qualify(node, `${FRAMEWORK}/attr`, "Value")}{}`);
    };
  }
  const statement = node.parent?.parent;
  const fn = statement?.type === "return_statement" ? node.closest(...FUNCTIONS) : undefined;
  const target = statement?.field("left")?.children.find((one) => assignedTo(one)?.value === node);
  const type =
    fn && statement ? signatureOf(fn, "result")[resultsOf(statement).indexOf(node)]?.type : typeOf(module, target);
  const empty = emptySlice(fix, type, node);
  return empty && (() => editor.replace(node, empty()));
}

/** `var items []T`. */
function forVariable(fix: BlockFix, name: GoNode): PendingEdit | undefined {
  const { editor } = fix;
  const declaration = name.parent?.parent;
  const type = name.parent?.field("type");
  if (declaration?.type !== "var_declaration" || name.parent?.children.length !== 2 || !type) return undefined;
  const empty = emptySlice(fix, type, name);
  return empty ? () => editor.replace(declaration, `${name.text} := ${empty()}`) : undefined;
}

function forLiteral(fix: BlockFix, literal: GoNode, key: string): PendingEdit | undefined {
  const { module, editor } = fix;
  const field = fieldByKey(module, typeOf(module, literal), key);
  const [body, empty] = [bodyOf(literal), emptySlice(fix, field?.type, literal)];
  const isOwn = field?.node.parent?.parent === structOf(module, typeOf(module, literal));
  if (!field || !body || !empty || !isOwn || !elementsOf(literal).every((element) => element.key)) return undefined;
  if (isMultiline(body) || body.children.length === 0) return () => editor.append(body, `${field.name}: ${empty()},`);
  const end = body.children.at(-1)?.end ?? body.end - 1;
  return () => editor.insert(body, end, `, ${field.name}: ${empty()}`);
}

/** A model that is declared or loaded at `source` gets the empty slice just before the field can first matter. */
function forModel(fix: BlockFix, source: GoNode, target: GoNode | undefined, key: string): PendingEdit | undefined {
  const { module, editor } = fix;
  const variable = target && module.resolve(pointee(target));
  const field = fieldByKey(module, typeOf(module, variable), key);
  const from = statementOf(source);
  if (!variable || !field || !from) return undefined;
  const uses = module.references(variable);
  // Otherwise the model may be saved without the new line having run.
  const isStraight =
    from.parent?.parent === from.closest(...FUNCTIONS)?.field("body") &&
    topLevelOf(from).descendants("goto_statement").length === 0 &&
    uses.every((use) => use.start >= from.end || source.contains(use));
  if (!isStraight) return undefined;
  const first = uses.find((use) => {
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
  const empty = next && emptySlice(fix, field.type, next);
  return next && empty && (() => editor.insertBefore(next, `${variable.text}.${field.name} = ${empty()}`));
}
