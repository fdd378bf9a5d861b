// Protocol 5: a block becomes a list, set or object attribute, and its children become a type.
//
//   schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: {"id": schema.StringAttribute{...}}}}
//   schema.ListAttribute{Computed: true, ElementType: types.ObjectType{AttrTypes: {"id": types.StringType}}}
import { elementNamed } from "../../../../lib/go/syntax/query.ts";
import { fieldOf } from "../../../../lib/go/follow.ts";
import { textOf } from "../../../../lib/core/source.ts";
import { commentsIn, withLeadingComments } from "../../../../lib/go/edit/layout.ts";
import { flagOf, nameOf, subtree, withNestedAttributes, type Block, type Attribute } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { blockKind, valueName } from "../../find/framework.ts";
import { helperCall, modelObjectType } from "./aws-style.ts";
import { markComputed, type Target } from "./mark-computed.ts";
import { retype } from "./other-uses.ts";
import { TypeWriter } from "./type-writer.ts";

export function toTypedAttribute(fix: BlockFix, block: Block, target: Target): void {
  const { editor } = fix;
  const { term, kind } = block;
  retype(fix, term, term.hops, (name) => blockKind(name) && `${valueName(fix.kindOf(block))}Attribute`);
  markComputed(fix, block, target);
  if (!fix.isFirst("type", term.node)) return;
  const call = helperCall(fix, block, target);
  if (call) return editor.replace(term.node, call);

  const fields = (kind === "Single" ? ["Attributes", "Blocks"] : ["NestedObject"]).flatMap(
    (name) => elementNamed(term.node, name)?.node ?? [],
  );
  const [first, ...others] = fields;
  if (!first) return;
  const writer = new TypeWriter(fix, term.node, block.schema.mode);
  const type =
    kind === "Single" ? writer.attributeTypes(block) : (modelObjectType(fix, block) ?? writer.objectType(block));
  const spans = [first, ...others.map(withLeadingComments)];
  const comments = spans
    .flatMap((span) => writer.unusedComments(commentsIn(first, span)))
    .map((comment) => `${textOf(first.file, comment)}\n`);
  editor.replace(first, `${comments.join("")}${kind === "Single" ? "AttributeTypes" : "ElementType"}: ${type}`);
  for (const other of others) editor.remove(other);
}

/** Checks what an object type cannot say of the children. Tells whether the whole has to be sensitive. */
export function checkTypedChildren(fix: BlockFix, site: Block): boolean {
  const { module } = fix;
  const blocks = subtree(site);
  const attributes = blocks
    .flatMap(({ body }) => body.attributes)
    .flatMap((attribute) => withNestedAttributes(module, attribute));
  const label = ({ entry }: Attribute) => `"${entry.key ?? entry.keyNode.text}" in "${nameOf(site)}"`;
  const dynamic = attributes.find(({ type }) => type === "Dynamic");
  if (dynamic) fix.refuseAt("dynamic-child", `${label(dynamic)} is a dynamic attribute.`, dynamic.entry.node);

  const children = [...attributes, ...blocks.slice(1)];
  const has = (field: string) => children.some(({ term }) => fieldOf(module, term, field).state !== "zero");
  if (has("Description") || has("MarkdownDescription")) {
    fix.note(
      "An object type has no descriptions: those of the children stay in the source but leave the generated docs.",
    );
  }
  if (has("DeprecationMessage"))
    fix.note("An object type has no deprecation messages: using a deprecated child no longer warns.");

  const secret = attributes.find((attribute) => flagOf(module, attribute, "Sensitive") !== false);
  if (!secret) return false;
  if (site.schema.mode === "datasource")
    fix.refuseAt("sensitive-child", `${label(secret)} is sensitive.`, secret.entry.node);
  fix.note(
    `The whole attribute is now sensitive, since ${label(secret)} was. Outputs that use any of it need sensitive = true, and old state plans one update in place.`,
  );
  return true;
}
