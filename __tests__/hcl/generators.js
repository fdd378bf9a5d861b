// fast-check arbitraries of valid HCL, with spaces and comments wherever they may stand.
import fc from "fast-check";

export const SEEDED = { seed: 20_190_522, numRuns: 300 };

const name = fc.constantFrom("a", "b2", "long_name", "with-dash", "größe", "名前");
const space = fc.constantFrom(" ", " ", " ", "  ", "\t", " /* c */ ");
const optionalSpace = fc.oneof(fc.constant(""), space);
const lineEnd = fc.constantFrom("\n", "\n", "\n\n", "\n    ", " # c\n", "   // c\n", "\n# c\n");
const insideBrackets = fc.oneof({ weight: 3, arbitrary: optionalSpace }, { weight: 1, arbitrary: lineEnd });

export const OPERATORS = ["||", "&&", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%"];

const inRow = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part))).map((all) => all.join(""));
const repeated = (part, between = "") => fc.array(part, { maxLength: 3 }).map((all) => all.join(between));

const { body } = fc.letrec((tie) => {
  const expression = tie("expression");
  const enclosed = inRow(insideBrackets, expression, insideBrackets);
  const sequence = fc.oneof(
    inRow(fc.constantFrom("${", "${~"), optionalSpace, expression, optionalSpace, fc.constantFrom("}", "~}")),
    inRow("%{", optionalSpace, "if ", expression, "}y%{ else }n%{endif ~}"),
    inRow("%{ for k, v in ", expression, " }x%{endfor}"),
  );
  const text = fc.constantFrom("text", " ", "é", "😀", "$${a}", "%%{a}", "5% ", "\\n");
  const content = repeated(fc.oneof(text, sequence));
  const heredoc = inRow(fc.constantFrom("<<EOT\n", "<<-EOT\n"), repeated(inRow("  ", content, "\n")), "  EOT\n");
  const step = fc.oneof(inRow(".", name), inRow("[", enclosed, "]"), fc.constantFrom(".*.id[0]", "[*]", ".0.id"));
  const key = fc.oneof(name, inRow('"', name, '"'), inRow("(", expression, ")"));
  const pair = inRow(optionalSpace, key, optionalSpace, fc.constantFrom("=", ": "), optionalSpace, expression);
  const item = fc.oneof(
    { maxDepth: 3, depthIdentifier: "body" },
    inRow(optionalSpace, "=", optionalSpace, expression, lineEnd),
    inRow(" = ", heredoc),
    inRow(space, "{", optionalSpace, fc.oneof(fc.constant(""), inRow(name, "=", expression)), "}\n"),
    inRow(repeated(inRow(space, fc.oneof(name, inRow('"', name, '"')))), space, "{", lineEnd, tie("body"), "}\n"),
  );
  return {
    expression: fc.oneof(
      { maxDepth: 3, depthSize: "medium", depthIdentifier: "expression" },
      fc.oneof(name, fc.constantFrom("1", "2.5", "1e3", "true", "null", '""', '"text"')),
      inRow('"', content, '"'),
      inRow(name, repeated(step)),
      inRow(fc.constantFrom("f(", "f (", "provider::a::f("), repeated(enclosed, ","), ")"),
      inRow("f(", fc.oneof(inRow(expression, " ..."), heredoc), ")"),
      inRow("[", repeated(enclosed, ","), "]"),
      inRow("{", repeated(pair, ","), "}"),
      inRow("{", lineEnd, repeated(inRow(pair, fc.constantFrom("", ","), lineEnd)), "}"),
      inRow("[", insideBrackets, "for v in ", enclosed, " : ", enclosed, "]"),
      inRow("{for k,v in ", enclosed, ": k=>", enclosed, fc.constantFrom("", " ...", " if v"), "}"),
      inRow(expression, space, fc.constantFrom(...OPERATORS), space, expression),
      inRow(expression, optionalSpace, "?", optionalSpace, expression, optionalSpace, ":", optionalSpace, expression),
      inRow(fc.constantFrom("-", "!", "- "), expression),
      inRow("(", enclosed, ")"),
    ),
    body: fc
      .array(fc.tuple(optionalSpace, name, item), { maxLength: 4 })
      .map((items) => items.map(([indent, word, rest], index) => `${indent}${word}${index}${rest}`).join("")),
  };
});

export const configuration = body;
