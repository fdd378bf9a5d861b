// Real Terraform judges generated trees. TREES=300 tries more, and SEED others.
import fs from "node:fs";
import path from "node:path";
import { call, migrate } from "../count-variable/support.js";
import { sampleTrees } from "../count-variable/trees.js";
import { must, scratch, terraform } from "./support.js";

const [seed, total] = [Number(process.env.SEED ?? 7), Number(process.env.TREES ?? 12)];
const BATCH = 20;

/** One root calls all the trees. They share nothing, so each fails or changes as it would alone. */
async function initialised(trees) {
  const files = trees.flatMap((tree, at) => Object.entries(tree).map(([file, text]) => [`tree${at}/${file}`, text]));
  const calls = trees.map(
    (_, at) => `${call(`tree${at}`, `./tree${at}`, {})}output "tree${at}" {\n  value = module.tree${at}.all\n}\n`,
  );
  const directory = scratch({ ...Object.fromEntries(files), "main.tf": calls.join("") });
  await must(terraform(directory, ["init"]));
  return directory;
}

const trees = sampleTrees(seed, total);
const starts = trees.map((_, index) => index).filter((index) => index % BATCH === 0);

test.each(starts)(
  "the rewritten trees from number %i on apply from nothing and plan no change",
  async (start) => {
    const [before, after] = [[], []];
    for (const { files, countStyle } of trees.slice(start, start + BATCH)) {
      const result = await migrate(files, { countStyle });
      if (!result.findings.some(({ status }) => status === "fixed")) continue;
      before.push(files);
      after.push(result.after);
    }
    expect(after).not.toEqual([]);

    const [old, migrated] = [await initialised(before), await initialised(after)];
    await must(terraform(old, ["apply", "-auto-approve"]));
    await must(terraform(migrated, ["apply", "-auto-approve"]));
    fs.copyFileSync(path.join(old, "terraform.tfstate"), path.join(migrated, "terraform.tfstate"));
    await must(terraform(migrated, ["plan", "-out=plan"]));
    const plan = JSON.parse(await must(terraform(migrated, ["show", "-json", "plan"])));
    const changes = [
      ...plan.resource_changes.map(({ address, change }) => [address, change]),
      ...Object.entries(plan.output_changes),
    ];
    expect(changes.filter(([, { actions }]) => actions.join() !== "no-op")).toEqual([]);
  },
  900_000,
);
