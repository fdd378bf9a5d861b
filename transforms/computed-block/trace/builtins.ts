// The functions of Go and of the framework whose results are known.
import type { Call } from "../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { elementType, isMapType, structOf } from "../../../lib/go/types.ts";
import { FRAMEWORK, typesName } from "../find/framework.ts";
import { zeroValue } from "./request-response.ts";
import type { Trace } from "./trace.ts";
import { ELEMENTS, join, NOTHING, partOf, withPart, type TracedValue } from "./values.ts";

export function evaluateBuiltIn(
  trace: Trace,
  node: GoNode,
  { callee, args: nodes }: Call,
  args: readonly TracedValue[],
): TracedValue | undefined {
  const { module } = trace;
  const [first = NOTHING, ...rest] = args;
  const declaration = module.resolve(callee);
  if (declaration) return declaration.parent?.type === "type_spec" ? first : undefined;
  switch (callee.text) {
    case "len":
    case "cap":
      return NOTHING;
    case "new": {
      const isType = nodes[0]?.type.endsWith("_type") || structOf(module, nodes[0]);
      return trace.reference(isType ? zeroValue(trace, node, nodes[0]) : first, node);
    }
    case "make": {
      if (isMapType(module, nodes[0])) return trace.reference(trace.value("made", node, nodes[0]), node);
      if (!elementType(module, nodes[0]) || nodes[0]?.type === "channel_type") return trace.value("opaque", node);
      const isEmpty = (nodes[1]?.text ?? "0") === "0";
      const elements = isEmpty ? NOTHING : trace.value("zero", node, elementType(module, nodes[0]));
      return withPart(module, trace.slice(node), [ELEMENTS], elements);
    }
    case "append": {
      // An argument may be a variable that stands for another's slice.
      const elementsOf = (slice: TracedValue) => partOf(module, trace.variables?.dereference(slice) ?? slice, ELEMENTS);
      const isSpread = nodes.at(-1)?.type === "variadic_argument";
      const added = isSpread ? rest.map(elementsOf) : rest;
      const elements = added.reduce((a, b) => join(module, a, b), elementsOf(first));
      for (const { base } of first.origins) trace.extended.add(base);
      // Appending no element to nil leaves nil.
      const made = trace.slice(node);
      return withPart(module, isSpread || rest.length === 0 ? join(module, first, made) : made, [ELEMENTS], elements);
    }
  }
  return undefined;
}

/** The functions of `types` and `basetypes` that make a list, a set or an object. */
export function evaluateConstructor(
  trace: Trace,
  node: GoNode,
  { callee }: Call,
  args: readonly TracedValue[],
): TracedValue | undefined {
  // The conversion `tfsdk.State(req.Plan)`.
  const library = trace.module.qualifiedName(callee);
  if (library?.package === `${FRAMEWORK}/tfsdk` && /^(State|Plan|Config)$/.test(library.name)) return args[0];
  const form = /^(?:New)?(?:List|Set|Object)(Null|Value|ValueMust|ValueFrom)$/.exec(
    typesName(trace.module, callee) ?? "",
  )?.[1];
  if (!form) return undefined;
  if (form === "Null") return trace.value("nil", node);
  const content = trace.variables?.snapshot(args.at(-1) ?? NOTHING) ?? NOTHING;
  if (form === "ValueFrom") return content;
  const origins = content.origins.filter(({ isNil }) => !isNil).map((origin) => origin.narrowed("present"));
  return { ...content, origins: [...trace.value("made", node).origins, ...origins] };
}
