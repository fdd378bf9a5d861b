// `data.terraform_remote_state.net.vpc_id`, which needs `.outputs` since 0.12.
import { insert } from "../../../../lib/core/source.ts";
import { argumentOf } from "../../../../lib/terraform/module.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { suspected } from "../../find/rule.ts";
import { isOldReference } from "../../find/values.ts";

const OWN_ATTRIBUTES = new Set(["outputs", "backend", "config", "defaults", "workspace", "count"]);

export function* remoteStateOutput({ file, references }: FileIndex) {
  for (const reference of references) {
    const { address, rest } = reference.referent;
    if (!address.startsWith("data.terraform_remote_state.")) continue;
    const step = rest.find((candidate) => candidate.kind === "attribute");
    if (!step || OWN_ATTRIBUTES.has(step.name) || !isOldReference(reference)) continue;
    const message = "The outputs of a remote state are now under `.outputs`.";
    yield suspected(step, (fix, { modules }) => {
      // With `for_each`, the name would be an instance's key.
      fix.isRejected = !modules.some((module) => argumentOf(module.definitions.get(address), "for_each"));
      if (fix.isRejected) fix.rewrite("missing-step", message, insert(file, step.start + 1, "outputs."));
    });
  }
}
