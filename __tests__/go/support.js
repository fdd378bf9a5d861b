import { GoModule } from "../../lib/go/module.ts";
import { loadGoParser } from "../../lib/go/syntax/parser.ts";
import { planPaths } from "../../lib/commands/migration.ts";
import { computedBlock } from "../../transforms/computed-block/index.ts";
import { scratch } from "../support/files.js";

export const FRAMEWORK = "github.com/hashicorp/terraform-plugin-framework";
export const GO_MOD = "module example.com/demo\n";

/** A module in memory. */
export async function moduleOf(texts, options = {}) {
  const files = new Map(Object.entries({ "go.mod": GO_MOD, ...texts }).map(([path, text]) => [path, { path, text }]));
  const paths = [...files.keys()].filter((path) => path.endsWith(".go"));
  return new GoModule({ options, read: (path) => files.get(path) }, ".", paths, await loadGoParser());
}

/** Runs the transform. `after` has the text of each changed file. */
export async function migrate(texts, settings = {}) {
  const cwd = scratch({ "go.mod": GO_MOD, ...texts });
  const result = await planPaths(["."], { cwd, transforms: [computedBlock], ...settings });
  return { ...result, after: Object.fromEntries(result.changes.map(({ file, after }) => [file, after])) };
}
