// terraform-plugin-framework has no computed blocks: one that only the provider fills fails to apply, or is empty in
// the plan. Such a block becomes a computed attribute of the same type.
//
//   Blocks: map[string]schema.Block{              Attributes: map[string]schema.Attribute{
//     "endpoints": schema.ListNestedBlock{          "endpoints": schema.ListNestedAttribute{
//                                                     Computed: true,
//
// A block counts if every attribute in it is computed and none is optional or required. An empty block is a switch
// that users write, a prior schema describes old state, and in SDKv2 the same thing is an attribute already: none of
// those is reported. reasons.ts has the cases in which a block that counts is left alone.
import { isTestFile } from "../../lib/go/syntax/text.ts";
import type { Finding, Transform, Workspace } from "../../lib/core/transform.ts";
import { candidateOffsets } from "./find/candidates.ts";
import { options } from "./options.ts";
import { reasons, type Code } from "./reasons.ts";

export const computedBlock: Transform<Code> = {
  id: "computed-block",
  summary: "Turns computed-only blocks in Go provider schemas into computed attributes",
  reasons,
  options,
  async run(workspace, ignored = []) {
    const paths = workspace.files.filter((path) => path.endsWith(".go") && !isTestFile(path));
    if (!paths.some((path) => workspace.isTarget(path))) return [];
    const candidates = paths.filter((path) => {
      const file = workspace.read(path);
      return file && candidateOffsets(file).length > 0;
    });
    const unreadable = paths.flatMap((path) => unreadableFinding(workspace, path));
    if (candidates.length === 0) return unreadable;
    // Most runs have no Go to read, and need not load its parser.
    const { modulesWith } = await import("./find/modules.ts");
    const { findingsIn } = await import("./fix/findings.ts");
    const modules = await modulesWith(workspace, new Set(candidates));
    return [...unreadable, ...modules.flatMap((module) => findingsIn(module, ignored))];
  },
};

function unreadableFinding(workspace: Workspace, file: string): Finding<Code>[] {
  const message = workspace.whyUnreadable(file);
  return message ? [{ code: "unreadable-file", at: { file, start: 0, end: 0 }, message }] : [];
}
