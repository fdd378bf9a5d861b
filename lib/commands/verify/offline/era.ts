// Which Terraform the original of a module is written for.
import { memoize } from "../../../core/memo.ts";
import type { Block, Expression } from "../../../hcl/syntax/ast.ts";
import { blocksOf, stringValue } from "../../../hcl/syntax/query.ts";
import { childrenOf, visitsIn, walkAttributes } from "../../../hcl/syntax/walk.ts";
import { floorOf, isBelow, reaches } from "../../../terraform/constraints.ts";
import { argumentOf, type Module } from "../../../terraform/module.ts";
import { BASELINE, constraintsOf } from "../../../terraform/versions.ts";

const expressionsIn = memoize(({ blocks }: Module) => {
  const values: Expression[] = [];
  const isRead = ({ type }: Block) => type !== "terraform";
  for (const { block } of blocks) if (isRead(block)) walkAttributes(block.body, ({ value }) => values.push(value));
  return values;
});

/** Outside a string, 0.11 has only literals, lists and maps. */
function isOldSyntax(node: Expression): boolean {
  if (node.kind === "template")
    return !visitsIn(node).some(({ node: { kind } }) => /^(?:for|tuple|object)$/.test(kind));
  return /^(?:literal|unary|tuple|object)$/.test(node.kind) && childrenOf(node).every(isOldSyntax);
}

/** Whether Terraform 0.11 could run it. */
export const isOldStyle = memoize(
  (module: Module): boolean =>
    constraintsOf(module).every(({ text }) => isBelow(floorOf(text) ?? "0", BASELINE)) &&
    module.files.some(({ syntax }) => syntax === "native") &&
    expressionsIn(module).every(isOldSyntax),
);

/** Whether it also has something that Terraform 1.x rejects. */
export const needsOldTerraform = memoize((module: Module): boolean => {
  const definitions = [...module.definitions.values()];
  const callsRemoved = (root: Expression) =>
    visitsIn(root).some(({ node }) => node.kind === "call" && /^(?:list|map)$/.test(node.name));
  return (
    isOldStyle(module) &&
    (constraintsOf(module).some(({ text }) => !reaches(text, BASELINE)) ||
      module.files.some(({ legacy }) => legacy.length > 0) ||
      module.blocks.some(({ block }) => blocksOf(block.body).some(({ type }) => /^(?:vars|default)$/.test(type))) ||
      definitions.some(
        (one) => one.address.startsWith("var.") && stringValue(argumentOf(one, "type")?.attribute.value),
      ) ||
      expressionsIn(module).some(callsRemoved))
  );
});
