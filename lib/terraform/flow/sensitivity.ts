// Evidence in the code that Terraform marks a value as sensitive.
import { posix } from "node:path";
import { blocksOf, unwrap } from "../../hcl/syntax/query.ts";
import { outsideCallersOf, whyPublished } from "../callers/outside.ts";
import { ownVariableFiles } from "../callers/tfvars.ts";
import { reaches } from "../constraints.ts";
import { builtInOf } from "../functions.ts";
import { isDeclared } from "../module-calls.ts";
import { brokenFilesWith, type Definition, type Module } from "../module.ts";
import type { Project } from "../project.ts";
import { hasTellingName, isSensitiveAttribute } from "../sensitive-attributes.ts";
import { constraintsOf, requireVersion } from "../versions.ts";
import { declares } from "../views.ts";
import { attributePath, isIdentifierName } from "./identifiers.ts";
import { kindOf } from "./kinds.ts";
import { tracer } from "./trace.ts";
import {
  ANY,
  type FlowValue,
  inputsOf,
  outputsAt,
  OWN_MARK,
  partOf,
  readingsOf,
  sourcesOf,
  type Target,
  targetOf,
} from "./value.ts";

/** Older versions reject nonsensitive() of a value that turns out not to be marked. */
const TAKES_UNMARKED = "1.7";

const SAMPLE = /example|sample|fixture|test/i;

const isSensitive = (definition: Definition) => isDeclared("sensitive", definition);

function evidenceAt(project: Project, value: FlowValue, target: Target): string | undefined {
  const { address, definition } = target;
  if (mayBeInBrokenFile(project, value.module, target)) return address;
  if (!definition) return undefined;
  if (address.startsWith("var."))
    return readingsOf(value.module, definition).some(isSensitive) || mayBeGivenSecret(project, value, target)
      ? address
      : undefined;
  const attribute = attributePath(target);
  if (!address.startsWith("module.")) {
    const isWhole = attribute.length === 0;
    const isMarked =
      attribute[0] !== "" && isSensitiveAttribute(address.slice(0, address.lastIndexOf(".")), attribute.join("."));
    return isMarked ? (isWhole ? `part of ${address}` : `${address}.${attribute[0]}`) : undefined;
  }
  const outputs = outputsAt(project, value.module, target) ?? [];
  const isMarked = outputs.length > 0 ? outputs.some(({ owner }) => isSensitive(owner)) : mayBeSecretOutput(attribute);
  return isMarked || mayLoadSecretOutput(project, value.module, address, attribute)
    ? [address, ...attribute.slice(0, 1)].join(".")
    : undefined;
}

/** A file that cannot be read may declare the thing, or pass it a sensitive value. */
function mayBeInBrokenFile(project: Project, module: Module, { address }: Target): boolean {
  const name = address.slice(address.lastIndexOf(".") + 1);
  if (/^(?:count|each|path|terraform)\./.test(address)) return false;
  if (!declares(module, address)) return brokenFilesWith(module, name).length > 0;
  return address.startsWith("var.") && project.brokenCallersOf(module).some(({ text }) => text?.includes(name) ?? true);
}

/** A call that may load one of several modules is not followed into them, but each may declare the output sensitive. */
function mayLoadSecretOutput(project: Project, module: Module, address: string, [name]: readonly string[]): boolean {
  const call = project.callAt(module, address);
  if (!call || project.calleeOf(call)) return false;
  return project.possibleCalleesOf(call).some(({ definitions }) => {
    const output = definitions.get(`output.${name}`);
    return output !== undefined && isSensitive(output);
  });
}

/** For a module that could not be read: any output but an id, an address or a name. "" is the call's own mark. */
function mayBeSecretOutput(keys: readonly string[]): boolean {
  const [name] = keys;
  if (name === undefined || hasTellingName(keys.join("."))) return true;
  return (
    name !== "" &&
    !isIdentifierName(name) &&
    !/(?:^|_)(?:name|subnet|url|version|tag|enabled|namespace|stage|environment)s?$/.test(name)
  );
}

/** A caller that the tree does not show may pass a sensitive value, and only the name hints at it. */
function mayBeGivenSecret(project: Project, value: FlowValue, { address, path }: Target): boolean {
  const name = [address.slice("var.".length), ...path.filter((key) => key !== ANY && key !== "")].join(".");
  if (!hasTellingName(name) || kindOf(project, value) === "bool") return false;
  const { module } = value;
  const { target, outsideCallers } = project.workspace.options;
  const predatesMarks = target === undefined && constraintsOf(module).some(({ text }) => !reaches(text, "0.14"));
  if (predatesMarks || !outsideCallersOf(project, module)) return false;
  // Nothing can mark the variables of a root module but their own blocks.
  const isRoot =
    !outsideCallers ||
    project.workspace
      .filesIn(module.directory)
      .some((file) => /(?:\/|^)terraform\.tfvars$|\.auto\.tfvars$/.test(file)) ||
    isDeployed(project, module) ||
    module
      .blocksOfType("terraform")
      .some(({ block }) => blocksOf(block.body).some(({ type }) => /^(?:backend|cloud)$/.test(type)));
  return !isRoot || project.callsTo(module).length > 0 || project.brokenCallersOf(module).length > 0;
}

/** A published module may keep variable files as samples. Any other that has both them and a provider's settings is run. */
function isDeployed(project: Project, module: Module): boolean {
  return (
    ownVariableFiles(project.workspace, module.directory).some(
      (path) => !SAMPLE.test(posix.relative(`/${module.directory}`, `/${path}`)),
    ) &&
    module.blocksOfType("provider").length > 0 &&
    whyPublished(project, module) === undefined
  );
}

/** Names what may mark the value or any part of it, if the tree shows such a thing. */
export const sensitiveSource = tracer((project, value) => {
  const { node } = value;
  if (node.kind === "call") {
    const [first] = node.args;
    if (node.name === "sensitive") return "a sensitive() call";
    if (first && node.name === "nonsensitive") return stillMarked(project, partOf(value, unwrap(first), value.path));
    const builtIn = builtInOf(node);
    // A provider never sees marks, but a function of Terraform's that is not known here may add one.
    if (!builtIn && !node.name.startsWith("provider::")) return `the result of ${node.name}()`;
    const { marks, from } = builtIn ?? { marks: "deep" };
    if (marks === "deep") return node.args.map((arg) => partOf(value, arg));
    // How many elements there are, and under which keys, is marked only if the collection itself is.
    if (first && marks === "outer" && !from) return [partOf(value, first, OWN_MARK)];
  }
  if (value.path.join() === OWN_MARK.join()) {
    if (node.kind === "tuple") return [];
    if (node.kind === "object") return node.items.map(({ key }) => partOf(value, key));
  }
  const target = targetOf(value);
  return (target && evidenceAt(project, value, target)) ?? inputsOf(project, value);
});

/** `nonsensitive` takes the mark off a collection, but not off the secrets that were put into it. */
function stillMarked(project: Project, argument: FlowValue): FlowValue[] {
  const { node, path } = argument;
  const [inner = node] = node.kind === "call" && node.name === "sensitive" ? node.args : [];
  const isMarkedWhole = sensitiveSource(project, partOf(argument, inner, OWN_MARK)) !== undefined;
  return isMarkedWhole ? [] : [partOf(argument, inner, path)];
}

/** The functions, outermost first, that take the mark off what is computed from all of `inputs`. */
export function unmarkingCalls(project: Project, module: Module, inputs: readonly FlowValue[]): string[] {
  const lenient = requireVersion(project, module, TAKES_UNMARKED, "nonsensitive()");
  const isBare =
    (lenient.ok && lenient.edits.length === 0) || inputs.some((value) => isSurelySensitive(project, value));
  return isBare ? ["nonsensitive"] : ["nonsensitive", "sensitive"];
}

/** Whether the value is marked whatever the inputs and the providers' versions. Only then is a bare `nonsensitive` safe. */
export function isSurelySensitive(project: Project, start: FlowValue): boolean {
  const pending = [start];
  for (let value, budget = 100; (value = pending.pop()) && budget > 0; budget--) {
    const here = partOf(value, unwrap(value.node));
    const { node } = here;
    const target = targetOf(here);
    if (node.kind === "call" && node.name === "sensitive") return true;
    const readings = target?.address.startsWith("var.") ? readingsOf(here.module, target.definition) : [];
    if (readings.length > 0 && readings.every(isSensitive)) return true;
    const sources = target?.address.startsWith("local.") && target.path.length === 0 ? sourcesOf(project, here) : [];
    if (sources.length === 1) pending.push(...sources);
    const isPlainText = node.kind === "template" && node.parts.every(({ kind }) => kind !== "directive");
    if (isPlainText || node.kind === "object") pending.push(...inputsOf(project, here));
  }
  return false;
}
