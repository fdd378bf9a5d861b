// The provider's blocks that this transform leaves as they are.
import { locate } from "../../lib/core/source.ts";
import type { Finding } from "../../lib/core/transform.ts";
import { addressOf } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { TEMPLATE_PROVIDER } from "../../lib/terraform/provider-uses.ts";
import { TEMPLATE_DIR_RECIPE } from "../../lib/terraform/templates/reasons.ts";
import type { Code } from "./reasons.ts";

export function otherBlocks(project: Project): Finding<Code>[] {
  const blocks = TEMPLATE_PROVIDER.modulesIn(project).flatMap((module) => TEMPLATE_PROVIDER.blocksIn(module));
  return blocks.flatMap(({ file, block, isInCheck }): Finding<Code> | [] => {
    const at = locate(file, block);
    const address = addressOf(block) ?? block.type;
    if (isInCheck) {
      const message = `${address} is scoped to a check block, where its errors are only warnings.`;
      return { code: "in-check-block", at, message };
    }
    if (block.type !== "resource") return [];
    const isDirectory = address.startsWith("template_dir.");
    return {
      code: "managed-resource",
      at,
      message: `${address} is a managed resource: removing it plans a destroy${isDirectory ? ", which deletes its directory" : ""}.`,
      help: isDirectory ? TEMPLATE_DIR_RECIPE : undefined,
      leftTo: "template-resource",
    };
  });
}
