// The strings that an expression can be, such as the paths that a `file()` call may read.
import { posix } from "node:path";
import type { Call } from "../hcl/ast.ts";
import { soleInterpolation } from "../hcl/query.ts";
import { inputsOf, partOf, sourcesOf, targetOf, type Value } from "./flow.ts";
import type { Module } from "./module.ts";
import type { Project } from "./project.ts";

/** Stands for text that the code does not show. */
export const UNKNOWN = "\0";

/** Starts a path that is relative to the workspace's root rather than to where Terraform runs. */
const ANCHOR = "\u0001";

const MAX_STEPS = 2000;
const MAX_HOPS = 100;
const MAX_STRINGS = 64;

/** Whatever passes through a variable is listed with `UNKNOWN` too: callers outside the tree may pass anything. */
export function possibleStrings(project: Project, start: Value): string[] {
  let steps = 0;
  const evaluate = (value: Value, hops: number): string[] => {
    if (++steps > MAX_STEPS || hops > MAX_HOPS) return [UNKNOWN];
    const anyOf = (values: readonly Value[]) => values.flatMap((next) => evaluate(next, hops + 1));
    return [...new Set(stringsOf(project, value, anyOf))];
  };
  return evaluate(start, 0);
}

type AnyOf = (values: readonly Value[]) => string[];

function stringsOf(project: Project, value: Value, anyOf: AnyOf): string[] {
  const { node, path } = value;
  const inputs = () => inputsOf(project, value);
  switch (node.kind) {
    case "literal":
      return node.value === null ? [] : [String(node.value)];
    case "template":
      if (soleInterpolation(node)) return anyOf(inputs());
      if (node.parts.some(({ kind }) => kind === "directive")) return [UNKNOWN];
      return concatenations(
        node.parts.map((part) =>
          part.kind === "text" ? [part.value] : part.expression ? anyOf([partOf(value, part.expression)]) : [],
        ),
      );
    case "parentheses":
      return anyOf(inputs());
    case "conditional":
      return anyOf(inputs().slice(1));
    case "tuple":
    case "object":
      return path.length > 0 ? anyOf(inputs()) : [UNKNOWN];
    case "call":
      return callStrings(node, inputs(), anyOf);
    case "traversal":
      return referenceStrings(project, value, anyOf);
    default:
      return [UNKNOWN];
  }
}

function concatenations(pieces: readonly (readonly string[])[]): string[] {
  return pieces.reduce<string[]>(
    (heads, tails) =>
      heads.flatMap((head) =>
        (heads.length * tails.length > MAX_STRINGS ? [UNKNOWN] : tails).map((tail) => head + tail),
      ),
    [""],
  );
}

function callStrings({ name }: Call, inputs: readonly Value[], anyOf: AnyOf): string[] {
  if (["abspath", "tostring", "toset", "tolist", "tomap", "try", "coalesce", "merge"].includes(name))
    return anyOf(inputs);
  if (name === "lookup" || name === "element") return anyOf(inputs.toSpliced(1, 1));
  if (name !== "format") return [UNKNOWN];
  return anyOf(inputs.slice(0, 1)).flatMap((format) => {
    if (/%[^svd]/.test(format)) return [UNKNOWN];
    const texts = format.split(/%[svd]/);
    return concatenations(
      texts.flatMap((text, index) => (index === 0 ? [[text]] : [anyOf(inputs.slice(index, index + 1)), [text]])),
    );
  });
}

function referenceStrings(project: Project, value: Value, anyOf: AnyOf): string[] {
  const address = targetOf(value)?.address ?? "";
  if (address === "path.module") return [ANCHOR + value.module.directory];
  if (address === "path.root" || address === "path.cwd") return ["."];
  const sources = /^(?:local|var|module|each)\./.test(address) ? sourcesOf(project, value) : [];
  return [...anyOf(sources), ...(sources.length === 0 || address.startsWith("var.") ? [UNKNOWN] : [])];
}

/**
 * The workspace paths that a path expression can name, perhaps with `UNKNOWN` parts. Terraform resolves
 * a relative path against the root module, so a child module's has one reading for each root that calls it.
 */
export function possiblePaths(project: Project, value: Value, reader: Module = value.module): string[] {
  const paths = possibleStrings(project, value).flatMap((text) => {
    if (text.includes(ANCHOR)) return [posix.normalize(text.slice(text.lastIndexOf(ANCHOR) + 1))];
    if (/^(?:[/~]|\w:)/.test(text)) return [UNKNOWN];
    if (text.startsWith(UNKNOWN)) return [text];
    return project.rootsOf(reader).map(({ directory }) => posix.join(directory, text));
  });
  return [...new Set(paths)];
}

export function pathMatcher(pattern: string): (path: string) => boolean {
  const pieces = pattern.split(UNKNOWN);
  return (path) => {
    if (pieces.length === 1) return path === pattern;
    let at = 0;
    for (const [index, piece] of pieces.slice(0, -1).entries()) {
      const found = path.indexOf(piece, at);
      if (found < 0 || (index === 0 && found > 0)) return false;
      at = found + piece.length;
    }
    return path.slice(at).endsWith(pieces.at(-1) ?? "");
  };
}
