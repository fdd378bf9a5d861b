// Which schemas an expression may give at run time, such as `req.Config.Schema` or a helper's parameter.
import { memoizePair } from "../../../lib/core/memo.ts";
import { follow, stringValue } from "../../../lib/go/follow.ts";
import type { GoModule } from "../../../lib/go/module.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { assignedTo, calleeName, callOf, callTo, pointee, signatureOf } from "../../../lib/go/syntax/query.ts";
import { termOf, type Term } from "../../../lib/go/terms.ts";
import { bareType, receiverType, typeOf, usesOf } from "../../../lib/go/types.ts";
import { lineage, readBlockBody, type Block, type Body } from "./blocks.ts";
import { blockKind, FRAMEWORK, literalType } from "./framework.ts";
import { ownSchemaOf } from "./schemas.ts";

/** A schema, or a block in one. What is left out is unknown. */
export interface Origin {
  /** Whether anything shows that it is the framework's. Any struct may have a field `Blocks`. */
  readonly isSchema: boolean;
  /** The framework's package, such as `resource` or `provider`. */
  readonly mode?: string;
  /** The schema or the block at which the way to it starts, and the keys of the blocks on that way. */
  readonly start?: Body;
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
  if (literalType(module, term)) return [originAt(module, term)];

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

function originAt(module: GoModule, term: Term): Origin {
  const type = literalType(module, term);
  const start = readBlockBody(module, term, blockKind(type?.name) ?? "Single");
  return { isSchema: true, start, path: [], ...(type && { mode: type.mode }) };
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
    const own = isHandedIn ? ownSchemaOf(module, receiverType(method)) : undefined;
    const rest = own ? originAt(module, own.term) : { isSchema: false };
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

/** Whether an origin is the schema or the block that holds `block`. */
export function holds({ mode, start, path }: Origin, block: Block): "yes" | "no" | "maybe" {
  if (mode && mode !== block.schema.mode) return "no";
  if (!start || !path) return "maybe";
  const way = lineage(block).slice(-1 - path.length);
  const [first] = way;
  if (!first || way.length <= path.length || path.some((key, index) => !mayBeKey(key, way[index]))) return "no";
  if (start.blockEntries.some(({ node }) => node === first.entry.node)) return path.every(Boolean) ? "yes" : "maybe";
  return !start.hasAllBlocks && start.term.node === first.container.term.node ? "maybe" : "no";
}

function mayBeKey(key: string | undefined, block: Block | undefined): boolean {
  return key === undefined || (block?.entry.key ?? key) === key;
}
