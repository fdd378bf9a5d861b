// Seeded random templates, rendered by the real provider and then by their rewrite.
// TEMPLATES and SEED in the environment give a longer or another run.
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { escapeQuoted } from "../../lib/hcl/edit/layout.ts";
import { writeTree } from "../support/files.js";
import { must, scratch, terraform, tfshift } from "./support.js";

const { constantFrom: oneOf } = fc;

const VARIABLES = `
variable "text" {
  type    = string
  default = "t $ {x} \\"q\\""
}
variable "untyped" { default = 1 }
variable "flag" {
  type    = bool
  default = true
}
variable "values" {
  type    = list(number)
  default = [2, 1.5]
}
variable "ratio" {
  type    = number
  default = 1.50
}
`;

const value = oneOf(
  "var.text",
  "var.untyped",
  "var.flag",
  "var.ratio",
  "var.ratio + 1",
  "var.flag ? 1 : 2",
  "1",
  "1.50",
  "1e3",
  "true",
  '"1"',
  '"$"',
  '"%"',
  '"{x}"',
  '" padded "',
  '"EOT"',
  '""',
  '"${var.untyped}"',
  '"a\\nb"',
);
const name = oneOf("a", "b", "i", "value");
const expression = fc
  .tuple(name, name)
  .chain(([x, y]) =>
    oneOf(
      x,
      x,
      x,
      `upper(${x})`,
      `jsonencode(${x})`,
      `${x} == "1"`,
      `${x} == ${y}`,
      `length(${x})`,
      `"<\${${x}}>"`,
      `"\${${x}}"`,
      `true ? ${x} : "no"`,
      `false ? ${x} : ${y}`,
      `false ? absent : ${x}`,
      `format("%v", ${x})`,
      `join("-", [for ${y} in [${x}] : ${y}])`,
      `jsonencode(list(${x}, 1))`,
      `jsonencode({ (${x}) = ${y} })`,
      `lower("%\${${x}} $$\${${x}}")`,
      `(${x})`,
      `jsonencode(map(${x}, ${y}))`,
      `-7 % 3 + 7.5 % 2`,
      `"${x}" == ${x}`,
    ),
  );
const tilde = oneOf("", "", "", "~");
const sequence = (sign, inside) =>
  fc.tuple(tilde, inside, tilde).map(([before, code, after]) => `${sign}{${[before, code, after].join(" ")}}`);
const plain = oneOf(
  "word",
  " ",
  "  ",
  "\n  ",
  "\r\n",
  "\n  ",
  "\t",
  "$",
  "%",
  "$$",
  "{",
  "}",
  "\\",
  '"',
  "$${a}",
  "%%{a}",
  "é",
  "\\n",
);
const simple = fc.array(fc.oneof(plain, sequence("$", expression)), { maxLength: 5 }).map((pieces) => pieces.join(""));
const directive = (opener, closer) =>
  fc.tuple(sequence("%", opener), simple, sequence("%", fc.constant(closer))).map((pieces) => pieces.join(""));
const text = fc
  .array(
    fc.oneof(
      simple,
      directive(
        name.map((x) => `if ${x} != "1"`),
        "endif",
      ),
      directive(
        fc.tuple(name, name).map(([x, y]) => `for ${x} in [${y}, 2]`),
        "endfor",
      ),
    ),
    { minLength: 1, maxLength: 3 },
  )
  .map((pieces) => pieces.join(""));

const block = fc.record({
  text,
  form: oneOf("file", "quoted", "heredoc", "indented"),
  repetition: oneOf(
    ["", "0"],
    ["count = 2", "count.index"],
    ["for_each = { k = 1 }", "each.value"],
    ["count = length(var.values)", "var.values[count.index]"],
    ['count = "${length(var.values)}"', '"${element(var.values, count.index)}${count.index}"'],
    ["count = var.flag ? 1 : 0", "count.index", 'join("", #.*.rendered)'],
    ['count = "${var.flag ? 0 : 1}"', "var.values[var.flag ? 9 : 0]", '"${element(concat(#.*.rendered, ["off"]), 0)}"'],
    ["count = !var.flag ? 0 : 1", "var.values[count.index]", 'var.flag ? #[0].rendered : "off"'],
  ),
  values: fc.tuple(value, value, value),
  isComputed: oneOf(false, false, false, true),
});

function templateArgument({ text, form }, label) {
  const escaped = `${text.replace(/([$%])\{/g, "$1$1{")}\n`;
  if (form === "file") return `file("${label}.tpl")`;
  if (form === "quoted") return `"${escapeQuoted(text)}"`;
  return form === "heredoc" ? `<<EOT\n${escaped}EOT` : `<<-EOT\n${escaped.replace(/^(?=.)/gm, "    ")}  EOT`;
}

function filesOf(spec, label) {
  const [[repeat, own, reader], [a, b, last]] = [spec.repetition, spec.values];
  const vars = `{ a = ${a}, b = ${b}, i = ${own}, value = ${last} }`;
  const address = `data.template_file.${label}`;
  const read = reader ?? (repeat ? "[for one in # : one.rendered]" : "#.rendered");
  const config = `data "template_file" "${label}" {
  ${repeat}
  template = ${templateArgument(spec, label)}
  vars = ${spec.isComputed ? `merge(${vars}, { "odd key" = 1 })` : vars}
}
output "${label}" { value = ${read.replace("#", address)} }
`;
  return { [`${label}.tf`]: config, ...(spec.form === "file" && { [`${label}.tpl`]: spec.text }) };
}

/** The outputs of a plan, by name, or the files in which it finds errors. */
async function render(directory, flag) {
  const { stdout } = await terraform(directory, ["plan", "-json", "-out=plan", `-var=flag=${flag}`]);
  const errors = stdout
    .trim()
    .split("\n")
    .map(JSON.parse)
    .flatMap(({ diagnostic }) => (diagnostic?.severity === "error" ? [diagnostic] : []));
  if (errors.length > 0) return { errors };
  const { output_changes: outputs } = JSON.parse(await must(terraform(directory, ["show", "-json", "plan"])));
  return Object.fromEntries(Object.entries(outputs).map(([label, { after }]) => [label, after]));
}

test("generated templates render the same bytes after the rewrite", async () => {
  const specs = fc.sample(block, {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.TEMPLATES ?? 200),
  });
  const directory = scratch({ "variables.tf": VARIABLES });
  specs.forEach((spec, index) => writeTree(directory, filesOf(spec, `t${index}`)));
  await must(terraform(directory, ["init"]));

  // Some random texts are no templates at all, which only shows while their switch is on.
  const originals = [];
  for (const flag of [true, false, true]) {
    let before = await render(directory, flag);
    while (before.errors) {
      for (const file of new Set(before.errors.map(({ range }) => range.filename)))
        fs.rmSync(path.join(directory, file));
      before = await render(directory, flag);
    }
    originals.push(before);
  }
  const [, whenOff, before] = originals;
  const report = JSON.parse(
    await must(tfshift(directory, ["migrate", "--only", "template-file", "--target", "1.9", "--format", "json"])),
  );

  expect(Object.keys(before).length).toBeGreaterThan(specs.length / 2);
  expect(report.findings.filter(({ status }) => status === "skipped")).toEqual([]);
  expect(await render(directory, true)).toEqual(before);
  expect(await render(directory, false)).toEqual(whenOff);
});
