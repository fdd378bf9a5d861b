// Calls of `list()` and `map()`, as distinct from the type constraints of the same names.
import type { Call } from "../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../lib/hcl/syntax/document.ts";
import { binderOf, type Scope, walk, walkAttributes } from "../../lib/hcl/syntax/walk.ts";
import { isRemovedFunction, removedFunctionEdits } from "../../lib/terraform/removed-functions.ts";
import { rejected, type Site, type Verdict } from "./site.ts";

const PRIMITIVE_TYPES = new Set(["string", "number", "bool", "any"]);
const TYPE_CONSTRUCTORS = new Set(["object", "tuple", "set"]);

export function removedCallSites(file: Document): Site[] {
  const sites: Site[] = [];
  walkAttributes(file.body, (attribute, [top]) => {
    if (attribute.name === "type" && top?.type === "variable") return;
    walk(attribute.value, ({ node, scope }) => {
      if (!isRemovedFunction(node) || isType(node, scope)) return;
      sites.push(rejected({ start: node.start, end: node.open }, verdictOn(file, node)));
    });
  });
  return sites;
}

/** Types also stand in an output's `type` and in `convert()`. */
function isType({ args }: Call, scope: Scope | undefined): boolean {
  const [only] = args;
  if (!only || args.length > 1) return false;
  if (only.kind === "variable") return PRIMITIVE_TYPES.has(only.name) && !binderOf(only.name, scope);
  if (only.kind !== "call") return false;
  return TYPE_CONSTRUCTORS.has(only.name) || (isRemovedFunction(only) && isType(only, scope));
}

function verdictOn(file: Document, call: Call): Verdict {
  const message = `Terraform 0.15 removed \`${call.name}()\`.`;
  const edits = removedFunctionEdits(file, call);
  if (edits) return { code: "list-or-map-call", message, edits };
  const help =
    call.name === "list"
      ? "Join the lists with `concat()`."
      : "Write `tomap({ key = value })` with each key once, or `zipmap(keys, values)`.";
  return { code: "no-modern-form", message, help };
}
