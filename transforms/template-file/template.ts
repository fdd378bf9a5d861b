// Reads a template's text as the provider did, and works out what Terraform needs in order to render the same.
import type { Template } from "../../lib/hcl/ast.ts";
import { isCompound } from "../../lib/hcl/layout.ts";
import { parseTemplateFile } from "../../lib/hcl/parser.ts";
import { visitsIn } from "../../lib/hcl/walk.ts";
import { memoize } from "../../lib/memo.ts";
import { positionOf, type SourceFile, type Span } from "../../lib/source.ts";
import { isRemovedFunction, removedFunctionEdits } from "../../lib/terraform/removed-functions.ts";
import { callsIn } from "./functions.ts";
import { respellings } from "./old-parser.ts";
import { allOf, isRefusal, type Refusal } from "./refusal.ts";
import { type Usage, usagesIn } from "./usage.ts";
import { type Splice, spliced } from "./writer.ts";

export interface Reading {
  readonly original: SourceFile;
  /** The text that Terraform has to be given, and its tree. */
  readonly text: string;
  readonly tree: Template;
  /** Why `text` differs from the original, in words. */
  readonly repairs: readonly string[];
  readonly usages: ReadonlyMap<string, Usage>;
}

/** For a template that other `template_file` blocks read too, ask for a spelling that suits "both" parsers. */
export function readTemplateFor(readers: "terraform" | "both", original: SourceFile): Reading | Refusal {
  const repairs: string[] = [];
  let file = original;
  const repair = (splices: readonly Splice[], why: string) => {
    if (splices.length === 0) return;
    file = { ...file, text: spliced(file, { start: 0, end: file.text.length }, splices) };
    repairs.push(why);
  };
  const broken = (message: string, { start }: Span): Refusal => ({
    code: "broken-template",
    message: `The template does not parse at its line ${positionOf(file, start).line}: ${message}`,
  });

  repair(respellings(file.text, readers), "`$` and `%` signs that Terraform reads differently");
  let parsed = parseTemplateFile(file.text);
  if (!parsed.ok) return broken(parsed.problem.message, parsed.problem);
  const invalid = parsed.legacy.find(({ kind }) => kind !== "nested-interpolation");
  if (invalid) return broken("This form was last accepted by Terraform 0.11.", invalid);

  const modern = allOf<Splice[]>(
    callsIn(parsed.root)
      .filter(isRemovedFunction)
      .map(
        (call) =>
          removedFunctionEdits(file, call) ?? {
            code: "changed-function",
            message: `The template calls ${call.name}(), which Terraform no longer has, with arguments that cannot be paired.`,
          },
      ),
  );
  if (isRefusal(modern)) return modern;
  repair(modern.flat(), "list() and map(), which Terraform no longer has");
  parsed = repairs.length > 0 ? parseTemplateFile(file.text) : parsed;
  if (parsed.ok) repair(unnestings(file, parsed.root), "a `${}` inside another");
  parsed = repairs.length > 0 ? parseTemplateFile(file.text) : parsed;
  if (!parsed.ok) return broken(parsed.problem.message, parsed.problem);
  return { original, text: file.text, tree: parsed.root, repairs, usages: usagesIn(parsed.root) };
}

export const readTemplate = memoize((original: SourceFile) => readTemplateFor("terraform", original));

/** `${f(${x})}` never parsed, so repairing it cannot change a plan that works. */
function unnestings({ text }: SourceFile, tree: Template): Splice[] {
  return visitsIn(tree).flatMap(({ node }) => {
    if (node.kind !== "parentheses" || text[node.start] !== "$") return [];
    const [open = "", close = ""] = isCompound(node.inner) ? "()" : "";
    return [
      { start: node.start, end: node.start + 2, text: open },
      { start: node.end - 1, end: node.end, text: close },
    ];
  });
}
