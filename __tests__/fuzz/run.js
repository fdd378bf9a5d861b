// Fuzzes the parsers for as long as you like:
//   node __tests__/fuzz/run.js [--count 100000] [--seed 1] [--compare-every 10]
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const option = (preset) => ({ type: "string", default: String(preset) });
const { values } = parseArgs({ options: { count: option(100_000), seed: option(1), "compare-every": option(10) } });
const [count, seed, compareEvery] = [values.count, values.seed, values["compare-every"]].map(Number);
if (![count, seed, compareEvery].every((value) => Number.isInteger(value) && value > 0)) {
  console.error("--count, --seed and --compare-every take whole numbers above zero.");
  process.exit(2);
}

// Node 20 cannot import TypeScript.
const projectRoot = path.resolve(import.meta.dirname, "../..");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "tfshift-fuzz-"));
fs.symlinkSync(path.join(projectRoot, "node_modules"), path.join(scratch, "node_modules"), "junction");
const outfile = path.join(scratch, "parsers.mjs");
const entryPoints = [path.join(import.meta.dirname, "parsers.js")];
await build({ entryPoints, outfile, bundle: true, format: "esm", platform: "node", packages: "external" });
const { fuzzParsers } = await import(pathToFileURL(outfile).href);
fs.rmSync(scratch, { recursive: true });

const { faults, ...figures } = await fuzzParsers(projectRoot, { count, seed, compareEvery });
for (const fault of faults) console.log(JSON.stringify(fault));
console.log(JSON.stringify({ ...figures, faults: faults.length }));
process.exitCode = faults.length > 0 ? 1 : 0;
