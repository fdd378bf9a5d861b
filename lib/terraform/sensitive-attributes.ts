// Which attributes of resources and data sources Terraform marks as sensitive.
import generated from "./sensitive-attributes.json" with { type: "json" };

/** Provider, then type, then the dotted paths that its schema marks. Made by scripts/sensitive-attributes.mjs. */
const SCHEMAS = new Map(Object.entries(generated as Record<string, Record<string, string>>));

const SECRET_WORD =
  /(?:^|[_.])(?:password|passwd|passphrase|secret|token|credentials?|kube_?config|connection_string|(?:private|api|access|auth|account|master|license)_key)s?(?:$|[_.])/i;
const ABOUT_A_SECRET =
  /_(?:arns?|ids?|names?|paths?|files?|urls?|ttl|length|type|version|policy|enabled|buckets?|commands?|args|variables|regions?|prefix|dir|count|size)$/i;
const HOLDS_SECRETS = /secret|password|token|credential|_key$|^data\.(?:sops_|tfe_outputs$)/;
const CONTENT = /^(?:$|(?:values?|data|raw|map|content|key|result)(?:$|\.))/;

/** The guess for what has no schema here: other providers, variables and outputs. */
export function hasTellingName(name: string): boolean {
  return SECRET_WORD.test(name) && !ABOUT_A_SECRET.test(name);
}

/** Whether the dotted `attribute` of `aws_x` or `data.aws_x` is sensitive or holds something that is. "" is the whole. */
export function isSensitiveAttribute(type: string, attribute: string): boolean {
  const schemas = SCHEMAS.get(type.replace(/^data\./, "").split("_")[0] ?? "");
  if (!schemas) return hasTellingName(attribute) || (HOLDS_SECRETS.test(type) && CONTENT.test(attribute));
  const paths = Object.hasOwn(schemas, type) ? (schemas[type]?.split(" ") ?? []) : [];
  return paths.some(
    (path) => attribute === "" || `${path}.`.startsWith(`${attribute}.`) || attribute.startsWith(`${path}.`),
  );
}
