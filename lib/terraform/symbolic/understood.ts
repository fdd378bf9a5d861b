// The arguments and nested blocks whose meaning the analysis knows. A definition with any other has an unknown value.
import type { Block, BodyItem } from "../../hcl/syntax/ast.ts";
import { attributeOf, blocksOf, stringValue, unwrap } from "../../hcl/syntax/query.ts";
import { nameOfItem, unknownItemsOf } from "../language.ts";
import { type Argument, argumentOf, type Definition, type Module } from "../module.ts";
import { constraintOf, isUnderstood } from "../type-constraints.ts";
import type { Obstacle } from "./value.ts";

const MARKS = ["sensitive", "ephemeral"];
const META = ["count", "for_each", "depends_on", "lifecycle"];
const RESOURCE_META = [...META, "provider", "provisioner", "connection"];

/** Beyond those of language.ts. Other resources take what their provider says, and so new meta-arguments go into `lifecycle`. */
const ITEMS = new Map([
  ["module", [...META, "source", "version", "providers", "ignore_nested_deprecations"]],
  ["resource terraform_data", [...RESOURCE_META, "input", "triggers_replace"]],
  ["resource null_resource", [...RESOURCE_META, "triggers"]],
]);

/** The first thing in a definition that is not understood. A call is judged against the variables of its `callee`. */
export function obstacleIn(definition: Definition, callee?: Module): Obstacle | undefined {
  for (const { file, block } of definition.parts) {
    const node = block.body.items.find((item) => !isKnownItem(block, item, callee)) ?? unknownItemsOf(block)[0];
    if (node) return { file, node, isNotUnderstood: true };
  }
  const isTyped = /^(?:var|output)\./.test(definition.address);
  const type = isTyped && !isUnderstood(constraintOf(definition)) ? argumentOf(definition, "type") : undefined;
  return type && { file: type.file, node: type.attribute, isNotUnderstood: true };
}

/** OpenTofu's `lifecycle { enabled = … }`, once overrides are merged. */
export function enabledArgument({ parts }: Definition): Argument | undefined {
  return parts
    .flatMap(({ file, block }) =>
      blocksOf(block.body, "lifecycle").flatMap(({ body }) => {
        const attribute = attributeOf(body, "enabled");
        return attribute ? [{ file, attribute }] : [];
      }),
    )
    .at(-1);
}

function isKnownItem({ type, labels }: Block, item: BodyItem, callee: Module | undefined): boolean {
  const name = nameOfItem(item);
  if (item.kind === "attribute") {
    if (name === "lifecycle") return false;
    if (type === "module" && (!callee || callee.broken.length > 0 || callee.definitions.has(`var.${name}`)))
      return true;
    if ((type === "variable" || type === "output") && (name === "nullable" || MARKS.includes(name))) {
      const value = unwrap(item.value);
      return value.kind === "literal" || /^(?:true|false)$/.test(stringValue(value) ?? "");
    }
  }
  return (ITEMS.get(type) ?? ITEMS.get(`${type} ${labels[0]?.value}`))?.includes(name) ?? true;
}
