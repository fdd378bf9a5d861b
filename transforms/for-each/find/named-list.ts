// A local such as `[a.id, b.id]`, whose entries cannot be keys but have names that can.
import type { Expression, Tuple } from "../../../lib/hcl/syntax/ast.ts";
import { stepName, stringValue, unwrap } from "../../../lib/hcl/syntax/query.ts";
import type { Argument } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { referentOf } from "../../../lib/terraform/references.ts";
import { localAt } from "../../../lib/terraform/shapes.ts";
import type { Group } from "./families.ts";

export interface NamedList {
  readonly local: Argument;
  readonly tuple: Tuple;
  readonly keys: readonly string[];
}

interface Names {
  readonly type: string[];
  readonly name: string[];
  /** Constant keys and indices. */
  readonly keys: string[];
  readonly attributes: string[];
}

/** Shortest first. */
const SPELLINGS: readonly (readonly (keyof Names)[])[] = [
  ["name", "keys"],
  ["name", "keys", "attributes"],
  ["type", "name", "keys", "attributes"],
];

export function namedList(project: Project, { module, list }: Group): NamedList | undefined {
  const local = localAt(module, list.node);
  const tuple = local?.attribute.value;
  if (!local || tuple?.kind !== "tuple" || local.file.syntax !== "native") return undefined;
  if (module.locals.get(local.attribute.name)?.length !== 1 || project.modulesHolding(local.file).length > 1)
    return undefined;
  const names = tuple.items.flatMap((item) => namesOf(item) ?? []);
  if (names.length < tuple.items.length) return undefined;
  const keys = SPELLINGS.map((parts) =>
    names.map((one) =>
      parts
        .flatMap((part) => one[part])
        .join("_")
        .normalize(),
    ),
  ).find((all) => new Set(all).size === all.length);
  return keys && { local, tuple, keys };
}

function namesOf(item: Expression): Names | undefined {
  const text = stringValue(item);
  if (text !== undefined) return { type: [], name: [text], keys: [], attributes: [] };
  const referent = referentOf(unwrap(item));
  if (!referent) return undefined;
  const parts = referent.address.split(".");
  const names: Names = { type: parts.slice(-2, -1), name: parts.slice(-1), keys: [], attributes: [] };
  for (const step of referent.rest) {
    const name = step.kind === "index" && step.key.kind === "literal" ? String(step.key.value) : stepName(step);
    if (name === undefined) return undefined;
    names[step.kind === "index" ? "keys" : "attributes"].push(name);
  }
  return names;
}
