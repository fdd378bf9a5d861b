// Seeded module trees with counts over a list. Each is a module that a root can call beside any others.
import fc from "fast-check";

const WORDS = ["west", "b", "B", "10", "9", 'o"x', "a b", "$${x}", "é", "back\\slash", "api", "%%{y}"];
const text = (word) => JSON.stringify(word);
const keyOfText = (word) => word.replace(/([$%])\1\{/, "$1{");

/** For each kind of collection: its type, how an entry is written, its key, and how an instance reads it. */
const KINDS = {
  strings: { type: "list(string)", entry: text, read: (list) => `${list}[count.index]` },
  elements: { type: "any", entry: text, read: (list) => `"x-\${element(${list}, count.index)}"` },
  sorted: { type: "list(string)", entry: text, read: (list) => `sort(${list})[count.index]` },
  numbers: {
    type: "list(number)",
    entry: (_, at) => String(900 - at * 101.5),
    key: (_, at) => String(900 - at * 101.5),
    read: (list) => `${list}[count.index]`,
  },
  objects: {
    type: "list(object({ name = string, size = number }))",
    entry: (word, at) => `{ name = ${text(word)}, size = ${at % 2} }`,
    read: (list) => `[${list}[count.index].name, element(${list}, count.index).size]`,
  },
  set: { type: "set(string)", entry: text, wrap: "toset", read: (list) => `tolist(${list})[count.index]` },
  map: {
    type: "map(number)",
    entry: (word, at) => `${text(word)} = ${at}`,
    brackets: "{}",
    read: (list) => `[keys(${list})[count.index], element(values(${list}), count.index)]`,
  },
};

const COUNTS = [
  (list) => `length(${list})`,
  (list) => `var.on ? length(${list}) : 0`,
  (list) => `!var.on ? 0 : length(${list})`,
  (list) => `${list} == null ? 0 : length(${list})`,
  (list) => `var.on ? (${list} != null ? length(${list}) : 0) : 0`,
  () => "local.total",
  () => "var.on ? local.total : 0",
];

const FOLLOWERS = [
  () => "",
  (count) => resource("second", count, "terraform_data.first[count.index].id"),
  (count) => resource("second", count, "element(terraform_data.first.*.id, count.index)"),
  () => resource("second", "length(terraform_data.first)", '"alone"'),
  () => resource("second", "var.on ? length(terraform_data.first[*].id) : 0", '"switched"'),
  (count) =>
    resource(
      "second",
      count,
      '"x"',
      "  lifecycle {\n    replace_triggered_by = [terraform_data.first[count.index]]\n  }\n",
    ),
  (count) =>
    `module "second" {\n  source = "../leaf"\n  count  = ${count}\n\n  value = terraform_data.first[count.index].id\n}\n\noutput "second" {\n  value = module.second[*].ids\n}\n`,
];

const POSITIONS = [
  "",
  "",
  "",
  '"n${count.index + 1}"',
  'cidrsubnet("10.0.0.0/16", 8, count.index)',
  'element(["p", "q"], count.index)',
];

const READERS = [
  "terraform_data.first[*].id",
  "terraform_data.first.*.id",
  "[for one in terraform_data.first : one.id]",
  "try(terraform_data.first[0].id, null)",
  "try(terraform_data.first.1.id, null)",
  "try(element(terraform_data.first[*].id, 5), null)",
  "[length(terraform_data.first), length(terraform_data.first[*].id)]",
  "try(terraform_data.first[length(terraform_data.first) - 1].id, null)",
];

const REPEATS = ["", "", "  count = 2\n", '  for_each = toset(["l", "r"])\n', "  count = var.on ? 1 : 0\n"];

const LEAF = `variable "value" {}

variable "parts" {
  default = ["z", "y"]
}

${resource("part", "length(var.parts)", "[var.value, var.parts[count.index]]")}
output "ids" {
  value = terraform_data.part[*].id
}
`;

function resource(name, count, value, more = "") {
  return `resource "terraform_data" "${name}" {\n  count = ${count}\n\n  triggers_replace = ${value}\n${more}}\n`;
}

const recipes = fc.record({
  words: fc.shuffledSubarray(WORDS, { minLength: 3, maxLength: 4 }),
  kind: fc.constantFrom(...Object.values(KINDS)),
  home: fc.constantFrom("module", "caller", "root"),
  count: fc.constantFrom(...COUNTS),
  follower: fc.constantFrom(...FOLLOWERS),
  position: fc.constantFrom(...POSITIONS),
  reader: fc.constantFrom(...READERS),
  repeat: fc.constantFrom(...REPEATS),
  isOn: fc.constantFrom(true, true, true, false),
});

/**
 * `files` are relative to the root, whose `main.tf` gets `call` and whose variable file gets `values`. Writing `shorter`
 * in place of `list` removes the entry with the key `removed`, which has instances if `hasInstances`.
 */
export function sampleTrees(seed, numRuns) {
  return fc.sample(recipes, { seed, numRuns, unbiased: true }).map((recipe, number) => treeOf(recipe, `tree${number}`));
}

function treeOf({ words, kind, home, count, follower, position, reader, repeat, isOn }, name) {
  const [open, close] = kind.brackets ?? "[]";
  const entries = words.map(kind.entry);
  const written = (some) => `${open}${some.join(", ")}${close} # ${name}`;
  const list = written(entries);
  const address = home === "module" ? "local.things" : "var.things";
  const own = kind.wrap
    ? `locals {\n  all = ${list}\n\n  things = toset(local.all)\n}\n`
    : `locals {\n  things = ${list}\n}\n`;
  const inner = [
    'variable "on" {\n  type = bool\n}\n',
    home === "module" ? own : `variable "things" {\n  type = ${kind.type}\n}\n`,
    `locals {\n  total = length(${address})\n}\n`,
    resource("first", count(address), kind.read(address), position && `  input = ${position}\n`),
    follower(count(address)),
    `output "read" {\n  value = ${reader}\n}\n`,
  ];
  const passed = { module: "", caller: `  things = ${list}\n`, root: "  things = var.things\n" }[home];
  const outer = `variable "on" {}\n\nvariable "things" {\n  default = null\n}\n\nmodule "inner" {\n  source = "./inner"\n${repeat}\n  on = var.on\n${passed}}\n\noutput "all" {\n  value = module.inner\n}\n`;
  const things = home === "root" ? `  things = var.${name}\n` : "";
  const call = `variable "${name}" {\n  default = null\n}\n\nvariable "${name}_on" {}\n\nmodule "${name}" {\n  source = "./${name}"\n\n  on = var.${name}_on\n${things}}\n\noutput "${name}" {\n  value = module.${name}.all\n}\n`;
  const isSwitched = [count(address), repeat].some((code) => code.includes("var.on"));
  return {
    name,
    files: {
      [`${name}/main.tf`]: outer,
      [`${name}/inner/main.tf`]: inner.filter(Boolean).join("\n"),
      ...(inner.join().includes("../leaf") && { [`${name}/leaf/main.tf`]: LEAF }),
    },
    call,
    values: `${name}_on = ${isOn}\n${home === "root" ? `${name} = ${list}\n` : ""}`,
    list,
    shorter: written(entries.toSpliced(1, 1)),
    removed: (kind.key ?? keyOfText)(words[1], 1),
    usesPosition: position !== "",
    hasInstances: isOn || !isSwitched,
  };
}

/** One root that calls all the trees. They share nothing, so each fails or changes as it would alone. */
export function rootOf(trees) {
  return {
    ...Object.assign({}, ...trees.map(({ files }) => files)),
    "main.tf": ['terraform {\n  required_version = ">= 1.4"\n}\n', ...trees.map(({ call }) => call)].join("\n"),
    "terraform.tfvars": trees.map(({ values }) => values).join(""),
  };
}
