// Has a plan hold values that it would not show. Each is given to a `terraform_remote_state`, which every version has
// built in. As a data source it delays nothing that depends on its module, so the rest of the plan stays as it is.
import path from "node:path";
import { entry } from "../../../core/memo.ts";
import { textOf } from "../../../core/source.ts";
import { quote } from "../../../hcl/edit/layout.ts";
import type { Expression } from "../../../hcl/syntax/ast.ts";
import type { Document } from "../../../hcl/syntax/document.ts";
import { attributeOf, leadingNames } from "../../../hcl/syntax/query.ts";
import type { Argument, Code, Vertex } from "./code.ts";

export interface Probe {
  /** The real directory of its module. */
  readonly directory: string;
  /** Its address within that module. */
  readonly address: string;
  readonly repetition: Argument | undefined;
  readonly expression: string;
}

const PREFIX = "data.terraform_remote_state.tfshift_probe_";
const FILE = "~tfshift_probes.tf";

export function isProbe(address: string): boolean {
  return address.includes(PREFIX);
}

/** The probes of one version. A module that is called twice gets each of them once. */
export class Probes {
  private readonly all = new Map<string, Probe>();
  /** In the root module. A plan without it had no probes, so a missing one does not mean "no instance". */
  readonly witness: Probe;

  constructor(private readonly code: Code) {
    this.witness = this.add("", "", undefined, "true");
  }

  get isNeeded(): boolean {
    return this.all.size > 1;
  }

  ofLocal({ prefix, address }: Vertex): Probe {
    return this.add(prefix, address, undefined, address);
  }

  ofArgument(vertex: Vertex, at: string): Probe {
    const { prefix, address, type } = vertex;
    const argument = vertex.args.get(at);
    const args = (type === "input" ? this.code.vertices.get(prefix + address) : vertex)?.args;
    const repetition = args?.get("for_each") ?? args?.get("count");
    const key = { for_each: "[each.key]", count: "[count.index]" }[repetition?.path ?? ""] ?? "";
    return this.add(prefix, `${address} ${at}`, repetition, expressionOf(argument, address + key));
  }

  /** By real path. `state` is a file with an empty state. */
  files(state: string): Map<string, string> {
    const files = new Map<string, string>();
    for (const { directory, address, repetition, expression } of this.all.values()) {
      const lines = [
        `data "terraform_remote_state" "${address.slice(address.lastIndexOf(".") + 1)}" {`,
        ...(repetition ? [`${repetition.path} = ${sourceOf(repetition.file, repetition.attribute.value)}`] : []),
        'backend = "local"',
        `config = { path = ${quote(state)} }`,
        `defaults = { value = ${expression} }`,
        "}\n",
      ];
      const file = path.join(directory, FILE);
      files.set(file, (files.get(file) ?? "") + lines.join("\n"));
    }
    return files;
  }

  private add(prefix: string, what: string, repetition: Argument | undefined, expression: string): Probe {
    const directory = this.code.modules.get(prefix) ?? "";
    return entry(this.all, `${directory} ${what}`, () => ({
      directory,
      address: PREFIX + this.all.size,
      repetition,
      expression,
    }));
  }
}

/** In native syntax, and fit to stand anywhere: a heredoc has to end its line. */
function sourceOf(file: Document, node: Expression): string {
  if (file.syntax === "native") return `(${textOf(file, node)}\n)`;
  if (node.kind === "tuple") return `[${node.items.map((item) => sourceOf(file, item)).join()}]`;
  if (node.kind === "object")
    return `{${node.items.map(({ key, value }) => `(${sourceOf(file, key)}) = ${sourceOf(file, value)}`).join()}}`;
  if (node.kind !== "template") return textOf(file, node);
  const parts = node.parts.map((part) =>
    part.kind === "text" ? quote(part.value).slice(1, -1) : (JSON.parse(`"${textOf(file, part)}"`) as string),
  );
  return `"${parts.join("")}"`;
}

/** Binds `self` and the iterators of `dynamic` blocks, which mean nothing outside the block. */
function expressionOf(argument: Argument | undefined, self: string): string {
  if (!argument) return "null";
  const { file, blocks, attribute, references } = argument;
  const iterated = blocks.reduceRight(
    (inner, block) => {
      const collection = block.type === "dynamic" ? attributeOf(block.body, "for_each") : undefined;
      if (!collection || collection === attribute) return inner;
      const iterator = attributeOf(block.body, "iterator")?.value;
      const name = (iterator && leadingNames(iterator)[0]) ?? block.labels[0]?.value;
      return `[for ${name} in [for key, value in ${sourceOf(file, collection.value)} : { key = key, value = value }] : ${inner}]`;
    },
    sourceOf(file, attribute.value),
  );
  return references.some(({ address }) => address.startsWith("self."))
    ? `[for self in [${self}] : ${iterated}][0]`
    : iterated;
}
