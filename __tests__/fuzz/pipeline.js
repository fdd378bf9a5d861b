// Fuzzes the engine with all Terraform transforms, on fixture trees in which a few files are mutated.
import fc from "fast-check";
import { parseJsonConfig } from "../../lib/hcl/syntax/json-parser.ts";
import { parseConfig, parseTemplateFile } from "../../lib/hcl/syntax/parser.ts";
import { complaintAbout, isValid } from "../hcl/oracle.js";
import { codeMutation } from "./code-mutator.js";
import { mutation } from "./mutator.js";
import { fixtureTrees, isNative, migrateTree } from "./trees.js";

const REPORT_EVERY = 10_000;
const OTHER_OPTIONS = [{}, { target: "1.9" }, { unsafe: true }, { countStyle: "for-each" }, { outsideCallers: false }];

/** 2 if Terraform 1.x parses the text, 1 if it is in the syntax of 0.11, and 0 if it is broken. */
function soundness(file, text) {
  const parse = isNative(file) ? parseConfig : file.endsWith(".tf.json") ? parseJsonConfig : parseTemplateFile;
  const parsed = parse(text);
  return Number(parsed.ok) + Number(isValid(parsed));
}

/** Resolves to whether anything changed, and throws on a fault. `isCompared` asks hcl2json too, which is slow. */
export async function checkTree(texts, options, isCompared) {
  const { changes, findings, after: tree } = await migrateTree(texts, options);
  const dropped = findings.find(({ code }) => code === "invalid-fix");
  if (dropped) throw new Error(`A fix of ${dropped.transform} was dropped: ${dropped.message}`);
  for (const { file, before, after } of changes) {
    const is = soundness(file, after);
    if (is < 2 && is < soundness(file, before)) throw new Error(`${file} no longer parses.`);
    const complaint = isCompared && is === 2 && isNative(file) && (await complaintAbout(after));
    if (complaint) throw new Error(`hcl2json rejects the output: ${complaint}`);
  }
  if (changes.length === 0) return false;
  const late = (await migrateTree(tree, options)).findings.find(({ status }) => status === "fixed");
  if (late) throw new Error(`A second run changes more: ${late.code}`);
  return true;
}

function mutatedTree(trees) {
  const entries = trees.flatMap(({ texts }) => Object.entries(texts));
  const ofCode = codeMutation(entries.filter(([file]) => isNative(file)).map(([, text]) => text));
  const ofText = mutation(entries.map(([, text]) => text));
  const position = fc.noBias(fc.nat());
  const steps = fc.array(fc.tuple(position, fc.nat(3), ofCode, ofText), { minLength: 1, maxLength: 3 });
  return fc.tuple(position, fc.constantFrom(...OTHER_OPTIONS), steps).map(([which, others, mutations]) => {
    const tree = trees[which % trees.length];
    const texts = { ...tree.texts };
    const files = Object.keys(texts);
    for (const [index, die, mutateCode, mutateText] of mutations) {
      const file = files[index % files.length];
      texts[file] = (isNative(file) && die > 0 ? mutateCode : mutateText)(texts[file]).toWellFormed();
    }
    return { name: tree.name, texts, options: { ...tree.options, ...others } };
  });
}

/**
 * Tries one tree for each of `count` seeds from `seed` on, so that ranges of seeds can be run apart and a single one
 * again. It shows the output of one in `compareEvery` to hcl2json.
 */
export async function fuzzPipeline(projectRoot, { count, seed: first, compareEvery, onFault, onProgress }) {
  const figures = { inputs: 0, changed: 0, slowestMs: 0 };
  const faults = [];
  const inputs = mutatedTree(fixtureTrees(projectRoot));
  for (let seed = first; seed < first + count; seed++) {
    const [tree] = fc.sample(inputs, { seed, numRuns: 1, unbiased: true });
    const isCompared = seed % compareEvery === 0;
    const started = performance.now();
    try {
      figures.changed += Number(await checkTree(tree.texts, tree.options, isCompared));
    } catch (error) {
      faults.push({ fault: error.message, seed, ...tree });
      onFault?.(faults.at(-1));
    }
    if (!isCompared) figures.slowestMs = Math.max(figures.slowestMs, Math.ceil(performance.now() - started));
    if (++figures.inputs % REPORT_EVERY === 0) onProgress?.({ ...figures, faults: faults.length });
  }
  return { ...figures, faults };
}
