// Copies an expression into a slice as it is written, but for its references: to another part of the slice, or to a sample.
import path, { posix } from "node:path";
import { type Span, type Splice, spliced, textOf } from "../../../../core/source.ts";
import type { Block, Call, Expression } from "../../../../hcl/syntax/ast.ts";
import type { Document } from "../../../../hcl/syntax/document.ts";
import { attributeOf, leadingNames, stepName } from "../../../../hcl/syntax/query.ts";
import { walk, walkAttributes } from "../../../../hcl/syntax/walk.ts";
import { builtInOf } from "../../../../terraform/functions.ts";
import type { Module } from "../../../../terraform/module.ts";
import { asNative } from "../../../../terraform/refactor/json.ts";
import { type Referent, referentAt } from "../../../../terraform/references.ts";
import { declares } from "../../../../terraform/views.ts";
import { isReplaceable } from "../sites/index.ts";
import { spelling } from "../sites/written.ts";
import { carriedOver, isFileCall } from "./carried-over.ts";
import { removedCallSplices } from "./conversion.ts";
import { type Renderer, RENDERERS, Unsliceable } from "./graph.ts";
import { type InputScope, standIn } from "./inputs.ts";
import type { Source } from "./source.ts";

/** What `count.index`, `each.key` and the like stand for; undefined to leave one as it is. */
export type Bindings = (address: string) => string | undefined;

export interface CopyScope extends InputScope {
  readonly module: Module;
  readonly root: { readonly directory: string };
  valueOf(address: string): string;
  outputOf(call: string, name: string): string;
}

const INSTANCE = /^(?:count\.index|each\.key|each\.value)$/;
const FIXED_TIME = '"2020-01-02T03:04:05Z"';

export function copy(scope: CopyScope, source: Source, bindings: Bindings = () => "0"): string {
  const { file, node } = source.node.kind === "block" ? source : asNative(source.file, source.node);
  const splices: Splice[] = [];
  const iterators = node.kind === "block" ? iteratorOf(node) : [];
  let replacedUpTo = 0;
  const visit = (root: Expression) =>
    walk(root, (at) => {
      if (at.node.start < replacedUpTo) return;
      const referent = referentAt(at);
      if (at.node.kind === "call" && builtInOf(at.node)?.impure) {
        splices.push({ start: at.node.start, end: (replacedUpTo = at.node.end), text: FIXED_TIME });
      } else if (isFileCall(at.node) && isCarriedOver(scope, spelling(at.node))) {
        const text = scope.literal(`the text of file ${[...carriedOverIn(scope)].indexOf(spelling(at.node))}`);
        splices.push({ start: at.node.start, end: (replacedUpTo = at.node.end), text });
      } else if (at.node.kind === "call") splices.push(...callSplices(scope, at.node, file));
      else if (referent && !iterators.includes(referent.address.split(".")[0] ?? ""))
        splices.push(...referenceSplices(scope, referent, bindings));
    });
  if (node.kind === "block") walkAttributes(node.body, ({ value }) => visit(value));
  else visit(node);
  return spliced(file, node.kind === "block" ? node.body : node, splices);
}

function carriedOverIn(scope: CopyScope): ReadonlySet<string> {
  const { before, after } = scope.trial.versions;
  return carriedOver(before.module(scope.directory), after.module(scope.directory));
}

export function isCarriedOver(scope: CopyScope, value: string): boolean {
  return scope.trial.depth === "block" && carriedOverIn(scope).has(value);
}

/** Neither version declares it, as when a file of the module is generated or linked in. */
export function isDeclaredElsewhere(scope: CopyScope, address: string): boolean {
  const { versions, depth } = scope.trial;
  return (
    depth !== "full" &&
    [versions.before, versions.after].every((code) => !declares(code.module(scope.directory), address))
  );
}

function callSplices(scope: CopyScope, call: Call, file: Document): Splice[] {
  const [first] = call.args;
  const name: Span = { start: call.start, end: call.open };
  if (call.name === "sensitive" || call.name === "nonsensitive") return [{ ...name, text: "" }];
  // The two versions lie in different places, which must not show in a text.
  if (call.name === "abspath") return [{ ...name, text: "tostring" }];
  const { before } = scope.trial.versions;
  const isOriginal = () => before.module(scope.directory).files.some(({ text }) => text.includes(textOf(file, call)));
  if (!scope.trial.isLegacy && /^(?:list|map)$/.test(call.name) && isOriginal()) return removedCallSplices(call);
  if (!first || !builtInOf(call)?.readsFiles) return [];
  // A relative path starts from the root module, wherever the slice runs.
  const root = path.join(scope.code.top, scope.root.directory).replaceAll("\\", "/").replaceAll("$", "$$$$");

  const anchor = `, ${scope.literal("/^([^/~](?:[^:]|$))/")}, ${scope.literal(`${root}/\${1}`)})`;
  const isHeredoc = first.kind === "template" && first.form !== "quoted";
  return [
    { start: call.open + 1, end: call.open + 1, text: "replace(" },
    { start: first.end, end: first.end, text: isHeredoc ? `\n${anchor}` : anchor },
  ];
}

function referenceSplices(scope: CopyScope, referent: Referent, bindings: Bindings): Splice[] {
  const { address, span, rest } = referent;
  const [root = ""] = address.split(".");
  const whole = (text: string | undefined) => (text === undefined ? [] : [{ ...span, text }]);
  if (root === "var" || root === "local" || rendererOf(scope, address)) return whole(scope.valueOf(address));
  if (root === "terraform") return whole(scope.computed('"default"'));
  if (root === "path") {
    const module = posix.relative(`/${scope.root.directory}`, `/${scope.directory}`) || ".";
    return whole(scope.computed(scope.literal(address === "path.module" ? module : ".")));
  }
  if (root === "self") return whole(bindings(address));
  if (!scope.module.definitions.has(address)) {
    const bound = bindings(address);
    if (INSTANCE.test(address) || bound?.startsWith("local.")) return whole(bound);
    if (!isDeclaredElsewhere(scope, address)) throw new Unsliceable(`${address} is not declared.`, true);
  }
  const [step] = rest;
  const output = stepName(step);
  const isFollowed = root === "module" && scope.trial.depth === "full" && !scope.isRepeated(address);
  if (isFollowed && step && output !== undefined && scope.code.calleeOf(scope.directory, address) !== undefined)
    return [{ start: span.start, end: step.end, text: scope.outputOf(address, output) }];
  return [standIn(scope, referent)];
}

/** A template resource renders as its data source does. It and `null_data_source` are made up, unless they are replaced. */
export function rendererOf(scope: InputScope, address: string): Renderer | undefined {
  const [type = ""] = address.replace(/^data\./, "").split(".");
  if (!Object.hasOwn(RENDERERS, type)) return undefined;
  const isReplaced = isReplaceable(address) && !declares(scope.trial.versions.after.module(scope.directory), address);
  if (type === "null_data_source" && isReplaced && !scope.isModern)
    throw new Unsliceable("The null provider no longer runs on Terraform 0.11.");
  return isReplaced || (address.startsWith("data.") && type !== "null_data_source") ? (type as Renderer) : undefined;
}

export function iteratorOf({ type, labels, body }: Block): string[] {
  const iterator = attributeOf(body, "iterator")?.value;
  return type === "dynamic" ? (iterator ? leadingNames(iterator) : labels.map(({ value }) => value)) : [];
}
