// Removes the null provider: a `null_resource` moves to the built-in `terraform_data`, and a `null_data_source`
// becomes a local.
//
//   resource "null_resource" "seed" {             resource "terraform_data" "seed" {
//     triggers = { shards = 3 }           →         triggers_replace = { shards = "3" }
//   }                                             }
//
//                                                 moved {
//                                                   from = null_resource.seed
//                                                   to   = terraform_data.seed
//                                                 }
//
// The move stores the triggers as an object of strings. Any other type would replace the resource and run its
// provisioners, so they are converted (strings.ts), and what read them as a map still gets one (reads.ts).
// A resource moves only if
// - no trigger is sensitive, since the move loses the mark and so plans an update;
// - the state holds the triggers as the code gives them, which an old provider did not always do;
// - nothing reads the whole object, which has other attributes, or takes its id for a number.
import { locate } from "../../lib/core/source.ts";
import type { Transform, Workspace } from "../../lib/core/transform.ts";
import { callerOptions } from "../../lib/terraform/callers/options.ts";
import { plural } from "../../lib/core/wording.ts";
import { blocksOf } from "../../lib/hcl/syntax/query.ts";
import { isConfigFile, isOverrideFile } from "../../lib/terraform/file-kinds.ts";
import { loadFile } from "../../lib/terraform/module.ts";
import { projectOf } from "../../lib/terraform/project.ts";
import { NULL_PROVIDER } from "../../lib/terraform/provider-uses.ts";
import { convertEachBlock } from "../../lib/terraform/refactor/provider-blocks.ts";
import { retireDeclarations, retireInTests } from "../../lib/terraform/refactor/retire-provider.ts";
import { loadSchemas } from "../../lib/terraform/schemas/kinds.ts";
import { convertDataSource } from "./data-source.ts";
import { type Code, reasons } from "./reasons.ts";
import { convertResource } from "./resource.ts";
import { Strings } from "./strings.ts";

const CONVERTERS = new Map([
  ["resource null_resource", convertResource],
  ["data null_data_source", convertDataSource],
]);

export const nullResource: Transform<Code> = {
  id: "null-resource",
  summary: "Moves null_resource to terraform_data, makes null_data_source a local, and removes the provider (opt-in)",
  reasons,
  options: callerOptions,
  isOptIn: true,
  keepsComments: true,
  hint: {
    sites,
    describe: (count) =>
      `${plural(count, "block")} of the null provider could become terraform_data or a local, which changes the state: see \`--also null-resource\`.`,
  },
  async run(workspace) {
    const project = projectOf(workspace);
    const strings = new Strings(project, await loadSchemas([]));
    const findings = convertEachBlock<Code>(project, NULL_PROVIDER, ({ block, isInCheck }) => {
      const convert = CONVERTERS.get(`${block.type} ${block.labels[0]?.value}`);
      return (fix, group) => {
        if (isInCheck)
          return fix.refuse("in-check-block", "The data source is in a check block, where errors are only warnings.");
        if (convert && group.length > 0) return convert(fix, group, strings);
        return fix.refuse("unknown-argument", "The null provider has no such block, or its labels are wrong.");
      };
    });
    // The lock file keeps its entry, since the first plan still needs the provider.
    return [...findings, ...retireDeclarations(project, NULL_PROVIDER), ...retireInTests(project, NULL_PROVIDER)];
  },
};

/** Parses only the files that name one of the types, and not their modules. */
function sites(workspace: Workspace) {
  const files = workspace.files
    .filter((path) => isConfigFile(path) && /null_(?:resource|data_source)/.test(workspace.read(path)?.text ?? ""))
    .flatMap((path) => (isOverrideFile(path) ? [] : (loadFile(workspace, path) ?? [])));
  return [...new Set(files.filter((file) => "body" in file))].flatMap((file) =>
    blocksOf(file.body)
      .filter(({ type, labels }) => CONVERTERS.has(`${type} ${labels[0]?.value}`))
      .map((block) => locate(file, block)),
  );
}
