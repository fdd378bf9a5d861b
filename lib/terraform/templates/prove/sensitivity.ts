// `rendered` was never sensitive. A function's result is as soon as any input is, and that changes plans.
import { sensitiveSource, unmarkingCalls } from "../../flow/sensitivity.ts";
import { readingsOf } from "../../flow/value.ts";
import { isDependency } from "../../refactor/live-references.ts";
import { consumersOf } from "../../refactor/to-local/ordering.ts";
import { ownerOf } from "../../references.ts";
import type { Site } from "../find/site.ts";
import type { Rendering } from "../fix/rendering.ts";
import { isDeclared } from "../../module-calls.ts";

export interface Unmarking {
  readonly source: string;
  /** The functions to call on the value, outermost first. */
  readonly calls: readonly string[];
}

export function unmarkingOf({ project, module }: Site, inputs: Rendering["inputs"]): Unmarking | undefined {
  let source: string | undefined;
  for (const { value } of inputs) source ??= sensitiveSource(project, value);
  if (source === undefined) return undefined;
  const certain = inputs.flatMap(({ value, isCertain }) => (isCertain ? value : []));
  return { source, calls: unmarkingCalls(project, module, certain) };
}

/** Whether the mark would make no difference, so that the secret may as well keep it. */
export function isMarkHarmless({ module, address }: Site): boolean {
  return consumersOf(module, address).every((reference) => {
    if (isDependency(reference)) return true;
    const owner = ownerOf(reference);
    if (owner.startsWith("output."))
      return readingsOf(module, module.definitions.get(owner)).every((output) => isDeclared("sensitive", output));
    return /^data\.(?:template_)?cloudinit_config\./.test(owner) && reference.attribute.name === "content";
  });
}
