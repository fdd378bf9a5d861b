// Terraform defers a data source that waits for a module with pending changes, and forgetting an object is one.
import { memoizePair } from "../../lib/core/memo.ts";
import { locate } from "../../lib/core/source.ts";
import type { Module } from "../../lib/terraform/module.ts";
import type { ModuleCall, Project } from "../../lib/terraform/project.ts";
import { isDependency } from "../../lib/terraform/refactor/live-references.ts";
import type { Member } from "../../lib/terraform/refactor/shared-files.ts";
import type { TerraformFix } from "../../lib/terraform/refactor/terraform-fix.ts";
import { ownerOf, type Reference, referencesTo } from "../../lib/terraform/references.ts";
import type { Code } from "./reasons.ts";

/** A `template_cloudinit_config` resource is about to become one. */
const DATA_SOURCE = /^(?:data|template_cloudinit_config)\./;

export function doubtDeferredReads(fix: TerraformFix<Code>, { module, definition }: Member): void {
  const waiting = waitingFor(fix.project, module);
  if (!waiting) return;
  const owner = ownerOf(waiting);
  const reader = owner.startsWith("module.") ? `Any data source in ${owner}` : owner;
  fix.markUnsafe({
    code: "deferred-read",
    message: `${reader} waits for ${waiting.address}, so it is unknown in the plan that forgets ${definition.address}.`,
    related: [{ at: locate(waiting.file, waiting.node), message: "It waits here." }],
  });
  fix.nextStep("Use the `state rm` commands, not `apply`: a plan that forgets the templates defers a data source.");
}

/** The `depends_on` by which a data source waits for a call that leads to `module`. */
const waitingFor = memoizePair((project: Project, module: Module): Reference | undefined => {
  const calls = new Set(project.withCallers(module).flatMap((callee) => project.possibleCallsTo(callee)));
  for (const { caller, definition } of calls) {
    for (const reference of referencesTo(caller, definition.address).filter(isDependency)) {
      const owner = ownerOf(reference);
      const call = owner.startsWith("module.") ? project.callAt(caller, owner) : undefined;
      if (DATA_SOURCE.test(owner) || (call && mayRead(project, call))) return reference;
      if (call) calls.add(call);
    }
  }
  return undefined;
});

function mayRead(project: Project, call: ModuleCall): boolean {
  const isUnseen = (one: ModuleCall) => one.directory === undefined && one.fetched.length === 0;
  const hasDataSource = (module: Module) =>
    module.broken.length > 0 ||
    project.callsIn(module).some(isUnseen) ||
    module.blocksOfType("data").length > 0 ||
    module.blocksOfType("resource").some(({ block }) => DATA_SOURCE.test(`${block.labels[0]?.value}.`));
  return isUnseen(call) || project.possibleCalleesOf(call).some((one) => project.withCallees(one).some(hasDataSource));
}
