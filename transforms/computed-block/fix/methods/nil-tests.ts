// The framework hands a provider an empty block as nil or null, but an empty attribute as an empty list. So code that
// tells an empty list by its being nil now takes the other branch.
import { FUNCTIONS } from "../../../../lib/go/syntax/query.ts";
import { nameOf, subtree, type Block } from "../../find/blocks.ts";
import type { Trace } from "../../trace/trace.ts";
import { ELEMENTS, partAt } from "../../trace/values.ts";
import type { BlockFix } from "../block-fix.ts";
import { originsAt, pathTo } from "./null-lists.ts";

export function checkNilTests(fix: BlockFix, site: Block, trace: Trace): void {
  const { module } = fix;
  for (const block of subtree(site).filter(({ kind }) => kind !== "Single")) {
    const path = pathTo(block);
    const key = path.join();
    const tests = [...trace.nilTests].filter(([, paths]) => paths.has(key)).map(([test]) => test);
    // As in `if data.Items == nil { data.Items = fetch() }`.
    const decidesFilling = () =>
      originsAt(module, trace.saved, block).some(({ kind, shown }) => kind === "state" && shown === "present") &&
      partAt(module, trace.saved, [...path, ELEMENTS]).origins.some(({ kind }) => kind !== "state" && kind !== "plan");
    const wrong = tests.find((test) => {
      const fn = test.closest(...FUNCTIONS) ?? test;
      if (test.closest("if_statement")?.field("condition")?.text.includes(`len(${test.text}`)) return false;
      const index = fn
        .descendants("index_expression")
        .find((one) => one.start > test.start && /^(\d+$|len\()/.test(one.field("index")?.text ?? ""));
      const list = index?.field("operand")?.text;
      return (index !== undefined && !fn.text.includes(`len(${list}) `)) || decidesFilling();
    });
    if (wrong)
      fix.doubt(
        `Check that ${trace.name} tells an empty "${nameOf(block)}" by its length: it is no longer read as nil or null.`,
        wrong,
      );
  }
}
