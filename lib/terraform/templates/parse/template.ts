// Reads a template's text as the provider did, and works out what Terraform needs in order to render the same.
import { memoize } from "../../../core/memo.ts";
import { positionOf, type SourceFile, type Span, type Splice, spliced } from "../../../core/source.ts";
import type { Explanation } from "../../../core/transform.ts";
import { keepsParentheses, objectKey } from "../../../hcl/edit/layout.ts";
import type { Template } from "../../../hcl/syntax/ast.ts";
import { parseTemplateFile } from "../../../hcl/syntax/parser.ts";
import { callsIn, visitsIn } from "../../../hcl/syntax/walk.ts";
import { isRemovedFunction, removedFunctionEdits } from "../../removed-functions.ts";
import type { Code } from "../reasons.ts";
import { respellings, respellingsOfVersionOne } from "./old-parser.ts";
import { type Usage, usagesIn } from "./usage.ts";

export interface ParsedTemplate {
  readonly original: SourceFile;
  /** The text that Terraform has to be given, and its tree. */
  readonly text: string;
  readonly tree: Template;
  /** Why `text` differs from the original, in words. */
  readonly repairs: readonly string[];
  readonly usages: ReadonlyMap<string, Usage>;
}

interface Repair {
  readonly what: string;
  /** Undefined if the repair cannot be made. */
  readonly splices: (file: SourceFile, tree: Template) => Splice[] | undefined;
}

export const ODD_SIGNS = "`$` and `%` signs that Terraform reads differently";

const REMOVED_FUNCTIONS = "list() or map(), which Terraform no longer has";

/** Each works on the tree of the text that the one before it leaves. */
const REPAIRS: readonly Repair[] = [
  { what: "a key in parentheses, which the provider took for its own name", splices: parenthesizedKeys(objectKey) },
  { what: REMOVED_FUNCTIONS, splices: modernCalls },
  // The keys that came from map() are computed, in a spelling that no later reading takes for the provider's.
  { what: REMOVED_FUNCTIONS, splices: parenthesizedKeys((name) => `"\${${name}}"`) },
  { what: "a `${}` inside another", splices: unnestings },
];

/**
 * For a template that other `template_file` blocks read too, ask for a spelling that suits "both" parsers. One that is
 * written for "version 1" of the provider is respelled for Terraform alone.
 */
export function readTemplateFor(
  readers: "terraform" | "both" | "version 1",
  original: SourceFile,
): ParsedTemplate | Explanation<Code> {
  const withSplices = (file: SourceFile, splices: readonly Splice[]) => ({
    ...file,
    text: spliced(file, { start: 0, end: file.text.length }, splices),
  });
  const signs = readers === "version 1" ? respellingsOfVersionOne(original.text) : respellings(original.text, readers);
  const repairs = signs.length > 0 ? [ODD_SIGNS] : [];
  let file = withSplices(original, signs);
  let tree = parse(file);
  for (const repair of REPAIRS) {
    if ("code" in tree) return tree;
    const splices = repair.splices(file, tree);
    if (!splices)
      return {
        code: "changed-function",
        message: `The template calls ${repair.what}, with arguments that cannot be carried over.`,
      };
    if (splices.length === 0) continue;
    if (!repairs.includes(repair.what)) repairs.push(repair.what);
    file = withSplices(file, splices);
    tree = parse(file);
  }
  return "code" in tree ? tree : { original, text: file.text, tree, repairs, usages: usagesIn(tree) };
}

function parse(file: SourceFile): Template | Explanation<Code> {
  const broken = (message: string, { start }: Span): Explanation<Code> => ({
    code: "broken-template",
    message: `The template does not parse at its line ${positionOf(file, start).line}: ${message}`,
  });
  const parsed = parseTemplateFile(file.text);
  if (!parsed.ok) return broken(parsed.problem.message, parsed.problem);
  const invalid = parsed.legacy.find(({ kind }) => kind !== "nested-interpolation");
  return invalid ? broken("This form was last accepted by Terraform 0.11.", invalid) : parsed.root;
}

export const readTemplate = memoize((original: SourceFile) => readTemplateFor("terraform", original));

export const readOldTemplate = memoize((original: SourceFile) => readTemplateFor("version 1", original));

/** `${f(${x})}` never parsed, so repairing it cannot change a plan that works. */
function unnestings({ text }: SourceFile, tree: Template): Splice[] {
  return visitsIn(tree).flatMap(({ node }) => {
    if (node.kind !== "parentheses" || text[node.start] !== "$") return [];
    const [open = "", close = ""] = keepsParentheses(text, node) ? "()" : "";
    return [
      { start: node.start, end: node.start + 2, text: open },
      { start: node.end - 1, end: node.end, text: close },
    ];
  });
}

function modernCalls(file: SourceFile, tree: Template): Splice[] | undefined {
  const edits = callsIn(tree)
    .filter(isRemovedFunction)
    .map((call) => removedFunctionEdits(file, call));
  return edits.every((some) => some !== undefined) ? edits.flat() : undefined;
}

/** Respells each `(name)` that is an object's key. */
function parenthesizedKeys(spell: (name: string) => string): Repair["splices"] {
  return ({ text }, tree) =>
    visitsIn(tree)
      .flatMap(({ node }) => (node.kind === "object" ? node.items : []))
      .flatMap(({ key }) => {
        let inner = key;
        while (inner.kind === "parentheses" && text[inner.start] === "(") inner = inner.inner;
        return inner !== key && inner.kind === "variable"
          ? [{ start: key.start, end: key.end, text: spell(inner.name) }]
          : [];
      });
}
