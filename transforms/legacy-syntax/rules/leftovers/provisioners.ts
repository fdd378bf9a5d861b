// What later versions ask of provisioners, and only the author can give.
import { locate } from "../../../../lib/core/source.ts";
import type { Block } from "../../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../../lib/hcl/syntax/document.ts";
import { attributeOf, blocksOf, leadingNames, stringValue } from "../../../../lib/hcl/syntax/query.ts";
import { addressOf } from "../../../../lib/terraform/module.ts";
import { referencesInBlock } from "../../../../lib/terraform/references.ts";
import { isOverrideFile } from "../../../../lib/terraform/file-kinds.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { nameSpan } from "../../find/items.ts";
import { mayBeOld, suspected } from "../../find/rule.ts";

const KNOWN_AT_DESTROY = /^(?:self\.|path\.|terraform\.|count\.index$|each\.key$)/;

export function* provisioners({ file }: FileIndex) {
  for (const resource of isOverrideFile(file.path) ? [] : blocksOf(file.body, "resource")) {
    const all = blocksOf(resource.body, "provisioner");
    if (all.length === 0) continue;
    yield* missingHosts(resource, all);
    yield* destroyReferences(file, resource, all);
  }
}

function* missingHosts(resource: Block, all: readonly Block[]) {
  const lacking = new Set<Block>();
  for (const provisioner of all) {
    const connections = [provisioner, resource].flatMap(({ body }) => blocksOf(body, "connection"));
    const needsOne = /^(?:remote-exec|file)$/.test(provisioner.labels[0]?.value ?? "");
    if (connections.some(({ body }) => attributeOf(body, "host"))) continue;
    if (connections[0] || needsOne) lacking.add(connections[0] ?? provisioner);
  }
  for (const block of lacking) {
    yield suspected(nameSpan(block), (fix, { modules, era }) => {
      const isOverridden = modules.some(
        (module) => module.definitions.get(addressOf(resource) ?? "")?.parts.length !== 1,
      );
      if (isOverridden || (block.type === "provisioner" && !mayBeOld(era))) return;
      fix.isRejected = block.type === "connection";
      fix.refuse("missing-host", "0.11 had the provider fill in the connection's `host`, and later versions do not.");
    });
  }
}

function* destroyReferences(file: Document, resource: Block, all: readonly Block[]) {
  for (const provisioner of all) {
    const when = attributeOf(provisioner.body, "when")?.value;
    if (!when || (stringValue(when) ?? leadingNames(when)[0]) !== "destroy") continue;
    const refused = referencesInBlock(file, resource).filter(
      ({ address, blocks }) =>
        (blocks[1] === provisioner || blocks[1]?.type === "connection") && !KNOWN_AT_DESTROY.test(address),
    );
    const [first] = refused;
    if (!first) continue;
    const related = refused.map(({ span }) => ({ at: locate(file, span), message: "It is read here." }));
    const message = `Since 0.13 a destroy provisioner and its connection cannot read \`${first.address}\`.`;
    yield suspected(nameSpan(provisioner), (fix) => fix.refuse("destroy-time-reference", message, { related }));
  }
}
