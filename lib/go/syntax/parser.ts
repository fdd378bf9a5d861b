import { memoize } from "../../core/memo.ts";
import type { SourceFile } from "../../core/source.ts";
import { loadGrammar } from "../grammar.ts";
import { parseQuickly } from "../quick/index.ts";
import { GoNode, type Outcome } from "./node.ts";

export type GoParser = (file: SourceFile) => Outcome<GoNode>;

let loading: Promise<GoParser> | undefined;

export function loadGoParser(): Promise<GoParser> {
  return (loading ??= load());
}

async function load(): Promise<GoParser> {
  const parseByGrammar = await loadGrammar();
  return memoize((file: SourceFile) => {
    const quick = parseQuickly(file.text);
    const { root, problem } = quick ? { root: quick } : parseByGrammar(file);
    return problem ? { problem } : { root: new GoNode(root, file) };
  });
}
