// Real Terraform judges generated trees. TREES=300 tries more, and SEED others.
import fs from "node:fs";
import path from "node:path";
import { rootOf, sampleTrees } from "../for-each/trees.js";
import { readTree, writeTree } from "../support/files.js";
import { orderings } from "./judge.js";
import { must, scratch, terraform, tfshift } from "./support.js";

const [seed, total] = [Number(process.env.SEED ?? 7), Number(process.env.TREES ?? 15)];
const BATCH = 15;

const trees = sampleTrees(seed, total);
const starts = trees.map((_, index) => index).filter((index) => index % BATCH === 0);

async function applied(texts) {
  const directory = scratch(texts);
  await must(terraform(directory, ["init"]));
  await must(terraform(directory, ["apply", "-auto-approve"]));
  return directory;
}

async function planned(directory) {
  await must(terraform(directory, ["plan", "-out=plan"]));
  return must(terraform(directory, ["show", "-json", "plan"]));
}

const isChange = ({ actions }) => actions.join() !== "no-op";
const waitsIn = (directory) =>
  orderings(JSON.parse(fs.readFileSync(path.join(directory, "terraform.tfstate"), "utf8"))).map((line) =>
    line.replace(/module\.second\[.*\] /, "module.second "),
  );

test.each(starts)(
  "the trees from number %i on only move, apply from nothing, and lose just a removed entry",
  async (start) => {
    const batch = trees.slice(start, start + BATCH);
    const texts = rootOf(batch);
    const directory = await applied(texts);
    const hasPlan = start % (2 * BATCH) === 0;
    if (hasPlan) writeTree(directory, { "plan.json": await planned(directory) });
    const evidence = hasPlan ? ["--plan", "plan.json"] : ["--no-outside-vars"];
    const report = await must(tfshift(directory, ["migrate", "--only", "for-each", "--format", "json", ...evidence]));
    const { findings } = JSON.parse(report);
    expect(findings.filter(({ status }) => status !== "fixed")).toEqual([]);
    const noted = findings
      .filter(({ help }) => help.includes("The position still"))
      .map(({ file }) => file.split("/")[0]);
    expect(new Set(noted)).toEqual(new Set(batch.filter(({ usesPosition }) => usesPosition).map(({ name }) => name)));
    const tree = readTree(directory);
    const migrated = Object.fromEntries(Object.keys(texts).map((file) => [file, tree[file]]));
    expect(Object.values(migrated).filter((text) => text.includes("count.index"))).toEqual([]);

    const moves = JSON.parse(await planned(directory));
    expect(moves.resource_changes.filter(({ change, previous_address: from }) => isChange(change) || !from)).toEqual(
      [],
    );
    expect(Object.entries(moves.output_changes).filter(([, change]) => isChange(change))).toEqual([]);
    const fresh = await applied(migrated);
    expect(waitsIn(fresh)).toEqual(expect.arrayContaining(waitsIn(directory)));

    const keyed = batch.filter(({ usesPosition }) => !usesPosition);
    const shorten = (text) => keyed.reduce((edited, { list, shorter }) => edited.replace(list, () => shorter), text);
    writeTree(fresh, Object.fromEntries(Object.entries(migrated).map(([file, text]) => [file, shorten(text)])));
    const changes = JSON.parse(await planned(fresh)).resource_changes;
    for (const { name, removed, usesPosition, hasInstances } of batch) {
      const call = `module.second[${JSON.stringify(removed).replace(/([$%])\{/, "$1$1{")}]`;
      const own = changes.filter(({ address }) => address.startsWith(`module.${name}.`));
      const gone = own.filter(({ index, address }) => !usesPosition && (index === removed || address.includes(call)));
      expect(
        own.filter(({ change }) => isChange(change)).map(({ address, change }) => [address, change.actions]),
      ).toEqual(gone.map(({ address }) => [address, ["delete"]]));
      expect([name, gone.length > 0]).toEqual([name, hasInstances && !usesPosition]);
    }
  },
  900_000,
);
