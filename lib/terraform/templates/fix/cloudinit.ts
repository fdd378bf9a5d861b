// `template_cloudinit_config` becomes `cloudinit_config`, which renders the same bytes under the same id.
import { type Edit, insert, locate, replace } from "../../../core/source.ts";
import type { Explanation } from "../../../core/transform.ts";
import { denseText } from "../../../hcl/edit/comments.ts";
import { removeItems } from "../../../hcl/edit/removal.ts";
import type { Attribute, Block, BodyItem, Expression } from "../../../hcl/syntax/ast.ts";
import type { Document } from "../../../hcl/syntax/document.ts";
import {
  attributeOf,
  attributesOf,
  blocksOf,
  keyOf,
  soleInterpolation,
  stringValue,
  unwrap,
} from "../../../hcl/syntax/query.ts";
import { visitsIn, walkAttributes } from "../../../hcl/syntax/walk.ts";
import { possibleStrings, UNKNOWN } from "../../flow/possible-strings.ts";
import { type FlowValue, valueOf } from "../../flow/value.ts";
import type { Module, PlacedBlock } from "../../module.ts";
import type { Project } from "../../project.ts";
import { readsOf } from "../../refactor/attribute-reads.ts";
import { refuseIfBlocked } from "../../refactor/blockers.ts";
import { liveReferences } from "../../refactor/live-references.ts";
import { freeLabel, rename } from "../../refactor/rename.ts";
import { requireProvider } from "../../refactor/require-provider.ts";
import { editEachModule, type Member } from "../../refactor/shared-files.ts";
import type { TerraformFix } from "../../refactor/terraform-fix.ts";
import type { Code } from "../reasons.ts";

const TYPE = "cloudinit_config";
const SAME_IN_BOTH = new Set(["rendered", "id", "gzip", "base64_encode"]);

/** 2.3.0 and 2.3.1 mishandle unknown parts and empty content. */
const CLOUDINIT = { source: "hashicorp/cloudinit", oldest: "2.3.2", code: "cloudinit-version" } as const;

export function convertCloudinit(fix: TerraformFix<Code>, group: readonly Member[]): Explanation<Code> {
  const { project } = fix;
  const name = freeLabel(project, group, `data.${TYPE}`);
  const convert = (member: Member) => {
    const { module, definition } = member;
    refuseIfBlocked(fix, member);
    const revealing = liveReferences(project, module, definition.address).find(
      (reference) => !readsOf(module, reference)?.every((read) => SAME_IN_BOTH.has(read.name)),
    );
    if (revealing) {
      const message =
        "The block's parts or the whole object are read, and cloudinit_config fills those in differently.";
      const related = [{ at: locate(revealing.file, revealing.node), message: "It is read here." }];
      fix.refuse("cloudinit-object", message, { related });
    }
    const edits = definition.parts.flatMap((part) => argumentEdits(project, module, part));
    rename(fix, member, [`data.${TYPE}`, name], edits);
  };
  editEachModule(fix, group, convert, (module) => requireProvider(fix, module, CLOUDINIT));
  return { code: "to-cloudinit", message: `\`${group[0]?.definition.address}\` becomes \`data.${TYPE}.${name}\`.` };
}

function argumentEdits(project: Project, module: Module, { file, block }: PlacedBlock): Edit[] {
  const provider = attributeOf(block.body, "provider");
  // A data source takes conditions, and none of a resource's settings.
  const settings = block.type === "resource" ? lifecycleSettings(block) : [];
  const each = attributeOf(block.body, "for_each")?.value;
  const dropped = [...(provider ? [provider] : []), ...settings];
  const edits = dropped.length > 0 ? removeItems(file, dropped) : [];
  walkAttributes(block.body, (attribute) => {
    for (const node of contentTypesIn(file, attribute))
      edits.push(...contentTypeEdits(project, valueOf(module, node, each), file));
  });
  return edits;
}

function lifecycleSettings({ body }: Block): BodyItem[] {
  return blocksOf(body, "lifecycle").flatMap((lifecycle): BodyItem[] => {
    const settings = attributesOf(lifecycle.body).filter(({ name }) => name !== "enabled");
    return settings.length === lifecycle.body.items.length ? [lifecycle] : settings;
  });
}

/** In JSON a `part` is an object like any other. */
function contentTypesIn({ syntax }: Document, { name, value }: Attribute): Expression[] {
  if (name === "content_type") return [value];
  if (syntax === "native" || name !== "part") return [];
  return visitsIn(value).flatMap(({ node }) =>
    node.kind === "object" ? node.items.filter((item) => keyOf(item) === "content_type").map((item) => item.value) : [],
  );
}

/** An empty content type meant text/plain, and is now an error. Null means text/plain in both. */
function contentTypeEdits(project: Project, value: FlowValue, file: Document): Edit[] {
  const { node } = value;
  if (stringValue(node) === "") return [replace(file, node, '"text/plain"')];
  const isNeverEmpty = possibleStrings(project, value).every((text) => text.replaceAll(UNKNOWN, "") !== "");
  const isCoalesced = denseText(file, unwrap(node)).startsWith("coalesce(");
  const inner = soleInterpolation(node) ?? node;
  // A heredoc ends in a line break, and the text of a JSON string is no expression to wrap.
  const isText = inner.kind === "template" && inner.form !== "quoted";
  const isCollection = inner.kind === "tuple" || inner.kind === "object";
  if (isNeverEmpty || isCoalesced || isText || isCollection) return [];
  const fallback = file.syntax === "json" ? '\\"text/plain\\"' : '"text/plain"';
  return [insert(file, inner.start, "coalesce("), insert(file, inner.end, `, ${fallback})`)];
}
