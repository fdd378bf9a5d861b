// Fuzzes for as long as you like, and prints each fault and then the figures as lines of JSON:
//   node __tests__/fuzz/run.js [parsers|pipeline] [--count 100000] [--seed 1] [--compare-every 10]
// A run takes the seeds from --seed on. In the pipeline each input has its own, so `--seed N --count 1` replays one.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const FUZZERS = new Map([
  ["parsers", "fuzzParsers"],
  ["pipeline", "fuzzPipeline"],
]);

const option = (preset) => ({ type: "string", default: String(preset) });
const { values, positionals } = parseArgs({
  options: { count: option(100_000), seed: option(1), "compare-every": option(10) },
  allowPositionals: true,
});
const [subject = "parsers"] = positionals;
const [count, seed, compareEvery] = [values.count, values.seed, values["compare-every"]].map(Number);
if (!FUZZERS.has(subject) || ![count, seed, compareEvery].every((value) => Number.isInteger(value) && value > 0)) {
  console.error("Name parsers or pipeline. --count, --seed and --compare-every take whole numbers above zero.");
  process.exit(2);
}

// Node 20 cannot import TypeScript.
const projectRoot = path.resolve(import.meta.dirname, "../..");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "tfshift-fuzz-"));
fs.symlinkSync(path.join(projectRoot, "node_modules"), path.join(scratch, "node_modules"), "junction");
const outfile = path.join(scratch, `${subject}.mjs`);
const entryPoints = [path.join(import.meta.dirname, `${subject}.js`)];
await build({ entryPoints, outfile, bundle: true, format: "esm", platform: "node", packages: "external" });
const fuzz = (await import(pathToFileURL(outfile).href))[FUZZERS.get(subject)];
fs.rmSync(scratch, { recursive: true });

const print = (value) => console.log(JSON.stringify(value));
const onProgress = (soFar) => print({ ...soFar, seconds: Math.round(process.uptime()) });
const { faults, ...figures } = await fuzz(projectRoot, { count, seed, compareEvery, onFault: print, onProgress });
onProgress({ ...figures, faults: faults.length });
process.exitCode = faults.length > 0 ? 1 : 0;
