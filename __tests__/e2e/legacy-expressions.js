// Seeded expressions of Terraform 0.11, over variables of each type. They are typed so that 0.11 evaluates them all.
import fc from "fast-check";

export const DECLARATIONS = String.raw`
variable "on" { default = true }
variable "off" { default = false }
variable "typed_on" {
  type    = "string"
  default = true
}
variable "word" { default = "true" }
variable "capital" { default = "False" }
variable "one" { default = "1" }
variable "zero" {
  type    = "string"
  default = "0"
}
variable "bare_one" { default = 1 }
variable "seven" { default = 7 }
variable "five" { default = "5" }
variable "minus" { default = -9 }
variable "octal" { default = 017 }
variable "hex" { default = 0x1F }
variable "padded" { default = "010" }
variable "half" { default = .5 }
variable "tenth" { default = 0.10 }
variable "name" { default = "web" }
variable "empty" { default = "" }
variable "dollars" { default = "a$$b" }
variable "accent" { default = "café" }
variable "given" { default = "no" }
variable "given_switch" {}
variable "names" {
  type    = "list"
  default = ["a", "b", "c"]
}
variable "ports" { default = [80, 443, 1] }
variable "typed_ports" {
  type    = "list"
  default = [80, 443, 1]
}
variable "switches" { default = [true, false, true] }
variable "none" { default = [] }
variable "sizes" { default = { a = 1, b = 20 } }
variable "flags" {
  type    = "map"
  default = { a = true, b = false }
}
variable "mixed" {
  type = "map"
  default { a = true b = "x" c = 3 }
}

locals {
  bare     = false
  compared = "${"$"}{var.seven > 3}"
  sum      = "${"$"}{var.seven + 2}"
  passed   = "${"$"}{var.on}"
  plain = <<EOT
  a $$b
  EOT
  indented = <<-EOT
      a
    b
  EOT
  blank = <<-EOT
    a

    b
    EOT
}
`;

export const VARIABLE_FILE = 'given = "${kept} $$"\ngiven_switch = true\n';

const words = (text) => fc.constantFrom(...text.split(" "));
/** A tag for templates whose holes are arbitraries. */
const of = (texts, ...holes) => fc.tuple(...holes).map((values) => String.raw({ raw: texts }, ...values));

const { text: anyText } = fc.letrec((tie) => {
  const [int, float, bool, string, list] = ["int", "float", "bool", "string", "list"].map(tie);
  const choice = (leaf, ...more) =>
    fc.oneof(
      { maxDepth: 3, depthIdentifier: "expression" },
      { arbitrary: leaf, weight: Math.ceil(more.length / 2) },
      ...more,
    );
  const wholeString = words(
    'var.on var.off var.typed_on var.one var.zero var.bare_one var.seven var.five var.minus var.octal var.hex var.padded local.bare local.sum local.passed var.given_switch "3" var.ports[0] var.sizes["b"] var.flags["a"] var.mixed["c"] var.switches[1]',
  );
  const boolString = words(
    'var.on var.off var.typed_on var.word var.capital var.one var.zero var.bare_one local.bare local.compared local.passed var.given_switch "true" "0" var.flags["b"] var.mixed["a"] var.switches[0]',
  );
  const otherString = words(
    'var.name var.empty var.dollars var.accent var.given var.half var.tenth local.plain local.indented local.blank "x" "" "1" "false" "a$$b" var.names[1] var.mixed["b"]',
  );
  const whole = fc.oneof(int, wholeString);
  const condition = fc.oneof(bool, boolString);
  const any = fc.oneof(string, int, bool);
  const equals = words("== !=");
  return {
    int: choice(
      words("0 1 2 3 7 10"),
      of`(${whole} ${words("+ - *")} ${whole})`,
      of`(${whole} ${words("/ %")} ${words("2 3 var.seven var.five var.minus")})`,
      of`(${whole} * ${whole} / ${words("2 4")} + ${whole})`,
      of`(-${wholeString})`,
      of`length(${fc.oneof(list, string)})`,
      of`${words("floor ceil signum")}(${fc.oneof(float, whole)})`,
      of`(${condition} ? ${int} : ${fc.oneof(whole, float)})`,
      of`(${condition} ? ${wholeString} : ${int})`,
      of`index(${words("var.ports var.typed_ports")}, ${words('443 "80" var.on var.one')})`,
    ),
    float: choice(
      words("0.5 1.5 2.0 0.1"),
      of`(${fc.oneof(whole, words("var.half var.tenth"))} ${words("+ - * /")} ${words("2.0 0.5 0.3 3.0")})`,
      of`${words("min max")}(${whole}, ${fc.oneof(whole, float)})`,
      of`abs(${whole})`,
    ),
    bool: choice(
      words("true false"),
      of`(${string} ${equals} ${any})`,
      of`(${fc.oneof(wholeString, boolString)} ${equals} ${words('true false 0 1 7 "1" "0" "true" "false" "7" 1.0')})`,
      of`(${int} ${equals} ${fc.oneof(whole, float)})`,
      of`(${float} ${equals} ${whole})`,
      of`(${bool} ${equals} ${condition})`,
      of`(${fc.oneof(whole, float)} ${words("< <= > >=")} ${whole})`,
      of`(${condition} ${words("&& ||")} ${condition})`,
      of`(!${condition})`,
      of`(${condition} ? ${bool} : ${condition})`,
      of`(${condition} ? ${boolString} : ${bool})`,
      of`contains(${list}, ${any})`,
    ),
    string: choice(
      fc.oneof(wholeString, boolString, otherString),
      of`(${condition} ? ${string} : ${string})`,
      of`"<\${${any}}>"`,
      of`"\${${any}}"`,
      of`${words("upper trimspace md5 base64encode")}(${any})`,
      of`replace(${any}, "1", ${any})`,
      of`coalesce(${any}, ${any})`,
      of`join(",", ${list})`,
      of`jsonencode(${fc.oneof(string, list, words("var.sizes var.flags var.mixed"), of`map("k", ${any}, "l", ${any})`)})`,
      of`element(${words("var.names var.ports var.switches")}, ${words("0 4 var.on var.seven 7/2")})`,
      of`${words("var.names var.ports")}[${words("var.on var.off 5/2 var.seven/4 var.one")}]`,
      of`lookup(${words("var.sizes var.flags var.mixed")}, ${words('"a" "b" "z" var.names[0]')}, ${any})`,
      of`format("${words("%s %v %d")}", ${any})`,
    ),
    list: choice(
      words("var.names var.ports var.typed_ports var.switches var.none"),
      of`list(${string}, ${string})`,
      of`split(",", ${any})`,
      of`${words("concat coalescelist")}(${list}, ${list})`,
      of`${words("compact sort distinct")}(${list})`,
      of`values(${words("var.sizes var.flags var.mixed")})`,
    ),
    text: of`${words("< $$ $$$$ %%{")}|\${${fc.oneof(any, any, float)}}${words("> $$ $${x}")}`,
  };
});

/** The insides of `count` different quoted strings. */
export function expressions(count, seed) {
  return [...new Set(fc.sample(anyText, { seed, numRuns: count * 2, unbiased: true }))].slice(0, count);
}
