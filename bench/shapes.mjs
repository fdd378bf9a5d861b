// Trees that grow in one direction each. Every shape takes a size and gives its files.
const times = (size, make) => Array.from({ length: size }, (_, index) => make(index));

const template = (name, value) =>
  `data "template_file" "${name}" {\n  template = file("\${path.module}/t.tpl")\n\n  vars = {\n    x = ${value}\n  }\n}\n`;
const output = (name, value) => `output "${name}" {\n  value = ${value}\n}\n`;
const rendered = (name) => `data.template_file.${name}.rendered`;
const TEXT = '${x == "1"}\n';

const COUNTED = `variable "names" {\n  type = list(string)\n}\n\nvariable "names_count" {\n  type = number\n}\n
resource "terraform_data" "name" {\n  count = var.names_count\n  input = var.names[count.index]\n}\n`;
const call = (name, list) =>
  `module "${name}" {\n  source      = "./child"\n  names       = ${list}\n  names_count = 2\n}\n`;

const pairs = (size) => ({
  "main.tf": `terraform {\n  required_version = ">= 1.1"\n}\n\nmodule "c" {\n  source = "./child"\n${times(
    size,
    (index) => `\n  l${index}       = ["a", "b"]\n  l${index}_count = 2\n`,
  ).join("")}}\n`,
  "child/main.tf": times(size, (index) => COUNTED.replace(/names?/g, `l${index}`)).join("\n"),
});

/** The flags that a shape needs beyond the defaults. */
export const FLAGS = {
  "pairs by for_each": ["--count-style", "for-each"],
  "chain of rendered templates": ["--target", "1.9"],
  "null resources": ["--also", "null-resource", "--target", "1.9"],
  "managed templates": ["--also", "template-resource", "--target", "1.9"],
};

export const SHAPES = {
  modules: (size) =>
    Object.fromEntries(
      times(size, (index) => [
        [`m${index}/main.tf`, [template("t", 1), output("t", rendered("t")), call("c", '["a", "b"]')].join("\n")],
        [`m${index}/t.tpl`, TEXT],
        [`m${index}/child/main.tf`, COUNTED],
      ]).flat(),
    ),
  "templates to edit": (size) =>
    Object.fromEntries([
      ["main.tf", times(size, (index) => `module "m${index}" {\n  source = "./m${index}"\n}\n`).join("\n")],
      ...times(size, (index) => {
        // Half of them share a name.
        const name = index % 2 === 0 ? "t.tpl" : `t${index}.tpl`;
        return [
          [`m${index}/main.tf`, template("t", 1).replace("t.tpl", name)],
          [`m${index}/${name}`, '${join(",", list(x))}\n'],
        ];
      }).flat(),
    ]),
  "links to one file": (size) =>
    Object.fromEntries([
      ["shared/common.tf", `variable "x" {}\n\n${template("t", "var.x")}`],
      ...times(size, (index) => [
        [`m${index}/common.tf`, { linksTo: "../shared/common.tf" }],
        [`m${index}/main.tf`, output("t", rendered("t"))],
        [`m${index}/t.tpl`, TEXT],
      ]).flat(),
    ]),
  "blocks in one file": (size) => ({
    "main.tf": times(
      size,
      (index) => `${template(`t${index}`, index)}\n${output(`t${index}`, rendered(`t${index}`))}`,
    ).join("\n"),
    "t.tpl": TEXT,
  }),
  "blocks in one JSON file": (size) => {
    const byName = (make) => Object.fromEntries(times(size, (index) => [`t${index}`, make(index)]));
    const blocks = byName((index) => ({ template: "a $${x}", vars: { x: index } }));
    const outputs = byName((index) => ({ value: `\${${rendered(`t${index}`)}}` }));
    return { "main.tf.json": JSON.stringify({ data: { template_file: blocks }, output: outputs }, undefined, 2) };
  },
  "lines in one template": (size) => ({ "main.tf": template("t", 1), "t.tpl": TEXT.repeat(10 * size) }),
  callers: (size) => ({
    "main.tf": times(size, (index) => call(`c${index}`, '["a", "b"]')).join("\n"),
    "child/main.tf": `${COUNTED}\n${template("t", "var.names[0]")}`,
    "child/t.tpl": TEXT,
  }),
  "chain of templates": (size) => ({
    "main.tf": times(size, (index) => template(`t${index}`, index === 0 ? 1 : rendered(`t${index - 1}`))).join("\n"),
    "t.tpl": TEXT,
  }),
  "chain of rendered templates": (size) => ({
    "main.tf": times(
      size,
      (index) =>
        `data "template_file" "t${index}" {\n  template = ${index === 0 ? '"text"' : rendered(`t${index - 1}`)}\n}\n`,
    ).join("\n"),
  }),
  "null resources": (size) => ({
    "main.tf": times(
      size,
      (index) =>
        `resource "null_resource" "n${index}" {\n  triggers = {\n    after = ${index === 0 ? 1 : `null_resource.n${index - 1}.id`}\n  }\n}\n`,
    ).join("\n"),
  }),
  "managed templates": (size) => ({
    "main.tf": times(size, (index) => template(`t${index}`, index).replace("data", "resource")).join("\n"),
    "t.tpl": TEXT,
  }),
  "blocks of 0.11": (size) => ({
    "main.tf": times(
      size,
      (index) =>
        `variable "v${index}" {\n  type    = "list"\n  default = ["a"]\n}\n\nresource "aws_instance" "w${index}" {\n  count           = "\${length(var.v${index}) / 2}"\n  security_groups = ["\${var.v${index}}"]\n\n  tags {\n    Name = "web"\n  }\n}\n`,
    ).join("\n"),
  }),
  "chain of locals": (size) => ({
    "main.tf": [
      `locals {\n  l0 = ["a", "b"]\n${times(size, (index) => `  l${index + 1} = local.l${index}\n`).join("")}}\n`,
      template("t", `local.l${size}[0]`),
      call("c", `local.l${size}`),
    ].join("\n"),
    "t.tpl": TEXT,
    "child/main.tf": COUNTED,
  }),
  "pairs by for_each": pairs,
  "objects that double": (size) => ({
    "main.tf": [
      `locals {\n  l0 = ["a", "b"]\n${times(size, (index) => `  l${index + 1} = { x = local.l${index}, y = local.l${index} }\n`).join("")}}\n`,
      call("c", `[local.l${size}, local.l${size}]`),
    ].join("\n"),
    "child/main.tf": COUNTED.replace("list(string)", "list(any)"),
  }),
  "choices that double": (size) => {
    const choice = (name, index) =>
      `  ${name}${index + 1} = { a = local.a${index}, b = local.b${index} }[var.${name}]\n`;
    const choices = times(size, (index) => choice("a", index) + choice("b", index)).join("");
    return {
      "main.tf": [
        ...["a", "b"].map((name) => `variable "${name}" {}\n\nresource "terraform_data" "${name}" {}\n`),
        `locals {\n  a0 = terraform_data.a\n  b0 = terraform_data.b\n${choices}}\n`,
        call("c", `[local.a${size}.id, local.b${size}.id]`),
      ].join("\n"),
      "child/main.tf": COUNTED,
    };
  },
};
