// Has a plan hold values that it would not show. Each is given to a `terraform_remote_state`, which every version has
// built in. As a data source it delays nothing that depends on its module, so the rest of the plan stays as it is.
import path from "node:path";
import { entry } from "../../../core/memo.ts";
import { textOf } from "../../../core/source.ts";
import { quote } from "../../../hcl/edit/layout.ts";
import { attributeOf, leadingNames } from "../../../hcl/syntax/query.ts";
import type { Argument, Code, Vertex } from "./code.ts";

export interface Probe {
  /** The real directory of its module. */
  readonly directory: string;
  /** Its address within that module. */
  readonly address: string;
  readonly repetition: Argument | undefined;
  /** An argument in JSON syntax, or else an expression. */
  readonly value: string | Argument;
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
    const value = argument?.file.syntax === "json" ? argument : expressionOf(argument, address + key);
    return this.add(prefix, `${address} ${at}`, repetition, value);
  }

  /** By real path. `state` is a file with an empty state. */
  files(state: string): Map<string, string> {
    const [native, json] = [new Map<string, string[]>(), new Map<string, string[]>()];
    for (const { directory, address, repetition, value } of this.all.values()) {
      const name = address.slice(address.lastIndexOf(".") + 1);
      // An override file may give the arguments of one block in either syntax, so each goes through a local.
      const local = (suffix: string, argument: Argument) => {
        if (argument.file.syntax === "native") return `(${sourceOf(argument)}\n)`;
        entry(json, directory, () => []).push(`"${name}_${suffix}": ${sourceOf(argument)}`);
        return `local.${name}_${suffix}`;
      };
      const lines = [
        `data "terraform_remote_state" "${name}" {`,
        ...(repetition ? [`${repetition.path} = ${local("instances", repetition)}`] : []),
        'backend = "local"',
        `config = { path = ${quote(state)} }`,
        `defaults = { value = ${typeof value === "string" ? value : local("value", value)} }`,
        "}",
      ];
      entry(native, directory, () => []).push(...lines);
    }
    return new Map([
      ...Array.from(native, ([directory, lines]) => [path.join(directory, FILE), `${lines.join("\n")}\n`] as const),
      ...Array.from(json, ([at, locals]) => [path.join(at, `${FILE}.json`), `{"locals": {${locals.join()}}}`] as const),
    ]);
  }

  private add(prefix: string, what: string, repetition: Argument | undefined, value: Probe["value"]): Probe {
    const directory = this.code.modules.get(prefix) ?? "";
    return entry(this.all, `${directory} ${what}`, () => ({
      directory,
      address: PREFIX + this.all.size,
      repetition,
      value,
    }));
  }
}

function sourceOf({ file, attribute }: Argument): string {
  return textOf(file, attribute.value);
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
      return `[for ${name} in [for key, value in (${textOf(file, collection.value)}\n) : { key = key, value = value }] : ${inner}]`;
    },
    `(${sourceOf(argument)}\n)`,
  );
  return references.some(({ address }) => address.startsWith("self."))
    ? `[for self in [${self}] : ${iterated}][0]`
    : iterated;
}
