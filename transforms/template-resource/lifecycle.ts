// What only a managed resource can have, or be used for.
import { locate } from "../../lib/core/source.ts";
import { appendToBlock } from "../../lib/hcl/edit/layout.ts";
import type { Attribute } from "../../lib/hcl/syntax/ast.ts";
import { attributesOf, blocksOf, stringValue } from "../../lib/hcl/syntax/query.ts";
import { nameOfItem } from "../../lib/terraform/language.ts";
import type { Definition, Module } from "../../lib/terraform/module.ts";
import { liveReferences } from "../../lib/terraform/refactor/live-references.ts";
import type { Member } from "../../lib/terraform/refactor/shared-files.ts";
import type { TerraformFix } from "../../lib/terraform/refactor/terraform-fix.ts";
import { ownerOf, referencesFrom, referencesTo } from "../../lib/terraform/references.ts";
import type { Code } from "./reasons.ts";

const CREATE_FIRST = "create_before_destroy";

export function refuseIfMoreThanText(fix: TerraformFix<Code>, { module, definition }: Member): void {
  const { address, parts } = definition;
  for (const { file, block } of parts) {
    const provisioner = block.body.items.find((item) => ["provisioner", "connection"].includes(nameOfItem(item)));
    if (provisioner) {
      const related = [{ at: locate(file, provisioner), message: "It is here." }];
      fix.refuse("has-provisioner", `${address} has a ${nameOfItem(provisioner)} block.`, { related });
    }
  }
  for (const { file, setting } of settingsOf(definition)) {
    // `enabled` is refused as it is on a data source.
    if ([CREATE_FIRST, "enabled"].includes(setting.name) || isOff(setting)) continue;
    const related = [{ at: locate(file, setting), message: "It is here." }];
    fix.refuse("lifecycle-setting", `${address} sets ${setting.name}, which the rewrite would lose.`, { related });
  }
  for (const reference of liveReferences(fix.project, module, address)) {
    if (reference.attribute.name !== "replace_triggered_by") continue;
    const related = [{ at: locate(reference.file, reference.node), message: "It is named here." }];
    fix.refuse("triggers-replacement", `${ownerOf(reference)} is replaced whenever ${address} is.`, { related });
  }
}

/**
 * Terraform passes `create_before_destroy` on to all that a resource depends on, and no plan shows that it was lost.
 * A consumer that has it still does so through the local. Otherwise the nearest resources get it themselves.
 */
export function keepCreationOrder(fix: TerraformFix<Code>, { module, definition }: Member): void {
  const { address } = definition;
  if (!createsFirst(definition)) return;
  if (nearest(module, address, (one) => referencesTo(module, one).map(ownerOf)).some(createsFirst)) return;
  for (const upstream of nearest(module, address, (one) => referencesFrom(module, one).map((to) => to.address))) {
    if (createsFirst(upstream)) continue;
    const [{ file, block }, override] = upstream.parts;
    const isSet = settingsOf(upstream).some(({ setting }) => setting.name === CREATE_FIRST);
    if (block.type === "module" || file.syntax === "json" || override || isSet) {
      const message = `${address} passes ${CREATE_FIRST} on to ${upstream.address}, where it cannot be written.`;
      return fix.refuse("lifecycle-setting", message);
    }
    const [lifecycle] = blocksOf(block.body, "lifecycle");
    const line = `${CREATE_FIRST} = true`;
    fix.edit(appendToBlock(file, lifecycle ?? block, lifecycle ? [line] : ["", "lifecycle {", `  ${line}`, "}"]));
    fix.note(`${upstream.address} now sets ${CREATE_FIRST} itself.`);
  }
}

/** The resources and module calls that `next` leads to through nothing but locals, data sources and templates. */
function nearest(module: Module, address: string, next: (address: string) => string[]): Definition[] {
  const passed = new Set([address]);
  const found = new Set<Definition>();
  for (const owner of passed) {
    for (const other of next(owner)) {
      const definition = module.definitions.get(other);
      if (/^(?:local\.|data\.|template_(?:file|cloudinit_config)\.)/.test(other)) passed.add(other);
      else if (definition && ["resource", "module"].includes(definition.parts[0].block.type)) found.add(definition);
    }
  }
  return [...found];
}

function settingsOf({ parts }: Definition) {
  return parts.flatMap(({ file, block }) =>
    blocksOf(block.body, "lifecycle").flatMap(({ body }) => attributesOf(body).map((setting) => ({ file, setting }))),
  );
}

function createsFirst(definition: Definition): boolean {
  const last = settingsOf(definition).findLast(({ setting }) => setting.name === CREATE_FIRST);
  return last !== undefined && !isOff(last.setting);
}

function isOff({ value }: Attribute): boolean {
  if (value.kind === "tuple") return value.items.length === 0;
  return value.kind === "literal" ? value.value === false : stringValue(value) === "false";
}
