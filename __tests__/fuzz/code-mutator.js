// Mutations that mostly leave a configuration parsable, so that they reach the transforms.
import fc from "fast-check";
import { parseConfig } from "../../lib/hcl/syntax/parser.ts";
import { visitsIn } from "../../lib/hcl/syntax/walk.ts";

/** What to put round an expression, which stands for `@`. */
// prettier-ignore
const WRAPPERS = [
  "(@)", "(\n@\n)", '"${@}"', '"a${@}"', '"${~ @ ~}"', "[@]", '["${@}"]', "[@][0]", "@[0]", "@[*]", "@.*.id", "@.id", "-@", "!@",
  "@ + 1", "true ? @ : null", "@ == 0 ? 0 : 1", "list(@)", 'map("k", @)', "map(@, 1)", "length(@)", "try(@, 1)", "f(@...)",
  "{ k = @ }", "{ (@) = 1 }", "{ a = @ b = 2 }", "[for x in @ : x]", "[for count in [1] : @]", "/* a */ @", "@ /* a */",
  "(@ # a\n)", "<<EOF\n${@}\nEOF\n", "<<-EOF\n  a ${@}\n  EOF\n", '"%{ if true }${@}%{ endif }"',
];

function spansIn(text) {
  const [items, expressions] = [[], []];
  const visit = (body) => {
    for (const item of body.items) {
      items.push(item);
      if (item.kind === "block") visit(item.body);
      else expressions.push(...visitsIn(item.value).map(({ node }) => node));
    }
  };
  const parsed = parseConfig(text);
  if (parsed.ok) visit(parsed.root);
  return { items, expressions };
}

const pick = (list, index) => list[index % list.length];
const textAt = (text, { start, end }) => text.slice(start, end);

/** A fast-check arbitrary: a function from native syntax to a slightly different text. */
export function codeMutation(donors) {
  const spans = donors.map((text) => ({ text, ...spansIn(text) }));
  const foreign = (kind) => [...new Set(spans.flatMap((donor) => donor[kind].map((at) => textAt(donor.text, at))))];
  const [items, expressions] = [foreign("items"), foreign("expressions")];

  // `rewrite` gets the old text, another of its kind from the same file, and a number to choose by.
  const rewriting = (kind, rewrite) =>
    fc.tuple(fc.noBias(fc.nat()), fc.noBias(fc.nat())).map(([which, choice]) => (text) => {
      const all = spansIn(text)[kind];
      const span = pick(all, which);
      if (!span) return text;
      const rewritten = rewrite(textAt(text, span), textAt(text, pick(all, choice)), choice);
      return text.slice(0, span.start) + rewritten + text.slice(span.end);
    });
  return fc.oneof(
    rewriting("expressions", (old, _, choice) => pick(WRAPPERS, choice).replace("@", () => old)),
    rewriting("expressions", (_, neighbour) => neighbour),
    rewriting("expressions", (_, __, choice) => pick(expressions, choice)),
    rewriting("items", (old, _, choice) => pick(["", `${old}\n${old}`, `${old} ${old}`, `${old},`], choice)),
    rewriting("items", (old, neighbour) => `${old}\n${neighbour}`),
    rewriting("items", (old, _, choice) => `${old}\n${pick(items, choice)}`),
  );
}
