// Which schemas an expression may give at run time, such as `req.Config.Schema` or a helper's parameter.
import { memoizePair } from "../../../lib/core/memo.ts";
import { follow, stringValue } from "../../../lib/go/follow.ts";
import type { GoModule } from "../../../lib/go/module.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { assignedTo, calleeName, callOf, callTo, pointee, signatureOf } from "../../../lib/go/syntax/query.ts";
import { termOf } from "../../../lib/go/terms.ts";
import { bareType, methodOf, receiverType, typeOf, usesOf } from "../../../lib/go/types.ts";
import { lineage, type Block } from "./blocks.ts";
import { FRAMEWORK, literalType } from "./framework.ts";
import { hasOwnSchema } from "./schemas.ts";

/** A schema, or a block in one. What is left out is unknown. */
export interface Origin {
  /** Whether anything shows that it is the framework's. Any struct may have a field `Blocks`. */
  readonly isSchema: boolean;
  /** The framework's package, such as `resource` or `provider`. */
  readonly mode?: string;
  /** The method whose request or response holds the schema of its receiver. */
  readonly method?: GoNode;
  /** The literal of the schema or of a block. */
  readonly literal?: GoNode;
  /** The keys of the blocks that lead on from there, with undefined for any. */
  readonly path?: readonly (string | undefined)[];
}

const PACKAGE = new RegExp(`^${FRAMEWORK}/(resource|datasource|ephemeral|provider|action|list(?=/))`);
const MAX_STEPS = 12;

/** `x` of `x.Blocks` and `x.GetBlocks()`. */
export function holderOfBlocks(map: GoNode | undefined): GoNode | undefined {
  const selector = calleeName(map) === "GetBlocks" ? callOf(map)?.callee : map;
  return /^(Get)?Blocks$/.test(selector?.field("field")?.text ?? "") ? selector?.field("operand") : undefined;
}

export function originsOf(module: GoModule, expression: GoNode, seen: readonly GoNode[] = []): Origin[] {
  const node = pointee(expression);
  if (seen.length > MAX_STEPS) return [{ isSchema: true }];
  if (seen.includes(node)) return [{ isSchema: false }];
  const term = follow(module, termOf(node));
  if (literalType(module, term)) return [{ isSchema: true, literal: term.node, path: [] }];

  const type = typeOf(module, node);
  const from = (type && module.qualifiedName(bareType(type))?.package) ?? "";
  const mode = PACKAGE.exec(from)?.[1];
  const isSchema = from.startsWith(FRAMEWORK);
  return sourcesOf(module, node, [...seen, node]).map((origin) => ({
    ...origin,
    isSchema: origin.isSchema || isSchema,
    ...(mode && { mode }),
  }));
}

function sourcesOf(module: GoModule, node: GoNode, seen: readonly GoNode[]): Origin[] {
  const of = (inner: GoNode | undefined) => (inner ? originsOf(module, inner, seen) : [{ isSchema: false }]);
  const declaration = module.resolve(node);
  if (declaration) {
    const method = declaration.parent?.parent?.parent;
    const isHandedIn =
      method?.type === "method_declaration" &&
      /\.\w+Re(quest|sponse)$/.test(declaration.parent?.field("type")?.text ?? "") &&
      /^(Create|Read|Update|Delete|Open|ModifyPlan|ImportState|ValidateConfig)$/.test(method.field("name")?.text ?? "");
    const { values, isComplete } = valuesOf(module, declaration);
    const isOwn = isHandedIn && hasOwnSchema(module, receiverType(method));
    const rest = isOwn ? { isSchema: true, method, path: [] } : { isSchema: false };
    return [...values.flatMap(of), ...(isComplete && !isHandedIn ? [] : [rest])];
  }
  const selector = callOf(node)?.callee ?? node;
  const [operand, name] = [selector.field("operand"), selector.field("field")?.text ?? selector.text];
  const keepsPlace = /^(Config|Plan|State|Schema|(Get)?NestedObject)$/.test(name);
  const isSchema = /Schema$|NestedObject$/i.test(name);
  if (node.type === "type_assertion_expression" || keepsPlace)
    return of(operand).map((origin) => ({ ...origin, isSchema: origin.isSchema || isSchema }));
  const [outer, index] = [holderOfBlocks(operand), node.field("index")];
  if (!outer || !index) return [{ isSchema }];
  const key = stringValue(module, termOf(index));
  return of(outer).map((origin) => (origin.path ? { ...origin, path: [...origin.path, key] } : origin));
}

/** What a variable is assigned, or what the callers pass for a parameter. */
export const valuesOf = memoizePair((module: GoModule, declaration: GoNode) => {
  const assignments = [declaration, ...module.references(declaration)].flatMap((use) => assignedTo(use) ?? []);
  const given = assignments.map(({ value, result }) => (result === 0 ? value : undefined));
  if (declaration.parent?.type === "parameter_declaration") {
    const fn = declaration.parent.parent?.parent;
    const name = fn?.field("name");
    const index = fn ? signatureOf(fn, "parameters").findIndex((one) => one.name === declaration) : -1;
    const uses = name ? usesOf(module, name) : [];
    given.push(...(uses.length > 0 ? uses.map((use) => callOf(callTo(use))?.args[index]) : [undefined]));
  }
  const values = given.flatMap((value) => value ?? []);
  return { values, isComplete: values.length > 0 && values.length === given.length };
});

/** Whether an origin may be the schema or the block that holds `block`. */
export function mayHold(module: GoModule, { mode, method, literal, path }: Origin, block: Block): boolean {
  const { schema } = block;
  if (mode && mode !== schema.mode) return false;
  if (!path) return true;
  const blocks = lineage(block);
  const start = blocks.length - 1 - path.length;
  const first = blocks[start];
  if (!first || path.some((key, index) => !mayBeKey(key, blocks[start + index]))) return false;
  if (literal) return literal === first.container.term.node || literal === first.parent?.term.node;
  return start === 0 && !schema.isPrior && methodOf(module, schema.owner, method?.field("name")?.text ?? "") === method;
}

function mayBeKey(key: string | undefined, block: Block | undefined): boolean {
  return key === undefined || (block?.entry.key ?? key) === key;
}
