// `type = "list"`. Up to 0.14 that meant `list(any)`, so `list(string)` is written only where the code shows strings.
import { groupBy } from "../../../../lib/core/memo.ts";
import { replace } from "../../../../lib/core/source.ts";
import { attributeOf, blocksOf, stringValue } from "../../../../lib/hcl/syntax/query.ts";
import { parameterType } from "../../../../lib/terraform/functions.ts";
import { type Reference, referencesTo } from "../../../../lib/terraform/references.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { type Context, rejected } from "../../find/rule.ts";
import { membersOf, type Shape, Shapes } from "../../prove/shapes.ts";

const TYPE = /^(?:(?:list|map|set)\()*(?:string|number|bool|any)\)*$/;

export function* quotedType({ file }: FileIndex) {
  for (const { labels, body } of blocksOf(file.body, "variable")) {
    const [name] = labels;
    const node = attributeOf(body, "type")?.value;
    const quoted = stringValue(node);
    if (!node || !name || quoted === undefined) continue;
    yield rejected(node, (fix, context) => {
      const isListOrMap = quoted === "list" || quoted === "map";
      if (!isListOrMap && !(TYPE.test(quoted) && quoted.split("(").length === quoted.split(")").length)) {
        const help = "Write a type without quotes, such as `string` or `list(string)`.";
        return fix.refuse("no-modern-form", "No version of Terraform knows this type.", { help });
      }
      const text = isListOrMap ? collectionType(quoted, `var.${name.value}`, context) : quoted;
      fix.rewrite("quoted-type", `The type "${quoted}" is now written \`${text}\`.`, replace(file, node, text));
    });
  }
}

function collectionType(kind: "list" | "map", address: string, context: Context): string {
  const { modules } = context;
  const values = modules.flatMap((module) => {
    const variable = module.definitions.get(address);
    return variable ? new Shapes(context, module).valuesOf(variable) : [];
  });
  // `list(any)` wants one type for all elements, and 0.11 did not.
  if (!values.every(({ members }) => canShareType(members))) return "any";
  const members = membersOf(values);
  // To 0.11 a number was a string, and to 0.12 it is not.
  const isString = (member: Shape) => member.kind === "string" || (member.kind === "scalar" && context.era === "0.11");
  const holdsStrings =
    members.length > 0 &&
    members.every(isString) &&
    !modules.some((module) => referencesTo(module, address).some(looksInsideElement));
  return `${kind}(${holdsStrings ? "string" : "any"})`;
}

function canShareType(shapes: readonly Shape[]): boolean {
  const known = shapes.filter(({ kind }) => kind !== "unknown");
  const [first] = known;
  if (!first || known.length === 1) return true;
  if (first.kind === "string" || first.kind === "scalar") {
    return known.every(({ kind }) => kind === "string" || kind === "scalar");
  }
  if (known.some(({ kind }) => kind !== first.kind)) return false;
  const keysOf = ({ keys }: Shape) => keys?.map(String).toSorted().join();
  if (first.keys === undefined || known.some((shape) => keysOf(shape) !== keysOf(first))) {
    return canShareType(membersOf(known));
  }
  // Objects with the same keys stay objects, in which each key has a type of its own.
  const fields = known.flatMap(({ members, keys }) => members.map((member, index) => ({ member, key: keys?.[index] })));
  return [...groupBy(fields, ({ key }) => key).values()].every((same) =>
    canShareType(same.map(({ member }) => member)),
  );
}

/** `var.x[0].name`, `lookup(var.x[0], …)` and the like. */
function looksInsideElement({ rest, node, visit }: Reference): boolean {
  const parent = visit.parent?.node;
  const isOpened = parent?.kind === "call" && parameterType(parent, node) === "collection";
  return rest.length > 1 || (rest.length === 1 && isOpened);
}
