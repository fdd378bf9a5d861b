// List expressions, with the length that each has and what a plan from nothing knows of it.

/** What the expressions refer to. */
export const producers = `
resource "terraform_data" "a" {}

resource "terraform_data" "b" {}

resource "terraform_data" "counted" {
  count = 2
}

resource "terraform_data" "keyed" {
  for_each = toset(["p", "q"])
}

resource "terraform_data" "configured" {
  input = [terraform_data.a.id, terraform_data.b.id]
}

resource "random_shuffle" "computed" {
  input = ["s1", "s2"]
}

module "pool" {
  source = "./modules/pool"

  depends_on = [terraform_data.a]
}

module "pools" {
  source = "./modules/pool"
  count  = 2
}

variable "on" {
  type    = bool
  default = true
}

variable "word" {
  type    = string
  default = "word"
}
`;

export const poolModule = `resource "terraform_data" "node" {
  count = 2
}

output "ids" {
  value = terraform_data.node[*].id
}

output "first" {
  value = terraform_data.node[0].id
}
`;

const [u, v] = ["terraform_data.a.id", "terraform_data.b.id"];
const T = `[${u}, ${v}]`;
const L = "random_shuffle.computed.result";

const rows = (knows, ...codes) => codes.map((code) => ({ code, knows, length: 2 }));

/** `knows` is "all", "length" or "nothing". Every list holds two different strings. */
export const sources = [
  ...rows(
    "all",
    '["one", "two"]',
    'split(",", "one,two")',
    'compact(["one", "", "two"])',
    'distinct(["one", "two", "one"])',
  ),
  ...rows("all", '[for i in range(2) : "host-${i}"]', `keys({ p = ${u}, q = ${v} })`, 'tolist(toset(["one", "two"]))'),
  ...rows("all", '[for x in ["one", "no", "two"] : x if x != "no"]', `keys(zipmap(["p", "q"], ${T}))`),
  ...rows("length", T, `["\${${u}}/32", "fixed"]`, '[var.word, "fixed"]', "terraform_data.configured.input"),
  ...rows(
    "length",
    "terraform_data.counted[*].id",
    "terraform_data.counted.*.id",
    "values(terraform_data.keyed)[*].id",
  ),
  ...rows("length", "[for one in terraform_data.counted : one.id]", "[for one in terraform_data.keyed : one.id]"),
  ...rows("length", "module.pool.ids", "module.pools[*].first", `values({ p = ${u}, q = ${v} })`),
  ...rows("length", `[for one in [{ id = ${u}, on = true }, { id = ${v}, on = true }] : one.id if one.on]`),
  ...rows("length", `[for pair in setproduct(${T}, ["x"]) : pair[0]]`, `values(zipmap(["p", "q"], ${T}))`),
  ...rows(
    "length",
    `[for list in [${L}, reverse(${L})] : join("-", list)]`,
    `values(merge({ p = ${u} }, { q = ${v} }))`,
  ),
  ...rows("nothing", L, `${L}[*]`, `split(",", join(",", ${T}))`, `matchkeys(${T}, ${T}, ${T})`),
  ...rows(
    "nothing",
    `jsondecode(jsonencode(${T}))`,
    `keys({ (${u}) = 1, (${v}) = 2 })`,
    `keys({ for x in ${T} : x => 1 })`,
  ),
  ...rows("nothing", `${u} != "" ? ${T} : []`, `${u} != "" ? ${T} : reverse(${T})`, `concat(${u}[*], ["fixed"])`),
  ...rows("nothing", `flatten([terraform_data.configured.output])`, `keys(merge({ p = 1 }, { (${u}) = 2 }))`),
];

const keeping = (code, grow = 0) => ({ code, grow, hides: false });
const hiding = (code) => ({ code, grow: 0, hides: true });

/** Each wraps the list `X`. One that `hides` has a known length only if all of its argument is known. */
export const operations = [
  keeping('concat(X, ["extra-N"])', 1),
  keeping("reverse(X)"),
  keeping("tolist(X)"),
  keeping('slice(concat(X, ["cut"]), 0, length(X))'),
  keeping("flatten(chunklist(X, 1))"),
  keeping('formatlist("%s-N", X)'),
  keeping('coalescelist(X, ["none"])'),
  keeping("coalesce(tolist(X), [])"),
  keeping("element([X], 0)"),
  keeping('flatten([X, ["leaf-N"]])', 1),
  keeping('[for x in X : "${x}-N"]'),
  keeping("(true ? X : [])"),
  keeping("(X == null ? [] : X)"),
  hiding("compact(X)"),
  hiding("distinct(X)"),
  hiding("sort(X)"),
  hiding("try(X, [])"),
  hiding("tolist(toset(X))"),
  hiding("tolist(setunion(X, []))"),
  hiding('[for x in X : x if x != ""]'),
  hiding("[for x in X : x if x != null]"),
];

/** `mark` keeps the entries that two operations add apart. */
export function applyOperation(list, { code, grow, hides }, mark = 0) {
  const operand = list.code.includes("?") ? `(${list.code})` : list.code;
  return {
    code: code.replaceAll("-N", `-${mark}`).replaceAll("X", () => operand),
    length: list.length + grow,
    knows: hides && list.knows !== "all" ? "nothing" : list.knows,
  };
}
