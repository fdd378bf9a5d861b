// Large inputs take a few rounds and no deep call stack. The benchmark measures their time.
import { SHAPES } from "../../bench/shapes.mjs";
import { call, countedModule, migrate } from "./support.js";

const upTo = (length) => Array.from({ length }, (_, index) => index);
const leftovers = (texts) => Object.keys(texts).filter((path) => texts[path].includes("_count"));

test("a chain of thousands of locals", async () => {
  const locals = upTo(3000).map(
    (at) => `  l${at + 1} = concat(local.l${at}, ["x"])\n  n${at + 1} = local.n${at} + 1\n`,
  );
  const { after } = await migrate({
    "main.tf": `locals {\n  l0 = []\n  n0 = 0\n${locals.join("")}}\n${call("it", "./it", { item_count: "local.n3000", items: "local.l3000" })}`,
    "it/main.tf": countedModule(),
  });
  expect(leftovers(after)).toEqual([]);
  expect(after["main.tf"]).not.toContain("local.n");
}, 120_000);

test.each(["objects that double", "choices that double"])(
  "%s through a thousand locals",
  async (shape) => {
    expect((await migrate(SHAPES[shape](1000))).codes).toEqual(["count-to-length"]);
  },
  120_000,
);

test("a chain of thousands of wrappers", async () => {
  const depth = 2000;
  const wrapper = (at) =>
    `variable "item_count" {}\n\nvariable "items" {}\n\n${call("next", `../m${at + 1}`, { item_count: "var.item_count", items: "var.items" })}`;
  const { after, rounds } = await migrate({
    "main.tf": call("it", "./m0", { item_count: 1, items: '["a"]' }),
    ...Object.fromEntries(upTo(depth).map((at) => [`m${at}/main.tf`, wrapper(at)])),
    [`m${depth}/main.tf`]: countedModule(),
  });
  expect(leftovers(after)).toEqual([]);
  expect(rounds).toBeLessThan(6);
}, 120_000);

test.each(["length", "for-each"])(
  "hundreds of pairs in one module, by %s",
  async (countStyle) => {
    const names = upTo(200).map((at) => `list${at}`);
    const settings = Object.fromEntries(
      names.flatMap((name) => [
        [name, '["a"]'],
        [`${name}_count`, 1],
      ]),
    );
    const modules = names.map((name) =>
      countedModule({ count: `${name}_count`, list: name }).replace('"this"', `"${name}"`),
    );
    const { after, rounds } = await migrate(
      { "main.tf": call("it", "./it", settings), "it/main.tf": modules.join("\n") },
      { countStyle, target: "1.1" },
    );
    expect(leftovers(after)).toEqual([]);
    expect(after["it/main.tf"]).not.toMatch(/\n\n\n|^\n/);
    expect(rounds).toBe(countStyle === "length" ? 2 : 5);
  },
  120_000,
);

test("modules that each call the next twice are given up on", async () => {
  const twice = (at) =>
    ["a", "b"].map((name) => call(name, `../m${at + 1}`, at === 39 ? { item_count: 0, items: "[]" } : {})).join("");
  const { codes } = await migrate({
    ...Object.fromEntries(upTo(40).map((at) => [`m${at}/main.tf`, twice(at)])),
    "m40/main.tf": countedModule(),
  });
  expect(codes).toEqual(["too-many-instances"]);
}, 120_000);
