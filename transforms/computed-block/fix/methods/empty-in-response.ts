// Puts the empty list in the response itself, where no model can be given it.
import { callOf, elementNamed, signatureOf, statementsOf, topLevelOf } from "../../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { receiverType, typeOf } from "../../../../lib/go/types.ts";
import { lineage, subtree, type Attribute, type Block } from "../../find/blocks.ts";
import { FRAMEWORK, isFrameworkBefore } from "../../find/framework.ts";
import type { BlockFix } from "../block-fix.ts";
import { emptySlice } from "./empty-before-save.ts";
import { pathTo, type Loaded, type NullList } from "./null-lists.ts";
import { rootPath } from "./plan-reads.ts";
import type { Trace } from "../../trace/trace.ts";
import { fieldByKey } from "../../trace/values.ts";

const TFTYPES = "github.com/hashicorp/terraform-plugin-go/tftypes";

/** The types that the saved models give to the outermost block round `site`. */
function fieldTypes({ module }: BlockFix, site: Block, trace: Trace): (GoNode | undefined)[] {
  const models = [...trace.saves.keys()].map((save) => typeOf(module, callOf(save)?.args[1]));
  return models.map((model) => fieldByKey(module, model, pathTo(site)[0] ?? "")?.type);
}

/** The top of a method, unless it is that of a base type, which also serves schemas without the block. */
function topOf(fix: BlockFix, site: Block, trace: Trace) {
  const { method } = trace;
  const [own, ofSchema] = [method, topLevelOf(site.schema.at)].map((fn) => receiverType(fn)?.text);
  const types = fieldTypes(fix, site, trace);
  const isOwn = own === ofSchema || (types.length > 0 && !types.includes(undefined));
  const [statement] = statementsOf(method.field("body"));
  const [context, , response] = signatureOf(method, "parameters").map(({ name }) =>
    name?.text === "_" ? undefined : name?.text,
  );
  if (!isOwn || !statement || !response) return undefined;
  return { statement, context, response, store: `${response}.${trace.name === "Open" ? "Result" : "State"}` };
}

/** For a data source or an ephemeral resource that can return without saving. Gives the edit, if there can be one. */
export function emptyAtStart(fix: BlockFix, site: Block, trace: Trace): (() => void) | undefined {
  const { editor } = fix;
  const top = site.parent ? undefined : topOf(fix, site, trace);
  if (!top) return undefined;
  const { statement, response, store } = top;
  const [type] = fieldTypes(fix, site, trace);
  return () => {
    if (!fix.isFirst(`start ${site.entry.key}`, statement)) return;
    const context = top.context ?? `${editor.qualify(statement, "context", "Background")}()`;
    const empty =
      emptySlice(fix, type, statement)?.() ?? `[]${editor.qualify(statement, `${FRAMEWORK}/attr`, "Value")}{}`;
    const call = `${store}.SetAttribute(${context}, ${rootPath(fix, site, statement)}, ${empty})`;
    const comment = `// Users rely on an empty list, also where ${trace.name} returns early.`;
    editor.insertBefore(statement, `${comment}\n${response}.Diagnostics.Append(${call}...)`);
  };
}

function mayHaveFields({ type, term }: Attribute): boolean {
  const element = /^(List|Set|Map)$/.test(type ?? "")
    ? elementNamed(term.node, "ElementType")?.value.text
    : `.${type}Type`;
  return !/\.(String|Bool|Number|Int\d+|Float\d+)Type(\{\})?$/.test(element ?? "");
}

/** The last resort, which is right whatever the method does. Tells whether it could be written. */
export function emptyOnReturn(
  fix: BlockFix,
  site: Block,
  trace: Trace,
  lists: readonly NullList[],
  loaded: Loaded,
): boolean {
  const { editor } = fix;
  const top = topOf(fix, site, trace);
  const [root = site] = lineage(site);
  const keys = [...new Set(lists.map(({ block }) => block.entry.key))];
  const own = subtree(site).filter(({ kind }) => kind !== "Single");
  // A list is told by the first and the last name of its path, which nothing else may have.
  const isAmbiguous = subtree(root).some(
    (block) =>
      (!own.includes(block) && keys.includes(block.entry.key)) ||
      !block.body.isComplete ||
      block.body.attributes.some((attribute) => keys.includes(attribute.entry.key) || mayHaveFields(attribute)),
  );
  if (!top || isAmbiguous || lists.some(({ block }) => block.kind === "Single")) return false;
  // An older one may come with a terraform-plugin-go that lacks `NextStep`.
  if (isFrameworkBefore(fix.module, "1.4.0")) return false;
  const { statement, store } = top;
  const name = (what: string) => editor.qualify(statement, TFTYPES, what);
  const step = (key: string | undefined) => `${name("AttributeName")}(${JSON.stringify(key)})`;
  const isMissing = loaded === "unknown" ? "(value.IsNull() || !value.IsKnown())" : "value.IsNull()";
  const text = `// Users rely on empty lists in ${JSON.stringify(root.entry.key)}, never null.
defer func() {
	${store}.Raw, _ = ${name("Transform")}(${store}.Raw, func(at *${name("AttributePath")}, value ${name("Value")}) (${name("Value")}, error) {
		if ${isMissing} && at.NextStep() == ${step(root.entry.key)} {
			switch at.LastStep() {
			case ${keys.map(step).join(", ")}:
				return ${name("NewValue")}(value.Type(), []${name("Value")}{}), nil
			}
		}
		return value, nil
	})
}()
`;
  if (fix.isFirst(text, statement)) editor.insertBefore(statement, text);
  return true;
}
