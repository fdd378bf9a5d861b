// Finds the schemas that hold some blocks, by following the uses of the declarations that the blocks stand in.
import type { GoModule } from "../../../lib/go/module.ts";
import {
  callOf,
  elementNamed,
  returnsOf,
  resultsOf,
  selectedFrom,
  signatureOf,
  topLevelOf,
  unparenthesized,
} from "../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { fieldOf, follow, stringValue } from "../../../lib/go/follow.ts";
import { termOf, type Term } from "../../../lib/go/terms.ts";
import { bareType, methodOf, receiverType, sourceUsesOf, typeOf } from "../../../lib/go/types.ts";
import { memoizePair } from "../../../lib/core/memo.ts";
import { literalType, modeOfPackage, type Mode } from "./framework.ts";

export interface Schema {
  readonly mode: Mode;
  readonly term: Term;
  /** Where the schema is handed to the framework. */
  readonly at: GoNode;
  /** The type whose methods fill it. */
  readonly owner: GoNode | undefined;
  /** Whether it describes state that an earlier version wrote. */
  readonly isPrior: boolean;
}

export function findSchemas(module: GoModule, blocks: readonly GoNode[]): Schema[] {
  const schemas: Schema[] = [];
  const declarations = new Set(blocks.map(topLevelOf));
  for (const declaration of declarations) {
    const found = schemasIn(module, declaration);
    schemas.push(...found);
    if (found.length > 0 || !passesSchemaOn(declaration)) continue;
    for (const use of declaration.fields("name").flatMap((name) => sourceUsesOf(module, name)))
      declarations.add(topLevelOf(use));
  }

  const claimed = new Set(schemas.map(({ term }) => term.node));
  const unclaimed = [...declarations]
    .flatMap((declaration) => declaration.search(/\bSchema\s*\{/g))
    .flatMap((name) => name.closest("composite_literal") ?? [])
    .filter((literal) => !claimed.has(literal));
  const ownerOf = (literal: GoNode) =>
    responseOf(module, topLevelOf(literal)) ? receiverType(topLevelOf(literal)) : undefined;
  const others = unclaimed
    .flatMap((literal) => schemaAt(module, termOf(literal), literal, ownerOf(literal)))
    .map((schema) => ({ ...schema, isPrior: servesOldState(module, topLevelOf(schema.at)) }));
  return [...schemas, ...others];
}

function passesSchemaOn(declaration: GoNode): boolean {
  const signature = declaration.file.text.slice(declaration.start, declaration.field("body")?.start);
  return declaration.type === "var_spec" || /Schema|Block|Attribute/.test(signature);
}

function schemasIn(module: GoModule, declaration: GoNode): Schema[] {
  const response = responseOf(module, declaration);
  if (response) {
    const term = fieldOf(module, follow(module, termOf(response)), "Schema");
    if (!literalType(module, term)) return filledByField(module, term, response);
    return schemaAt(module, term, declaration, receiverType(declaration));
  }
  // A base type is given its schema in a field, and so is a state upgrader.
  return declaration.search(/\b(Prior|Source)?Schema\s*:(?!=)/g).flatMap((key) => {
    const element = key.parent?.role === "key" && !key.type.endsWith("string_literal") ? key.parent.parent : undefined;
    const value = element?.field("value");
    if (!element || !value) return [];
    const found = schemaAt(
      module,
      follow(module, termOf(unparenthesized(value))),
      element,
      ownerAround(module, element),
    );
    return found.map((schema) => ({ ...schema, isPrior: key.text !== "Schema" }));
  });
}

/** The schema that a type's own `Schema` method writes, if its other methods can meet no other. */
export function ownSchemaOf(module: GoModule, type: GoNode | undefined): Schema | undefined {
  const [declaration, method] = [type && module.resolve(type), methodOf(module, type, "Schema")];
  if (!declaration || !method || receiverType(method)?.text !== declaration.text) return undefined;
  const isEmbedded = (use: GoNode) => {
    const field = use.closest("field_declaration");
    return field && !field.field("name");
  };
  return module.references(declaration).some(isEmbedded) ? undefined : schemasIn(module, method)[0];
}

/** `resp.Schema.Blocks = ...`, with no literal of the schema. */
function filledByField(module: GoModule, term: Term, response: GoNode): Schema[] {
  const at = topLevelOf(response);
  const mode = modeOfResponse(module, response.parent?.field("type"));
  const isWhollyAssigned = term.changes.some(({ path }) => path.length === 0);
  const startsEmpty =
    term.state === "zero" ||
    (term.node === response && module.references(response).every((use) => selectedFrom(use) !== undefined));
  if (!mode || !startsEmpty || isWhollyAssigned || term.changes.length === 0) return [];
  return [{ mode, term: { ...term, state: "zero" }, at, owner: receiverType(at), isPrior: false }];
}

function schemaAt(module: GoModule, term: Term, at: GoNode, owner: GoNode | undefined): Schema[] {
  const type = literalType(module, term);
  return type?.name === "Schema" ? [{ mode: type.mode, term, at, owner, isPrior: false }] : [];
}

/** The response parameter of a `Schema` method. */
function responseOf(module: GoModule, fn: GoNode): GoNode | undefined {
  if (fn.type !== "method_declaration" || fn.field("name")?.text !== "Schema") return undefined;
  const { name, type } = signatureOf(fn, "parameters")[2] ?? {};
  return modeOfResponse(module, type) && name;
}

function modeOfResponse(module: GoModule, type: GoNode | undefined): Mode | undefined {
  return type && modeOfPackage(module.qualifiedName(bareType(type))?.package);
}

/** Whether a declaration is used only by the methods that read the state of earlier versions. */
function servesOldState(module: GoModule, declaration: GoNode, seen: readonly GoNode[] = []): boolean {
  const name = declaration.field("name");
  if (/^(Upgrade|Move)State$/.test(name?.text ?? "")) return true;
  if (!name || name.text === "Schema" || seen.includes(declaration)) return false;
  const users = sourceUsesOf(module, name).map(topLevelOf);
  return users.length > 0 && users.every((user) => servesOldState(module, user, [...seen, declaration]));
}

function ownerAround(module: GoModule, element: GoNode): GoNode | undefined {
  const returned = returnsOf(topLevelOf(element)).flatMap(resultsOf);
  return [...element.ancestors().filter(({ type }) => type === "composite_literal"), ...returned]
    .map((node) => typeOf(module, node))
    .find((type) => ["Read", "Create", "Open"].some((name) => methodOf(module, type, name)));
}

/** The name that configurations use, or its end where the provider's name is added at run time. */
export const typeNameOf = memoizePair((module: GoModule, { at, owner }: Schema): string | undefined => {
  const sibling = at.type === "keyed_element" && at.parent ? elementNamed(at.parent, "Name")?.value : undefined;
  if (sibling) return stringValue(module, termOf(sibling));
  const metadata = methodOf(module, owner, "Metadata");
  const response = metadata && signatureOf(metadata, "parameters")[2]?.name;
  const name = response && fieldOf(module, follow(module, termOf(response)), "TypeName");
  const annotations = [...at.file.text.matchAll(/^\/\/ @(?:Framework\w+|EphemeralResource)\("(\w+)"/gm)];
  const annotated = annotations.length === 1 ? annotations[0]?.[1] : undefined;
  return (name && withoutProvider(module, name)) || annotated;
});

/** A string that is joined or formatted from known parts and the provider's name. */
function withoutProvider(module: GoModule, term: Term): string | undefined {
  const { node, frame, state } = term;
  if (node.field("field")?.text === "ProviderTypeName") return "";
  const call = state ? undefined : callOf(node);
  const operands = call?.callee.text === "fmt.Sprintf" ? call.args : node.operator === "+" ? node.children : undefined;
  if (!operands) return stringValue(module, term);
  const [first, ...rest] = operands.map(
    (operand, index) =>
      stringValue(module, termOf(operand, frame)) ??
      withoutProvider(module, termOf(operand, frame)) ??
      // The provider's name may be under any name, but it comes first.
      (index === (call ? 1 : 0) && !operand.operator ? "" : undefined),
  );
  if (first === undefined || rest.includes(undefined)) return undefined;
  const text = call ? first.replaceAll(/%[sv]/g, () => rest.shift() ?? "") : first + rest.join("");
  return text.includes("%") ? undefined : text;
}
