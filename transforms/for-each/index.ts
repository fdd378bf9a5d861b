// Keys the instances of a block by the entries of the list that counts it, and moves them in the state:
//
//     count = length(var.users)    becomes    for_each = toset(var.users)
//
// It does so only if
// - the code or the user's evidence shows every key in every state: a wrong one destroys an instance with no error;
// - the keys are distinct, not null, not sensitive, and known on a plan from nothing;
// - the states of one root agree on each index, since they share their `moved` blocks;
// - the tree holds every caller, since one that gets no moves loses every instance;
// - all blocks that share the list or follow it by index can change with it.
import { locate, type SourceFile } from "../../lib/core/source.ts";
import type { Finding, Transform, Workspace } from "../../lib/core/transform.ts";
import { plural } from "../../lib/core/wording.ts";
import { tokenPattern } from "../../lib/hcl/edit/comments.ts";
import { isReported } from "../../lib/terraform/callers/reported.ts";
import { type Project, projectOf } from "../../lib/terraform/project.ts";
import { Instances } from "../../lib/terraform/symbolic/instances.ts";
import { type Family, familiesIn } from "./find/families.ts";
import { convert } from "./fix/convert.ts";
import { options } from "./options.ts";
import { type Code, reasons } from "./reasons.ts";
import { evidenceOf } from "./states/evidence.ts";
import { originsOf, whyPublished } from "./states/origins.ts";

export const forEach: Transform<Code> = {
  id: "for-each",
  summary: "Turns a count over a list into for_each, and moves the instances (opt-in)",
  reasons,
  options,
  isOptIn: true,
  keepsComments: true,
  hint: {
    sites(workspace) {
      const project = projectOf(workspace);
      return findFamilies(project, false)
        .filter(({ module }) => !whyPublished(project, module))
        .flatMap(({ blocks }) => blocks.map(({ file, count }) => locate(file, count)));
    },
    describe: (count) =>
      `${plural(count, "count")} over a list could become for_each, which moves instances in the state: see \`--also for-each\`.`,
  },
  run,
};

function run(workspace: Workspace): Finding<Code>[] {
  const project = projectOf(workspace);
  // Bad evidence is an error even if nothing is left to convert.
  evidenceOf(workspace.original);
  const instances = new Instances(project, (module) => originsOf(project, module));
  // Moves inside a counted call are written by its old index, so they come first.
  return findFamilies(project, true)
    .filter(({ blocks }) => blocks.some(({ file }) => isReported(workspace, file.path)))
    .map((family) => ({ family, depth: project.withCallers(family.module).length }))
    .toSorted((a, b) => b.depth - a.depth)
    .flatMap(({ family }) => convert(project, instances, family));
}

const COUNT_INDEX = tokenPattern(/\bcount \. index\b/);
const mayIndex = ({ text }: SourceFile) => COUNT_INDEX.test(text) && /length|local/.test(text);
const mayCount = ({ text }: SourceFile) => /\bcount\b/.test(text);

function findFamilies(project: Project, takesFormerVariables: boolean): Family[] {
  const { workspace } = project;
  const isRewritten = takesFormerVariables && workspace.changed.length > 0;
  const former = isRewritten ? projectOf(workspace.original) : undefined;
  return project
    .modulesWhere(takesFormerVariables ? mayCount : mayIndex)
    .flatMap((module) => familiesIn(module, former?.module(module.directory)));
}
