// Terraform 0.11.14 evaluates each expression, and today's Terraform its rewrite. Both give the same text, or the site
// has a finding. `EXPRESSIONS=5000 SEED=2` runs more.
import fs from "node:fs";
import path from "node:path";
import { scratch, writeTree } from "../support/files.js";
import { DECLARATIONS, expressions, VARIABLE_FILE } from "./legacy-expressions.js";
import { must, terraform, tfshift } from "./support.js";

const BATCH = 500;
const all = expressions(Number(process.env.EXPRESSIONS ?? BATCH), Number(process.env.SEED ?? 1));
const batches = Array.from({ length: Math.ceil(all.length / BATCH) }, (_, at) =>
  all.slice(at * BATCH, (at + 1) * BATCH),
);

async function outputsOf(directory, binary) {
  await must(terraform(directory, ["apply", "-auto-approve"], { binary }));
  const outputs = JSON.parse(await must(terraform(directory, ["output", "-json"], { binary })));
  fs.rmSync(path.join(directory, "terraform.tfstate"));
  return outputs;
}

const totals = { expressions: 0, rewritten: 0, reported: 0 };
afterAll(() => process.env.EXPRESSIONS && process.stderr.write(`${JSON.stringify(totals)}\n`));

test.each(batches.map((batch, index) => [index, batch]))("batch %i means what it meant", async (_, batch) => {
  const directory = scratch();
  const blocks = batch.map((text, index) => `output "e${index}" {\n  value = "${text}"\n}\n`);
  writeTree(directory, {
    "variables.tf": DECLARATIONS,
    "main.tf": blocks.join("\n"),
    "terraform.tfvars": VARIABLE_FILE,
  });
  const before = await outputsOf(directory, "terraform-0.11.14");

  await must(tfshift(directory, ["migrate"]));
  const main = path.join(directory, "main.tf");
  const rewritten = fs
    .readFileSync(main, "utf8")
    .split(/(?=^output )/m)
    .filter((block) => block.startsWith("output"));
  const sure = rewritten.filter((block) => !block.includes("tfshift-todo"));
  const { findings } = JSON.parse((await tfshift(directory, ["check", "--format", "json"])).stdout);
  expect(findings.map(({ status, code }) => `${status} ${code}`)).toEqual(
    Array(batch.length - sure.length).fill("skipped changed-meaning"),
  );

  fs.writeFileSync(main, sure.join(""));
  const after = await outputsOf(directory);
  const differences = sure.flatMap((now) => {
    const [name, index] = /e(\d+)/.exec(now);
    const [was, is] = [before[name].value, after[name].value];
    return was === is ? [] : { old: batch[index], now, was, is };
  });
  totals.expressions += batch.length;
  totals.rewritten += sure.filter((block) => !blocks.includes(`${block.trimEnd()}\n`)).length;
  totals.reported += batch.length - sure.length;
  expect(differences).toEqual([]);
  // Reporting everything would be no rewrite.
  expect(sure.length).toBeGreaterThan(batch.length * 0.75);
});
