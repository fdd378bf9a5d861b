// Calls of `list()` and `map()`, as distinct from the type constraints of the same names.
import type { Call } from "../../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../../lib/hcl/syntax/document.ts";
import { binderOf, type Scope } from "../../../../lib/hcl/syntax/walk.ts";
import { isRemovedFunction, removedFunctionEdits } from "../../../../lib/terraform/removed-functions.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { outdated } from "../../find/rule.ts";
import type { SyntaxFix } from "../../fix/syntax-fix.ts";

const PRIMITIVE_TYPES = new Set(["string", "number", "bool", "any"]);
const TYPE_CONSTRUCTORS = new Set(["object", "tuple", "set"]);

export function* listOrMapCall({ file, calls }: FileIndex) {
  for (const { node, blocks, visit, attribute } of calls) {
    if (!isRemovedFunction(node) || isType(node, visit.scope)) continue;
    if (attribute.name === "type" && blocks[0]?.type === "variable") continue;
    yield outdated({ start: node.start, end: node.open }, (fix) => replaceCall(fix, file, node));
  }
}

/** Types also stand in an output's `type` and in `convert()`. */
function isType({ args }: Call, scope: Scope | undefined): boolean {
  const [only] = args;
  if (!only || args.length > 1) return false;
  if (only.kind === "variable") return PRIMITIVE_TYPES.has(only.name) && !binderOf(only.name, scope);
  if (only.kind !== "call") return false;
  return TYPE_CONSTRUCTORS.has(only.name) || (isRemovedFunction(only) && isType(only, scope));
}

function replaceCall(fix: SyntaxFix, file: Document, call: Call): void {
  const message = `Terraform 0.15 removed \`${call.name}()\`.`;
  const edits = removedFunctionEdits(file, call);
  if (edits) return fix.rewrite("list-or-map-call", message, edits);
  const help =
    call.name === "list"
      ? "Join the lists with `concat()`."
      : "Write `tomap({ key = value })` with each key once, or `zipmap(keys, values)`.";
  fix.refuse("no-modern-form", message, { help });
}
