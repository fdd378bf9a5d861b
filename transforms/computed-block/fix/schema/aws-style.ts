// terraform-provider-aws takes the types of a block from its model, and has helpers that make a computed list of one.
//
//   schema.ListNestedBlock{CustomType: fwtypes.NewListNestedObjectTypeOf[model](ctx), NestedObject: ...}
//   framework.DataSourceComputedListOfObjectAttribute[model](ctx)
import path from "node:path/posix";
import { commentsIn } from "../../../../lib/go/edit/layout.ts";
import { directoryOf, type GoModule } from "../../../../lib/go/module.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import {
  callOf,
  elementNamed,
  elementsOf,
  nameNodeOf,
  resultsOf,
  signatureOf,
  statementsOf,
} from "../../../../lib/go/syntax/query.ts";
import { termOf } from "../../../../lib/go/terms.ts";
import type { Block } from "../../find/blocks.ts";
import { literalType, type Mode } from "../../find/framework.ts";
import type { BlockFix } from "../block-fix.ts";
import type { Target } from "./mark-computed.ts";
import { modifiersAfter } from "./validators-and-modifiers.ts";

const HELPERS: Readonly<Record<Mode, readonly string[]>> = {
  resource: ["ResourceComputedListOfObjectsAttribute", "ResourceComputedListOfObjectAttribute"],
  datasource: ["DataSourceComputedListOfObjectAttribute"],
  ephemeral: [],
};

/** The parts of `fwtypes.NewListNestedObjectTypeOf[T](ctx)`. */
function modelTypeOf(module: GoModule, { term }: Block) {
  const customType = elementNamed(term.node, "CustomType")?.value;
  const { callee, args: [context, ...options] = [] } = callOf(customType) ?? {};
  const qualified = module.qualifiedName(callee);
  const directory = qualified && module.directoryFor(qualified.package);
  if (!customType || !callee || !context || !directory || !/^New(List|Set)NestedObjectTypeOf$/.test(qualified.name))
    return undefined;
  const typeArguments = customType.file.text.slice(nameNodeOf(callee).end, context.start).replace(/\(\s*$/, "");
  return { package: qualified.package, directory, typeArguments, context: context.text, options };
}

export function modelObjectType({ module, editor }: BlockFix, block: Block): string | undefined {
  const model = modelTypeOf(module, block);
  if (!model || !module.lookup(model.directory, "NewObjectTypeOf")) return undefined;
  return `${editor.qualify(block.term.node, model.package, "NewObjectTypeOf")}${model.typeArguments}(${model.context})`;
}

/** The call of the module's helper, if it has one and the block has nothing that the helper cannot take. */
export function helperCall(fix: BlockFix, block: Block, { state, sensitive }: Target): string | undefined {
  const { module, editor } = fix;
  const { term, schema } = block;
  const model = modelTypeOf(module, block);
  const isPlain =
    hasOnly(term.node, /^(CustomType|NestedObject|Validators|PlanModifiers)$/) &&
    commentsIn(term.node, term.node).length === 0 &&
    term.changes.length === 0 &&
    term.node.parent?.type !== "unary_expression";
  if (!model || model.options.length > 0 || !isPlain || sensitive || fix.kindOf(block) !== "List") return undefined;

  const directory = path.dirname(model.directory);
  const helper = HELPERS[schema.mode].map((name) => module.lookup(directory, name)).find(Boolean);
  const fn = helper?.parent;
  if (!fn || directory === directoryOf(term.node) || !makesPlainList(module, fn, schema.mode)) return undefined;
  const modifiers = modifiersAfter(fix, term, "List", state);
  if (modifiers.length > 0 && signatureOf(fn, "parameters").length < 2) return undefined;
  const name = editor.qualify(term.node, path.dirname(model.package), helper.text);
  return `${name}${model.typeArguments}(${[model.context, ...modifiers].join(", ")})`;
}

/** A fork may have changed the helper, so its name is not enough. */
function makesPlainList(module: GoModule, fn: GoNode, mode: Mode): boolean {
  const [only, second] = statementsOf(fn.field("body"));
  const [literal] = only && !second ? resultsOf(only) : [];
  const type = literal && literalType(module, termOf(literal));
  if (!literal || type?.name !== "ListAttribute" || type.mode !== mode) return false;
  const valueOf = (name: string) => elementNamed(literal, name)?.value.text;
  const [, modifiers, third] = signatureOf(fn, "parameters");
  return (
    hasOnly(literal, /^(CustomType|Computed|ElementType|PlanModifiers)$/) &&
    valueOf("Computed") === "true" &&
    /\.NewListNestedObjectTypeOf\[\w+\]\(\w+\)$/.test(valueOf("CustomType") ?? "") &&
    valueOf("PlanModifiers") === modifiers?.name?.text &&
    (!modifiers || (modifiers.type?.parent?.type === "variadic_parameter_declaration" && !third))
  );
}

function hasOnly(literal: GoNode, fields: RegExp): boolean {
  return elementsOf(literal).every(({ key }) => fields.test(key?.text ?? ""));
}
