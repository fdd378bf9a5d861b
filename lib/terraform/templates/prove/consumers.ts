// `rendered` was always a string. Where all that reads it converts it anyway, a number or a bool does as well.
import { entry } from "../../../core/memo.ts";
import { soleInterpolation } from "../../../hcl/syntax/query.ts";
import type { Visit } from "../../../hcl/syntax/walk.ts";
import { isOfCloud } from "../../flow/identifiers.ts";
import type { Module } from "../../module.ts";
import { isDependency, liveReferences } from "../../refactor/live-references.ts";
import { ownerOf, type Reference } from "../../references.ts";
import { modulesSharing, type Site } from "../find/site.ts";
import { useOf } from "../parse/usage.ts";

/** Arguments that take a string wherever a cloud's provider has them. */
const CLOUD_ARGUMENT =
  /^(?:user_data|custom_data|metadata_startup_script|container_definitions|(?:assume_role_)?policy)$/;

/** By type, nested blocks and name. */
const OTHER_ARGUMENT =
  /^(?:data\.)?(?:(?:template_)?cloudinit_config\.part\.content|local_(?:sensitive_)?file\.content)$|\.provisioner\.(?:content|command)$/;

const onlyConverted = new WeakMap<readonly Module[], boolean>();

/** Whether nothing can tell the type of the block's result. */
export function isOnlyConverted(site: Site): boolean {
  const modules = modulesSharing(site);
  return entry(onlyConverted, modules, () => modules.every((module) => isOnlyConvertedIn({ ...site, module })));
}

function isOnlyConvertedIn({ project, module, address }: Site): boolean {
  const pending = new Set([address]);
  for (const current of pending) {
    for (const reference of liveReferences(project, module, current)) {
      if (isDependency(reference)) continue;
      const last = reference.rest.at(-1);
      if (current === address && (last?.kind !== "attribute" || last.name !== "rendered")) return false;
      const top = carrierOf(reference.visit);
      if (top.parent ? isConvertedAt(top) : isStringArgument(reference)) continue;
      if (top.parent || reference.blocks[0]?.type !== "locals") return false;
      pending.add(ownerOf(reference));
    }
  }
  return true;
}

/** The outermost expression that is the value, or one element of it, unchanged. */
function carrierOf(visit: Visit): Visit {
  const { node, parent } = visit;
  const outer = parent?.node;
  const carries =
    outer?.kind === "parentheses" ||
    (outer?.kind === "template" && soleInterpolation(outer) !== undefined) ||
    (outer?.kind === "call" && outer.name === "element" && outer.args[0] === node);
  return parent && carries ? carrierOf(parent) : visit;
}

function isConvertedAt(visit: Visit): boolean {
  const outer = visit.parent?.node;
  return (outer?.kind === "call" && outer.name === "join") || useOf(visit) === "text";
}

function isStringArgument(reference: Reference): boolean {
  const { attribute, blocks } = reference;
  const [top, ...nested] = blocks;
  if (top?.type !== "resource" && top?.type !== "data") return false;
  const address = ownerOf(reference);
  const path = [address.slice(0, address.lastIndexOf(".")), ...nested.map(({ type }) => type), attribute.name];
  return (isOfCloud({ address }) && CLOUD_ARGUMENT.test(attribute.name)) || OTHER_ARGUMENT.test(path.join("."));
}
