// Seeded module trees, built from the table of expressions.
import fc from "fast-check";
import { applyOperation, operations, poolModule, producers, sources } from "./expressions.js";
import { call } from "./support.js";

const pick = (values) => fc.constantFrom(...values);
const rarely = fc.integer({ min: 0, max: 7 }).map((roll) => roll === 0);

/** Lists that can be rewritten come up more often, since only a rewrite can go wrong. */
const favouring = (all, isLiked) => fc.oneof(pick(all), pick(all.filter(isLiked)), pick(all.filter(isLiked)));
const operation = favouring(operations, ({ hides }) => !hides);

const recipe = fc.record({
  calls: fc.array(
    fc.record({
      source: fc.oneof(
        pick(sources),
        favouring(sources, ({ knows }) => knows === "all"),
      ),
      steps: fc.array(operation, { maxLength: 2 }),
      isOutOfStep: rarely,
      isSwitched: rarely,
      isSensitive: rarely,
      repeat: pick([{}, {}, {}, { count: 2 }, { for_each: 'toset(["x", "y"])' }]),
    }),
    { minLength: 1, maxLength: 2 },
  ),
  wrappers: fc.array(operation, { maxLength: 2 }),
  listType: pick(["list(string)", "list(any)", "any"]),
  countType: pick(["number", "string", "any"]),
  isQuoted: fc.boolean(),
  count: pick([
    "var.item_count",
    "var.on ? var.item_count : 0",
    "!var.on ? 0 : var.item_count",
    "local.total",
    "var.item_count * 2",
  ]),
  input: pick(["element(var.items, count.index)", '"${count.index}: ${element(var.items, count.index + 1)}"']),
  isShown: fc.boolean(),
  countStyle: pick(["length", "for-each"]),
});

export function sampleTrees(seed, howMany) {
  return fc.sample(recipe, { seed, numRuns: howMany, unbiased: true }).map(build);
}

/** `mustGo` marks the trees whose innermost count has no reason to stay. */
function build(given) {
  const { calls, wrappers, countStyle } = given;
  const entry = wrappers.length > 0 ? "wrapper0" : "leaf";
  const lists = calls.map(({ source, steps }) => steps.reduce(applyOperation, source));
  const blocks = calls.map(({ isOutOfStep, isSwitched, isSensitive, repeat }, index) => {
    const { code, length } = lists[index];
    const number = isOutOfStep ? length - 1 : length;
    const count = isSwitched ? `var.on ? ${number} : 0` : number;
    const list = isSwitched ? `var.on ? (${code}) : []` : code;
    const settings = {
      ...repeat,
      item_count: given.isQuoted ? `tostring(${count})` : count,
      items: isSensitive ? `sensitive(${list})` : list,
    };
    return call(`call${index}`, `./modules/${entry}`, settings);
  });
  const files = {
    "main.tf": [
      ...producersFor(blocks.join()),
      ...blocks,
      output(`[${calls.map((_, index) => `module.call${index}`).join(", ")}]`),
    ].join("\n"),
    "versions.tf": 'terraform {\n  required_version = ">= 1.4"\n}\n',
    "modules/pool/main.tf": poolModule,
    "modules/leaf/main.tf": leafModule(given),
  };
  wrappers.forEach((step, level) => {
    const { code } = applyOperation({ code: "var.items" }, step, `w${level}`);
    const inner = level + 1 < wrappers.length ? `wrapper${level + 1}` : "leaf";
    const settings = { item_count: step.grow > 0 ? `var.item_count + ${step.grow}` : "var.item_count", items: code };
    files[`modules/wrapper${level}/main.tf`] = [
      variables(given),
      call("inner", `../${inner}`, settings),
      output("module.inner.all"),
    ].join("\n");
  });
  const isPlain = calls.every(
    ({ isOutOfStep, isSwitched, isSensitive }) => !isOutOfStep && !isSwitched && !isSensitive,
  );
  const isKnown = lists.every((list) => wrappers.reduce(applyOperation, list).knows !== "nothing");
  return { files, countStyle, mustGo: isPlain && isKnown };
}

/** Only those that the code needs, since Terraform's time goes by the number of resources. */
function producersFor(code) {
  const isNeeded = (block) => {
    const [kind, first, second] = /^\s*(\w+) "(\w+)"(?: "(\w+)")?/.exec(block).slice(1);
    return (
      kind === "variable" ||
      second === "a" ||
      second === "b" ||
      code.includes(second ? `${first}.${second}` : `module.${first}`)
    );
  };
  return producers
    .split(/(?=^(?:resource|module|variable) )/m)
    .filter((block) => block.trim() !== "" && isNeeded(block));
}

function variables({ countType, listType }) {
  return `variable "item_count" {\n  type = ${countType}\n}\n\nvariable "items" {\n  type = ${listType}\n}\n`;
}

function output(value) {
  return `output "all" {\n  value = ${value}\n}\n`;
}

function leafModule(given) {
  return `${variables(given)}
variable "on" {
  default = true
}

locals {
  total = var.item_count
}

resource "terraform_data" "item" {
  count = ${given.count}

  input = ${given.input}
}

resource "terraform_data" "follower" {
  count = var.item_count

  triggers_replace = element(terraform_data.item[*].id, count.index)
}

resource "terraform_data" "summary" {
  input = ${given.isShown ? "[var.item_count, terraform_data.follower[0].id]" : "terraform_data.follower.*.id"}
}

${output(given.isShown ? "[terraform_data.item[*].id, local.total]" : "terraform_data.item[*].id")}`;
}
