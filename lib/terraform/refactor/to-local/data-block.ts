// What a `data` block says, with its overrides merged. A resource that only computes a value is read alike.
import { locate, textOf } from "../../../core/source.ts";
import type { Block, Expression, ObjectExpression } from "../../../hcl/syntax/ast.ts";
import type { Document } from "../../../hcl/syntax/document.ts";
import { attributesOf, blocksOf } from "../../../hcl/syntax/query.ts";
import { type FlowValue, valueOf } from "../../flow/value.ts";
import { nameOfItem, obscuringItemOf, unknownItemsOf } from "../../language.ts";
import type { Module, PlacedBlock } from "../../module.ts";
import type { Project } from "../../project.ts";
import { viewsOf } from "../../views.ts";
import { type Repetition, repetitionOf } from "../attribute-reads.ts";
import { asNative, type PlacedExpression } from "../json.ts";
import type { Member } from "../shared-files.ts";
import type { FixWithCodes } from "../terraform-fix.ts";

const META_ARGUMENTS = ["count", "for_each", "depends_on", "provider"] as const;

/** What has to be known of a type of data source in order to replace it. `Name` is one of its own arguments. */
export interface DataSourceSchema<Name extends string = string> {
  readonly arguments: readonly Name[];
  /** Two arguments that one block may not have both of. */
  readonly conflicting?: readonly [Name, Name];
  /** The argument that is a map. 0.11 let it be a block, and the new code may leave some of its values out. */
  readonly map?: Name;
  /** An argument whose value the new code may copy from the locals that it names. */
  readonly inlined?: Name;
  /** The role of the local that takes the block's name. Any other local has its role as a suffix. */
  readonly mainRole: string;
  /** Whether that local holds a string for each instance. */
  readonly isText?: boolean;
  /**
   * For each attribute that can be read on its own, the role of its local and any function to call on that.
   * Every other reference is pointed at the role `object`, which has to hold all attributes.
   */
  readonly attributes: ReadonlyMap<string, { readonly role: string; readonly call?: string }>;
}

type Arguments<Name extends string> = Partial<Record<Name | (typeof META_ARGUMENTS)[number], PlacedExpression>>;

/** One block that declares the data source. An override file makes a second, with the first one's arguments under its own. */
export interface DataBlock<Name extends string = string> extends PlacedBlock {
  readonly project: Project;
  readonly module: Module;
  readonly address: string;
  readonly args: Arguments<Name>;
}

export type DataBlockCode = "override-conflict" | "custom-condition" | "unknown-argument";

export function readDataBlocks<Name extends string>(
  fix: FixWithCodes<DataBlockCode>,
  { module, definition: { address, parts } }: Member,
  schema: DataSourceSchema<Name>,
): DataBlock<Name>[] {
  const own = new Map(parts.map((part) => [part.block, readArguments(fix, part, schema)]));
  const merged = new Map<Block, Arguments<Name>>();
  const repetitions = new Set<Repetition>();
  for (const view of viewsOf(module)) {
    const inView = view.definitions.get(address)?.parts;
    if (inView?.[0].isOverride)
      fix.refuse("override-conflict", `${address} overrides a block that the module does not have.`);
    let args: Arguments<Name> = {};
    for (const { block, isOverride } of inView ?? []) {
      const given = own.get(block) ?? {};
      args = isOverride ? { ...args, ...given } : given;
      const other = merged.get(block);
      if (other && codeOf(other) !== codeOf(args))
        fix.refuse("override-conflict", `One override of ${address} is merged with blocks that differ.`);
      merged.set(block, args);
    }
    // An override may add a count; the references are written for the merged block.
    if (inView) repetitions.add(repetitionOf(args));
  }
  if (repetitions.size > 1)
    fix.refuse("override-conflict", `The blocks that declare ${address} differ in their count or for_each.`);
  return parts.map((part) => {
    const args = merged.get(part.block) ?? own.get(part.block) ?? {};
    return { ...part, project: fix.project, module, address, args };
  });
}

function codeOf(args: Arguments<never>): string {
  const entries = Object.entries(args).map(([name, { file, node }]) => `${name} = ${textOf(file, node)}`);
  return entries.toSorted().join("\n");
}

function readArguments<Name extends string>(
  fix: FixWithCodes<DataBlockCode>,
  { file, block }: PlacedBlock,
  schema: DataSourceSchema<Name>,
): Arguments<Name> {
  const args: Arguments<Name> = {};
  for (const item of block.body.items) {
    const name = nameOfItem(item);
    const related = [{ at: locate(file, item), message: "It is here." }];
    const known = [...schema.arguments, ...META_ARGUMENTS].find((candidate) => candidate === name);
    if (item.kind === "block" && name === "lifecycle") {
      const setting = obscuringItemOf(block) ?? blocksOf(item.body)[0];
      if (setting) {
        const code = unknownItemsOf(block).includes(setting) ? "unknown-construct" : "custom-condition";
        fix.refuse(code, `A local cannot hold the block's ${nameOfItem(setting)}.`, { related });
      }
    } else if (known && item.kind === "attribute") {
      args[known] = asNative(file, item.value);
    } else if (
      known &&
      known === schema.map &&
      item.kind === "block" &&
      !args[known] &&
      blocksOf(item.body).length === 0
    ) {
      args[known] = { file, node: asObject(file, item.body) };
    } else {
      fix.refuse(
        "unknown-argument",
        `The ${block.type === "data" ? "data source" : block.type} takes no \`${name}\` in this form.`,
        { related },
      );
    }
  }
  if (schema.conflicting?.every((name) => args[name]))
    fix.refuse("unknown-argument", `The block has both \`${schema.conflicting.join("` and `")}\`.`);
  return args;
}

/** The text of a block from brace to brace is also that of an object. */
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

export function valueAt({ module, args }: DataBlock<never>, node: Expression): FlowValue {
  return valueOf(module, node, args.for_each?.node);
}
