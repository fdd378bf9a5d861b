// `template_cloudinit_config` becomes `cloudinit_config`, which renders the same bytes under the same id.
import type { Attribute, Expression } from "../../../lib/hcl/syntax/ast.ts";
import { denseText } from "../../../lib/hcl/edit/comments.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { attributeOf, keyOf, soleInterpolation, stringValue, unwrap } from "../../../lib/hcl/syntax/query.ts";
import { removeItems } from "../../../lib/hcl/edit/removal.ts";
import { visitsIn, walkAttributes } from "../../../lib/hcl/syntax/walk.ts";
import { type Edit, insert, locate, replace } from "../../../lib/core/source.ts";
import { type FlowValue, valueOf } from "../../../lib/terraform/flow/value.ts";
import { type Module, nameOf, type PlacedBlock } from "../../../lib/terraform/module.ts";
import { possibleStrings, UNKNOWN } from "../../../lib/terraform/flow/possible-strings.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { joinSettings } from "../../../lib/terraform/refactor/settings.ts";
import { BASELINE, requireVersion } from "../../../lib/terraform/versions.ts";
import type { Finding } from "../../../lib/core/transform.ts";
import { blockerOf } from "../blockers.ts";
import { requireCloudinit } from "../cloudinit-requirement.ts";
import { renameJsonBlock } from "../json.ts";
import { firstFree } from "../names.ts";
import { isDependency, liveReferences } from "../references.ts";
import { allOf, isRefusal, type Refusal } from "../refusal.ts";
import { type Member, sharingConflict } from "../sharing.ts";
import { readsOf } from "../uses.ts";
import { repetitionIn } from "../writer.ts";

export const TEMPLATE_CLOUDINIT = "data.template_cloudinit_config.";

const TYPE = "cloudinit_config";
const SAME_IN_BOTH = new Set(["rendered", "id", "gzip", "base64_encode"]);

export function planCloudinit(project: Project, group: readonly Member[]): Omit<Finding, "at"> {
  const [label = ""] = group.map(({ definition }) => nameOf(definition));
  const name = firstFree(label, (candidate) =>
    group.some(
      ({ module: { definitions } }) =>
        definitions.has(`data.${TYPE}.${candidate}`) ||
        (candidate !== label && definitions.has(TEMPLATE_CLOUDINIT + candidate)),
    ),
  );
  const plans = allOf(group.map((member) => planMember(project, member, name)));
  if (isRefusal(plans)) return plans;
  return (
    sharingConflict(project, plans) ?? {
      code: "to-cloudinit",
      message: `\`${TEMPLATE_CLOUDINIT}${label}\` becomes \`data.${TYPE}.${name}\`.`,
      notes: plans.flatMap(({ notes }) => notes),
      nextSteps: plans.flatMap(({ nextSteps }) => nextSteps),
      fix: { edits: plans.flatMap(({ edits, settings }) => [...edits, ...settings]) },
    }
  );
}

function planMember(project: Project, member: Member, name: string) {
  const { module, definition } = member;
  const references = liveReferences(project, module, definition.address);
  const repetition = repetitionIn(definition);
  const revealing = references.find(
    (reference) =>
      !isDependency(reference) && !readsOf(module, reference, repetition)?.every((read) => SAME_IN_BOTH.has(read.name)),
  );
  const refusal: Refusal | undefined =
    blockerOf(project, member) ??
    (revealing && {
      code: "cloudinit-object",
      message: "The block's parts or the whole object are read, and cloudinit_config fills those in differently.",
      related: [{ at: locate(revealing.file, revealing.node), message: "It is read here." }],
    });
  if (refusal) return refusal;
  const version = requireVersion(project, module, BASELINE, "The rewrite");
  if (!version.ok) return version.refusal;
  const requirement = requireCloudinit(project, module);
  if (isRefusal(requirement)) return requirement;

  const edits = [
    ...definition.parts.flatMap((part) => blockEdits(project, module, part, name)),
    ...references.map(({ file, span }) => replace(file, span, `data.${TYPE}.${name}`)),
  ];
  return {
    module,
    edits,
    settings: joinSettings([...version.edits, ...requirement.edits]),
    notes: version.notes,
    nextSteps: requirement.nextSteps,
  };
}

function blockEdits(project: Project, module: Module, { file, block }: PlacedBlock, name: string): Edit[] {
  const provider = attributeOf(block.body, "provider");
  const each = attributeOf(block.body, "for_each")?.value;
  const inner = provider ? removeItems(file, [provider]) : [];
  walkAttributes(block.body, (attribute) => {
    for (const node of contentTypesIn(file, attribute))
      inner.push(...contentTypeEdits(project, valueOf(module, node, each), file));
  });
  if (file.syntax === "json") return renameJsonBlock(file, block, [TYPE, name], inner);
  const labels = block.labels.flatMap((label, index) => {
    const value = index === 0 ? TYPE : name;
    return value === label.value ? [] : [replace(file, label, file.text[label.start] === '"' ? `"${value}"` : value)];
  });
  return [...labels, ...inner];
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
  if (isNeverEmpty || isCoalesced || isText) return [];
  const fallback = file.syntax === "json" ? '\\"text/plain\\"' : '"text/plain"';
  return [insert(file, inner.start, "coalesce("), insert(file, inner.end, `, ${fallback})`)];
}
