// What a `data "template_file"` block says, with its overrides merged.
import type { Expression, ObjectExpression } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { attributesOf, blocksOf } from "../../../lib/hcl/syntax/query.ts";
import { locate } from "../../../lib/core/source.ts";
import { type FlowValue, valueOf } from "../../../lib/terraform/flow/value.ts";
import type { Definition, Module, PlacedBlock } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { asNative } from "../json.ts";
import { allOf, isRefusal, type Refusal } from "../refusal.ts";

export const TEMPLATE_FILE = "data.template_file.";

/** An expression in native syntax, with the text that its spans refer to. */
export interface Code {
  readonly file: Document;
  readonly node: Expression;
}

const ARGUMENTS = ["template", "filename", "vars", "count", "for_each", "depends_on", "provider"] as const;

export type Arguments = Partial<Record<(typeof ARGUMENTS)[number], Code>>;

/** One block that declares the data source. An override file makes a second, with the first one's arguments under its own. */
export interface Site extends PlacedBlock {
  readonly project: Project;
  readonly module: Module;
  readonly address: string;
  readonly args: Arguments;
}

export function sitesOf(project: Project, module: Module, { address, parts }: Definition): Site[] | Refusal {
  const own = allOf(parts.map(readArguments));
  if (isRefusal(own)) return own;
  if (parts[0].isOverride)
    return { code: "override-conflict", message: `${address} overrides a block that the module does not have.` };
  let merged: Arguments = {};
  return parts.map(({ file, block, isOverride }, index) => {
    merged = isOverride ? { ...merged, ...own[index] } : (own[index] ?? {});
    return { file, block, isOverride, project, module, address, args: merged };
  });
}

function readArguments({ file, block }: PlacedBlock): Arguments | Refusal {
  const args: Arguments = {};
  for (const item of block.body.items) {
    const name = item.kind === "attribute" ? item.name : item.type;
    const related = [{ at: locate(file, item), message: "It is here." }];
    const known = ARGUMENTS.find((candidate) => candidate === name);
    if (item.kind === "block" && name === "lifecycle") {
      const [condition] = blocksOf(item.body);
      if (condition)
        return { code: "custom-condition", message: `A local cannot hold the block's ${condition.type}.`, related };
    } else if (known && item.kind === "attribute") {
      args[known] = file.syntax === "json" ? asNative(file, item.value) : { file, node: item.value };
    } else if (known === "vars" && item.kind === "block" && !args.vars && blocksOf(item.body).length === 0) {
      args.vars = { file, node: asObject(file, item.body) };
    } else {
      return { code: "unknown-argument", message: `The data source takes no \`${name}\` in this form.`, related };
    }
  }
  if (args.template && args.filename)
    return { code: "unknown-argument", message: "The block has both `template` and `filename`." };
  return args;
}

/** The text of `vars { … }` from brace to brace is also that of an object. */
function asObject({ text }: Document, body: PlacedBlock["block"]["body"]): ObjectExpression {
  const items = attributesOf(body).map(({ name, nameEnd, equals, value, start, end }) => {
    const key = {
      kind: "variable",
      name: text[start] === '"' ? name : text.slice(start, nameEnd),
      start,
      end: nameEnd,
    } as const;
    return { key, equals, value, start, end };
  });
  return { kind: "object", items, start: body.start, end: body.end };
}

export function valueAt({ module, args }: Site, node: Expression): FlowValue {
  return valueOf(module, node, args.for_each?.node);
}
