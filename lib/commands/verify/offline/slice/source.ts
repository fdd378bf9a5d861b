// The code that gives something its value.
import type { Block, Expression } from "../../../../hcl/syntax/ast.ts";
import type { Document } from "../../../../hcl/syntax/document.ts";
import { blocksOf } from "../../../../hcl/syntax/query.ts";
import { type Argument, argumentOf, type Definition } from "../../../../terraform/module.ts";

/** An expression, or the body of a block that Terraform 0.11 took for a map. */
export interface Source {
  readonly file: Document;
  readonly node: Expression | Block;
}

export function sourceOf({ file, attribute }: Argument): Source {
  return { file, node: attribute.value };
}

/** An argument, or the block that Terraform 0.11 took for it. */
export function settingOf(definition: Definition | undefined, name: string): Source | undefined {
  const argument = argumentOf(definition, name);
  if (argument) return sourceOf(argument);
  const { file, block } = definition?.parts[0] ?? {};
  const node = block && blocksOf(block.body, name)[0];
  return file && node && { file, node };
}
