// Whether a file does without everything that Terraform 0.12 brought.
import type { Body, Expression, TemplatePart, Unary } from "../../../lib/hcl/syntax/ast.ts";
import { keyOf } from "../../../lib/hcl/syntax/query.ts";
import { visitsIn } from "../../../lib/hcl/syntax/walk.ts";

/** Arguments whose references this transform unquotes: bare ones there say nothing of the rest of the file. */
const UNQUOTED = new Set(["depends_on", "provider", "providers", "ignore_changes", "when", "on_failure"]);

const OLD_FUNCTIONS = new Set(
  `abs base64decode base64encode base64gzip base64sha256 base64sha512 basename bcrypt ceil chomp chunklist cidrhost
  cidrnetmask cidrsubnet coalesce coalescelist compact concat contains dirname distinct element file filebase64sha256
  filebase64sha512 filemd5 filesha1 filesha256 filesha512 flatten floor format formatlist indent index join jsonencode
  keys length list log lookup lower map matchkeys max md5 merge min pathexpand pow replace rsadecrypt sha1 sha256 sha512
  signum slice sort split substr timeadd timestamp title transpose trimspace upper urlencode uuid values
  zipmap`.split(/\s+/),
);

export function isOldBody({ items }: Body): boolean {
  return items.every((item) =>
    item.kind === "block" ? item.type !== "dynamic" && isOldBody(item.body) : isOldArgument(item.name, item.value),
  );
}

export function isOldArgument(name: string | undefined, value: Expression): boolean {
  // This becomes a block, and has to count the same before and after.
  if (name === "lifecycle" && value.kind === "object")
    return value.items.every((item) => isOldArgument(keyOf(item), item.value));
  return name !== "for_each" && (UNQUOTED.has(name ?? "") || isOldValue(value));
}

/** Outside strings there were only constants. */
function isOldValue(node: Expression): boolean {
  if (node.kind === "tuple") return node.items.every(isOldValue);
  if (node.kind === "object") return node.items.every(({ value }) => isOldValue(value));
  if (node.kind === "unary") return isNegativeNumber(node);
  if (node.kind === "literal") return node.value !== null;
  return node.kind === "template" && node.parts.every(isOldPart);
}

function isNegativeNumber({ operator, operand, start }: Unary): boolean {
  return (
    operator === "-" && operand.kind === "literal" && typeof operand.value === "number" && operand.start === start + 1
  );
}

function isOldPart(part: TemplatePart): boolean {
  if (part.kind !== "interpolation") return part.kind === "text";
  return visitsIn(part.expression).every(({ node }) => isOldInsideString(node));
}

function isOldInsideString(node: Expression): boolean {
  if (node.kind === "call") return OLD_FUNCTIONS.has(node.name);
  if (node.kind === "literal") return node.value !== null;
  if (node.kind === "traversal") return node.steps.every((step) => step.kind !== "splat" || step.dotted);
  return node.kind !== "for" && node.kind !== "tuple" && node.kind !== "object";
}
