// The blocks and arguments of the language that the proofs understand: those of Terraform 1.15 and OpenTofu 1.11.
// Anything else may mean anything.
import type { Block, BodyItem } from "../hcl/syntax/ast.ts";
import { blocksOf, isTrue } from "../hcl/syntax/query.ts";

const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));

const BLOCK_TYPES = words(
  "terraform provider variable locals output module resource data ephemeral action list check import moved removed",
);

const TEST_BLOCK_TYPES = words(
  "test run variable variables provider mock_provider mock_data mock_resource override_data override_module override_resource",
);

/** By the type of the block round them. What a resource, a provider or a call takes is not the language's to say. */
const ITEMS = new Map([
  ["variable", words("type default description sensitive nullable ephemeral deprecated const validation")],
  ["output", words("value type description sensitive ephemeral deprecated depends_on precondition")],
  [
    "lifecycle",
    words(
      "create_before_destroy prevent_destroy destroy enabled ignore_changes replace_triggered_by precondition postcondition action_trigger",
    ),
  ],
]);

export function nameOfItem(item: BodyItem): string {
  return item.kind === "block" ? item.type : item.name;
}

/** The top-level block itself if its type is unknown, or else those of its settings that are. */
export function unknownItemsOf(top: Block, isInTest = false): BodyItem[] {
  if (!(isInTest ? TEST_BLOCK_TYPES : BLOCK_TYPES).has(top.type)) return [top];
  return [top, ...blocksOf(top.body, "lifecycle")].flatMap(({ type, body }) =>
    body.items.filter((item) => ITEMS.get(type)?.has(nameOfItem(item)) === false),
  );
}

/** What may make the block's value other than its arguments say: an unknown setting, or an `enabled` that makes it null. */
export function obscuringItemOf(top: Block): BodyItem | undefined {
  const settings = blocksOf(top.body, "lifecycle").flatMap(({ body }) => body.items);
  const enabled = settings.find((item) => item.kind === "attribute" && item.name === "enabled" && !isTrue(item.value));
  return enabled ?? unknownItemsOf(top)[0];
}
