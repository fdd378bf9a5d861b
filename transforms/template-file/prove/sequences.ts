// Whether a value holds `${` or `%{`, which the provider would have expanded when it rendered the value again.
import { kindOf } from "../../../lib/terraform/flow/kinds.ts";
import { possiblePaths, possibleStrings, UNKNOWN } from "../../../lib/terraform/flow/possible-strings.ts";
import { tracer } from "../../../lib/terraform/flow/trace.ts";
import { type FlowValue, inputsOf, instancePath, partOf, targetOf } from "../../../lib/terraform/flow/value.ts";
import { builtInOf } from "../../../lib/terraform/functions.ts";
import type { Site } from "../find/site.ts";
import { filesAt } from "../find/texts.ts";
import { decodedText } from "../parse/literal.ts";

const SEQUENCE = /[$%]\{/;

function mayHoldSequence(text: string): boolean {
  return text.includes(UNKNOWN) || SEQUENCE.test(text);
}

/** Evidence that a string holds `${` or `%{`, which the provider would have expanded or unescaped. */
export const sequenceSource = tracer((project, value) => {
  const { node } = value;
  if (node.kind === "template" && SEQUENCE.test(decodedText(node))) return "a string in the code";
  if (node.kind === "call" && (node.name === "file" || node.name === "templatefile") && node.args[0]) {
    const { files } = filesAt(project, possiblePaths(project, partOf(value, node.args[0])));
    const holder = files.find(({ text }) => (node.name === "file" ? SEQUENCE : /\$\$\{|%%\{/).test(text));
    if (holder) return project.workspace.display(holder.path);
  }
  return inputsOf(project, value);
});

/** Whether the code proves that a value cannot hold `${` or `%{`. */
export function isFreeOfSequences({ project }: Site, value: FlowValue): boolean {
  return sequenceSource(project, value) === undefined && unseenSource(project, value) === undefined;
}

const unseenSource = tracer((project, value) => {
  const kind = kindOf(project, value);
  const { node } = value;
  const { text, readsFiles } = builtInOf(node) ?? {};
  if (kind === "number" || kind === "bool" || text === "encoded") return [];
  if (node.kind === "template" && /[\uE000-\uF8FF]\{/.test(decodedText(node))) return "a value before a brace";
  if (node.kind === "call" && (readsFiles || text === "decoded")) return node.name;
  const target = targetOf(value);
  if (!target || target.address.startsWith("local."))
    return inputsOf(project, value).slice(node.kind === "conditional" ? 1 : 0);
  if (target.address === "each.key") return possibleStrings(project, value).some(mayHoldSequence) ? target.address : [];
  if (target.address === "each.value" && value.each) return inputsOf(project, value);
  const isIdentifier =
    /^(?:path|terraform)\./.test(target.address) ||
    /^(?:terraform_data|null_resource|random_(?:uuid|integer))\.[^.]+\.id$/.test(
      [target.address, ...instancePath(target)].join("."),
    ) ||
    (kind === "string" && /^(?:data\.)?(?:aws|google|azurerm)_/.test(target.address));
  return isIdentifier ? [] : target.address;
});
