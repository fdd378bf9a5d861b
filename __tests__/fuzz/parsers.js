// Fuzzes the three parsers: none may crash, put a span out of place or disagree with another parser on validity.
import fc from "fast-check";
import { respace } from "../../lib/hcl/edit/format.ts";
import { parseJson, parseJsonConfig } from "../../lib/hcl/syntax/json-parser.ts";
import { parseConfig, parseTemplateFile } from "../../lib/hcl/syntax/parser.ts";
import { SyntaxProblem } from "../../lib/hcl/syntax/scanner.ts";
import { walk, walkAttributes } from "../../lib/hcl/syntax/walk.ts";
import { complaintAbout, isValid } from "../hcl/oracle.js";
import { fixtureFiles, mutantOf } from "./mutator.js";

const BATCH = 1000;

function checkSpan({ start, end }, outer) {
  if (!(outer.start <= start && start <= end && end <= outer.end))
    throw new Error(`The span ${start}-${end} is astray.`);
}

function checked(parsed, text) {
  const whole = { start: 0, end: text.length };
  if (!parsed.ok) {
    checkSpan(parsed.problem, whole);
    return parsed;
  }
  const checkTree = (root) => walk(root, ({ node, parent }) => checkSpan(node, parent?.node ?? whole));
  for (const span of [...parsed.comments, ...parsed.legacy]) checkSpan(span, whole);
  if (parsed.root.kind === "template") checkTree(parsed.root);
  else walkAttributes(parsed.root, ({ value }) => checkTree(value));
  return parsed;
}

function succeeds(parse, failure) {
  try {
    parse();
    return true;
  } catch (error) {
    if (error instanceof failure) return false;
    throw error;
  }
}

async function compare(isOursValid, text) {
  const complaint = await complaintAbout(text);
  if (isOursValid !== (complaint === undefined)) throw new Error(`hcl2json disagrees: ${complaint ?? "it is valid"}`);
}

/** Each check resolves to whether the text is valid. `isCompared` asks hcl2json too, which is slow. */
const TARGETS = {
  native: {
    files: /\.(?:tf|tofu|hcl)$/,
    // Single blocks, so that most of an input is near a mutation.
    seedsIn: (text) => text.split(/(?<=\n\}\r?\n)/).filter((block) => block.trim() !== ""),
    async check(text, isCompared) {
      const parsed = checked(parseConfig(text), text);
      if (parsed.ok && respace(text).some(({ start, end }) => /[^ \t]/.test(text.slice(start, end)))) {
        throw new Error("The formatter removes more than spaces.");
      }
      if (isCompared) await compare(isValid(parsed), text);
      return isValid(parsed);
    },
  },
  template: {
    files: /\.(?:tpl|tftpl|tmpl|tf)$/,
    seedsIn: (text) => text.match(/(?:.*\n)?.*[$%]\{.*\n?(?:.*\n){0,2}/g) ?? [],
    async check(text, isCompared) {
      const parsed = checked(parseTemplateFile(text), text);
      // hcl2json reads no template files. A heredoc has the same grammar, up to a lone carriage return.
      const [scanned] = text.split(/\r(?!\n)/);
      const isSame = scanned === text || isValid(parseTemplateFile(scanned));
      const heredoc = `a = <<END_OF_TEMPLATE\n${isSame ? scanned : text}\nEND_OF_TEMPLATE\n`;
      if (isCompared) await compare(isValid(parsed), heredoc);
      return isValid(parsed);
    },
  },
  json: {
    files: /\.json$/,
    seedsIn: (text) => [text],
    async check(text) {
      checked(parseJsonConfig(text), text);
      const isOursValid = succeeds(() => parseJson(text), SyntaxProblem);
      if (isOursValid !== succeeds(() => JSON.parse(text.replace(/^\uFEFF/, "")), SyntaxError)) {
        throw new Error("JSON.parse disagrees.");
      }
      return isOursValid;
    },
  },
};

/** Tries `count` inputs, three fifths of them native syntax, and shows one in `compareEvery` to hcl2json. */
export async function fuzzParsers(projectRoot, { count, seed, compareEvery, onFault }) {
  const result = { inputs: 0, valid: 0, compared: 0, slowestMs: 0, faults: [] };
  const mutants = Object.entries(TARGETS).map(([target, { files, seedsIn }]) =>
    mutantOf([...new Set(fixtureFiles(projectRoot, files).flatMap(({ text }) => seedsIn(text)))]).map((text) => ({
      target,
      text,
    })),
  );
  const inputs = fc.oneof(...mutants.map((arbitrary, index) => ({ arbitrary, weight: index === 0 ? 3 : 1 })));
  while (result.inputs < count) {
    const numRuns = Math.min(BATCH, count - result.inputs);
    for (const { target, text } of fc.sample(inputs, { seed: seed + result.inputs, numRuns, unbiased: true })) {
      const isCompared = result.inputs++ % compareEvery === 0 && target !== "json";
      const started = performance.now();
      try {
        result.valid += Number(await TARGETS[target].check(text, isCompared));
      } catch (error) {
        result.faults.push({ target, text, fault: error.message });
        onFault?.(result.faults.at(-1));
      }
      if (isCompared) result.compared++;
      else result.slowestMs = Math.max(result.slowestMs, Math.ceil(performance.now() - started));
    }
  }
  return result;
}
