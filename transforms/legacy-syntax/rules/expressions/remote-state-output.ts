// `data.terraform_remote_state.net.vpc_id`, which needs `.outputs` since 0.12.
import { insert } from "../../../../lib/core/source.ts";
import { argumentOf } from "../../../../lib/terraform/module.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { suspected } from "../../find/rule.ts";
import { oldReferencesIn } from "../../find/values.ts";

const OWN_ATTRIBUTES = new Set(["outputs", "backend", "config", "defaults", "workspace", "count"]);

export function* remoteStateOutput(index: FileIndex) {
  const { file } = index;
  for (const { address, rest } of oldReferencesIn(index)) {
    const step = rest.find((candidate) => candidate.kind === "attribute");
    if (!address.startsWith("data.terraform_remote_state.") || !step || OWN_ATTRIBUTES.has(step.name)) continue;
    const message = "The outputs of a remote state are now under `.outputs`.";
    yield suspected(step, (fix, { modules }) => {
      // With `for_each`, the name would be an instance's key.
      fix.isRejected = !modules.some((module) => argumentOf(module.definitions.get(address), "for_each"));
      if (fix.isRejected) fix.rewrite("missing-step", message, insert(file, step.start + 1, "outputs."));
    });
  }
}
