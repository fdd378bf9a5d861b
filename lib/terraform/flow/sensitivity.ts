// Evidence in the code that Terraform marks a value as sensitive.
import { unwrap } from "../../hcl/syntax/query.ts";
import { builtInOf } from "../functions.ts";
import { isDeclared } from "../module-calls.ts";
import type { Module } from "../module.ts";
import type { Project } from "../project.ts";
import { hasTellingName, isSensitiveAttribute } from "../sensitive-attributes.ts";
import { tracer } from "./trace.ts";
import {
  ANY,
  type FlowValue,
  inputsOf,
  instancePath,
  outputsAt,
  OWN_MARK,
  partOf,
  sourcesOf,
  type Target,
  targetOf,
} from "./value.ts";

function evidenceAt(project: Project, module: Module, target: Target): string | undefined {
  const { address, definition } = target;
  if (!definition) return undefined;
  if (address.startsWith("var.")) return isDeclared("sensitive", definition) ? address : undefined;
  const attribute = instancePath(target).filter((key) => key !== ANY);
  if (!address.startsWith("module.")) {
    const isWhole = attribute.length === 0;
    const isMarked =
      attribute[0] !== "" && isSensitiveAttribute(address.slice(0, address.lastIndexOf(".")), attribute.join("."));
    return isMarked ? (isWhole ? `part of ${address}` : `${address}.${attribute[0]}`) : undefined;
  }
  const outputs = outputsAt(project, module, target);
  const isMarked = outputs?.some(({ owner }) => isDeclared("sensitive", owner)) ?? hasTellingName(attribute.join("."));
  return isMarked ? [address, ...attribute.slice(0, 1)].join(".") : undefined;
}

/** Names what may mark the value or any part of it, if the tree shows such a thing. */
export const sensitiveSource = tracer((project, value) => {
  const { node, module } = value;
  if (node.kind === "call") {
    const [first] = node.args;
    if (node.name === "sensitive") return "a sensitive() call";
    if (first && node.name === "nonsensitive") return stillMarked(project, partOf(value, unwrap(first), value.path));
    const { marks, from } = builtInOf(node) ?? {};
    if (marks === "deep") return node.args.map((arg) => partOf(value, arg));
    // How many elements there are, and under which keys, is marked only if the collection itself is.
    if (first && marks === "outer" && !from) return [partOf(value, first, OWN_MARK)];
  }
  if (value.path.join() === OWN_MARK.join()) {
    if (node.kind === "tuple") return [];
    if (node.kind === "object") return node.items.map(({ key }) => partOf(value, key));
  }
  const target = targetOf(value);
  return (target && evidenceAt(project, module, target)) ?? inputsOf(project, value);
});

/** `nonsensitive` takes the mark off a collection, but not off the secrets that were put into it. */
function stillMarked(project: Project, argument: FlowValue): FlowValue[] {
  const { node, path } = argument;
  const [inner = node] = node.kind === "call" && node.name === "sensitive" ? node.args : [];
  const isMarkedWhole = sensitiveSource(project, partOf(argument, inner, OWN_MARK)) !== undefined;
  return isMarkedWhole ? [] : [partOf(argument, inner, path)];
}

/** Whether the value is marked whatever the inputs and the providers' versions. Only then is a bare `nonsensitive` safe. */
export function isSurelySensitive(project: Project, start: FlowValue): boolean {
  const pending = [start];
  for (let value, budget = 100; (value = pending.pop()) && budget > 0; budget--) {
    const here = partOf(value, unwrap(value.node));
    const { node } = here;
    const target = targetOf(here);
    if (node.kind === "call" && node.name === "sensitive") return true;
    if (target?.address.startsWith("var.") && isDeclared("sensitive", target.definition)) return true;
    if (target?.address.startsWith("local.") && target.path.length === 0) pending.push(...sourcesOf(project, here));
    const isPlainText = node.kind === "template" && node.parts.every(({ kind }) => kind !== "directive");
    if (isPlainText || node.kind === "object") pending.push(...inputsOf(project, here));
  }
  return false;
}
