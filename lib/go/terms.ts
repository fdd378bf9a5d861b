// An expression with the calls that lead to it and the statements that alter its value.
import type { GoNode } from "./syntax/node.ts";
import { signatureOf } from "./syntax/query.ts";

/** The arguments of the calls that lead to an expression, by parameter. */
export type Frame = ReadonlyMap<GoNode, Term>;

/** One step through a variable, a parameter or a function. */
export interface Hop {
  readonly holder: GoNode;
  readonly reference: GoNode;
  /** Whether the value is only a field of what the holder holds. */
  readonly partial: boolean;
}

/** A statement that alters a value after it is made. */
export interface Change {
  readonly kind: "assign" | "copy" | "delete";
  /** Field names and map keys, from the value to the part that is altered. */
  readonly path: readonly (string | Term)[];
  readonly value: Term;
  readonly statement: GoNode;
  /** Whether it runs exactly once whenever the value is made. */
  readonly certain: boolean;
}

export interface Term {
  readonly node: GoNode;
  readonly frame: Frame;
  readonly hops: readonly Hop[];
  readonly changes: readonly Change[];
  /** `zero` is nil or a field left out. `unknown` depends on what runs. Neither is described by `node`. */
  readonly state?: "zero" | "unknown";
}

const NO_ARGUMENTS: Frame = new Map();

export function termOf(node: GoNode, frame = NO_ARGUMENTS): Term {
  return { node, frame, hops: [], changes: [] };
}

export function frameFor(fn: GoNode, args: readonly GoNode[], caller: Frame): Frame {
  const frame = new Map(caller);
  for (const [index, { name }] of signatureOf(fn, "parameters").entries()) {
    const argument = args[index];
    if (name?.parent?.type === "parameter_declaration" && argument) frame.set(name, termOf(argument, caller));
  }
  return frame;
}
