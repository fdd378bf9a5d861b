// Code that asks a schema for a child of a block. A typed attribute has only the child's type, so the call then fails.
//
//   req.Plan.Schema.AttributeAtPath(ctx, path.Root("items").AtListIndex(0).AtName("id"))
import { memoize } from "../../../lib/core/memo.ts";
import { follow, stringValue } from "../../../lib/go/follow.ts";
import type { GoModule } from "../../../lib/go/module.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { calleeName, callOf, callTo } from "../../../lib/go/syntax/query.ts";
import { termOf } from "../../../lib/go/terms.ts";
import { functionOf } from "../../../lib/go/types.ts";
import { lineage, type Block } from "./blocks.ts";
import { holds, originsOf, valuesOf, type Origin } from "./schema-origins.ts";

/** The attribute names on a path, each undefined if it may be any. The whole is undefined if it may be any path. */
type Names = readonly (string | undefined)[] | undefined;

interface PathLookup {
  readonly call: GoNode;
  readonly origins: readonly Origin[];
  readonly paths: readonly Names[];
}

const METHOD = /\bAttributeAt(Terraform)?Path\b/g;
const MAX_STEPS = 16;

/** The first call that asks for a child of `block`, or else the first that may. */
export function childLookupOf(module: GoModule, block: Block): { call: GoNode; isSure: boolean } | undefined {
  const way = lineage(block);
  const [root = block] = way;
  const lookups = pathLookupsIn(module).filter(({ origins }) => origins.some((one) => holds(one, root) !== "no"));
  const leadsInto = (names: Names, isSure: boolean) =>
    names
      ? names.length > way.length &&
        way.every(({ entry }, index) => (isSure ? names[index] : (names[index] ?? entry.key)) === entry.key)
      : !isSure;
  for (const isSure of [true, false]) {
    const found = lookups.find(({ paths }) => paths.some((names) => leadsInto(names, isSure)));
    if (found) return { call: found.call, isSure };
  }
  return undefined;
}

const pathLookupsIn = memoize((module: GoModule): PathLookup[] =>
  module
    .sources()
    .filter(({ text }) => text.includes("AttributeAt"))
    .flatMap((file) => module.treeOf(file)?.search(METHOD) ?? [])
    .flatMap(({ type, parent }) => {
      const [call, schema] = type === "field_identifier" && parent ? [callTo(parent), parent.field("operand")] : [];
      const path = callOf(call)?.args[1];
      if (!call || !schema || !path || (parent && functionOf(module, parent))) return [];
      return { call, origins: originsOf(module, schema), paths: namesOn(module, path, []) };
    }),
);

/** The paths that an expression may give. It may also be a path expression, or a slice of either. */
function namesOn(module: GoModule, expression: GoNode, seen: readonly GoNode[]): Names[] {
  if (seen.length > MAX_STEPS || seen.includes(expression)) return [undefined];
  const of = (inner: GoNode | undefined) => (inner ? namesOn(module, inner, [...seen, expression]) : [undefined]);
  const variable = module.resolve(expression);
  if (variable) {
    const range = variable.parent?.parent?.type === "range_clause" ? variable.parent.parent : undefined;
    if (range) return of(range.field("right"));
    const { values, isComplete } = valuesOf(module, variable);
    return isComplete ? values.flatMap(of) : [undefined];
  }
  if (expression.type === "index_expression") return of(expression.field("operand"));
  // That of a validator's or a plan modifier's own attribute, and the children of a typed attribute have neither.
  if (/^req\w*\.Path(Expression)?$/.test(expression.text)) return [[]];
  const { node } = follow(module, termOf(expression));
  const { callee, args = [] } = callOf(node) ?? {};
  const step = calleeName(node) ?? "";
  const name = () => args[0] && stringValue(module, termOf(args[0]));
  if (step === "PathMatches") return of(args[1]);
  if (step === "NewAttributePath") return [[]];
  if (/^(Match)?Root$/.test(step)) return [[name()]];
  if (!/^(At(Name|(Any)?(ListIndex|SetValue|MapKey))|With(AttributeName|ElementKey\w+))$/.test(step))
    return [undefined];
  return of(callee?.field("operand")).map((names) => names && (step.endsWith("Name") ? [...names, name()] : names));
}
