// What keeps a counted block from `for_each`, whatever its keys.
import type { Explanation } from "../../../lib/core/transform.ts";
import { denseText } from "../../../lib/hcl/edit/comments.ts";
import type { Step } from "../../../lib/hcl/syntax/ast.ts";
import { attributeOf, leadingNames, stepName, stringValue } from "../../../lib/hcl/syntax/query.ts";
import { isName } from "../../../lib/hcl/syntax/scanner.ts";
import { isOverrideFile } from "../../../lib/terraform/file-kinds.ts";
import { nameOfItem, unknownItemsOf } from "../../../lib/terraform/language.ts";
import { argumentOf, brokenFilesWith, type Module, nameOf } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { isDependency, liveReferences } from "../../../lib/terraform/refactor/live-references.ts";
import { ownerOf, type Reference, referencesFrom, referentsIn } from "../../../lib/terraform/references.ts";
import { isCountIndex } from "../../../lib/terraform/shapes.ts";
import { obstacleIn } from "../../../lib/terraform/symbolic/understood.ts";
import { testsOf } from "../../../lib/terraform/tests.ts";
import type { CountedBlock } from "../find/counted-blocks.ts";
import { type Family, type Group, indicesIn } from "../find/families.ts";

/** Whether the reference is an address, whose only index can be a constant or the block's own. */
export function isStatic({ attribute: { name }, blocks }: Reference): boolean {
  const place = `${blocks.at(-1)?.type} ${name}`;
  return /^(?:lifecycle replace_triggered_by|action_trigger actions|run expect_failures|override_\w+ target)$/.test(
    place,
  );
}

export function referencesToBlock(project: Project, module: Module, { address }: CountedBlock): Reference[] {
  if (!address.startsWith("action.")) return liveReferences(project, module, address);
  return liveReferences(project, module, address.slice(0, address.lastIndexOf("."))).flatMap((reference) => {
    const [name, ...rest] = reference.rest;
    const isOurs = name && `${reference.address}.${stepName(name)}` === address;
    return isOurs ? [{ ...reference, address, rest, span: { ...reference.span, end: name.end } }] : [];
  });
}

/** The names that `for` expressions and `dynamic` blocks bind round a reference. */
export function namesBoundAt({ visit, blocks }: Reference): string[] {
  const names = blocks
    .filter(({ type }) => type === "dynamic")
    .flatMap(({ labels, body }) => {
      const iterator = attributeOf(body, "iterator")?.value;
      return iterator ? leadingNames(iterator) : labels.map(({ value }) => value);
    });
  for (let { scope } = visit; scope; scope = scope.outer) names.push(...scope.binder.symbols.map(({ name }) => name));
  return names;
}

/** A file that cannot be read, and may refer to a block, move it or override what its keys come from. */
export function whyUnread(project: Project, { module, blocks }: Family): Explanation<never> | undefined {
  const [finding] = project.withCallers(module).flatMap((one) => {
    const tests = { ...one, broken: testsOf(project, one).broken };
    const naming = blocks.flatMap(({ definition }) =>
      [one, tests].flatMap((files) => brokenFilesWith(files, nameOf(definition))),
    );
    return [...naming, ...one.broken.filter((file) => isOverrideFile(file.finding.at.file))].map(
      (file) => file.finding,
    );
  });
  if (!finding) return undefined;
  const message = `${project.workspace.display(finding.at.file)}, which cannot be read, may depend on the indices or change the keys.`;
  return { code: finding.code, message, related: [{ at: finding.at, message: finding.message }] };
}

export function whyCountStays(project: Project, family: Family, group: Group, block: CountedBlock): string | undefined {
  const { module } = family;
  const { definition, address, file } = block;
  const [{ block: written }] = definition.parts;
  if (!written.labels.every(({ value }) => isName(value))) return `A label of ${address} is no valid name.`;
  if (argumentOf(definition, "for_each")) return `${address} has a for_each already.`;
  if (definition.parts.length > 1)
    return `${address} is ${definition.parts.some(({ isOverride }) => isOverride) ? "overridden" : "declared twice"}.`;
  const [unknown] = unknownItemsOf(written);
  if (unknown) return `The meaning of ${nameOfItem(unknown)} in ${address} is not known.`;
  if (obstacleIn(definition, project.calleeOf(project.callAt(module, address))))
    return `${address} has an argument or a block that tfshift does not know.`;

  const incoming = referencesToBlock(project, module, block);
  const copied = [block.list, ...block.guards];
  if ([block, ...copied, ...incoming].some((one) => one.file.syntax === "json"))
    return `${address} is used in JSON syntax.`;
  if ([file, ...incoming.map((reference) => reference.file)].some((one) => project.modulesHolding(one).length > 1))
    return `${address} is used in a file that other modules share.`;
  const needed = copied.flatMap(({ node }) => referentsIn(node)).map((referent) => referent.address);
  const counted = family.blocks.find((other) => needed.includes(other.address));
  if (counted) return `The count of ${address} reads ${counted.address}, which would change with it.`;

  const indices = indicesIn(module, block);
  const count = argumentOf(definition, "count")?.attribute;
  if (indices.some(({ attribute }) => attribute === count)) return `The count of ${address} reads count.index.`;
  if (indices.some(runsOnDestroy)) return `A destroy provisioner of ${address} uses count.index.`;
  const names = new Set(["each", ...needed.map((one) => one.split(".")[0])]);
  const hidden = [...indices, ...incoming].flatMap(namesBoundAt).find((name) => names.has(name));
  if (hidden) return `A loop round a use of ${address} takes the name ${hidden} for itself.`;
  const bare = incoming.find(({ rest }) => rest[0]?.kind === "attribute");
  if (bare) return `${ownerOf(bare)} reads ${address} without an index.`;
  const isComputed = (step: Step) => step.kind === "index" && !isCountIndex(step) && referentsIn(step.key).length > 0;
  const computed = incoming.find((reference) => isDependency(reference) && reference.rest.some(isComputed));
  if (computed) return `depends_on in ${ownerOf(computed)} computes an index of ${address}, which Terraform rejects.`;
  return whyIndexIsNeeded(project, group, block, incoming);
}

function whyIndexIsNeeded(project: Project, group: Group, { address }: CountedBlock, incoming: readonly Reference[]) {
  const { module } = group;
  const addresses = new Set(group.blocks.map((block) => block.address));
  const isOurs = ({ address: target, rest }: Reference) =>
    addresses.has(target) || addresses.has(`${target}.${stepName(rest[0])}`);
  const isFollowed = (reference: Reference) => addresses.has(ownerOf(reference)) && isCountIndex(reference.rest[0]);
  const [indexed] = [
    ...incoming.filter((reference) => reference.rest[0]?.kind === "index" && !isFollowed(reference)),
    ...referencesFrom(module, address).filter((reference) => reference.rest.some(isCountIndex) && !isOurs(reference)),
  ].filter(isStatic);
  if (indexed)
    return `${indexed.attribute.name} in ${ownerOf(indexed)} picks an instance of ${indexed.address} by its index.`;

  const tests = project.withCallers(module).flatMap((caller) => testsOf(project, caller).blocks);
  const test = tests.find(({ file, block }) => denseText(file, block).includes(`.${address}[`));
  return test && `${project.workspace.display(test.file.path)} picks an instance of ${address} by its index.`;
}

/** A `connection` block of the resource also serves its destroy provisioners. */
function runsOnDestroy({ blocks: [resource, inner] }: Reference): boolean {
  const provisioners = inner?.type === "connection" ? (resource?.body.items ?? []) : inner ? [inner] : [];
  return provisioners.some((item) => {
    const when =
      item.kind === "block" && item.type === "provisioner" ? attributeOf(item.body, "when")?.value : undefined;
    return when !== undefined && (stringValue(when) ?? leadingNames(when)[0]) === "destroy";
  });
}
