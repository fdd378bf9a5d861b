// Several counts whose fixes remove things that stand together.
import { call, countedModule, migrate } from "./support.js";

const NAMES = ["item", "rule", "host"];

function tree(locals, countOf) {
  const settings = NAMES.flatMap((name) => [
    [`${name}s`, '["a"]'],
    [`${name}_count`, countOf(name)],
  ]);
  const modules = NAMES.map((name) =>
    countedModule({ count: `${name}_count`, list: `${name}s` }).replace('"this"', `"${name}"`),
  );
  return {
    "main.tf": `locals {\n${locals.join("\n")}\n}\n\n${call("it", "./it", Object.fromEntries(settings))}`,
    "it/main.tf": modules.join("\n"),
  };
}

test.each([
  ["one local", ["n = 1"], () => "local.n"],
  ["a local each", NAMES.map((name) => `${name} = 1`), (name) => `local.${name}`],
  ["locals that share another", ["n = 1", ...NAMES.map((name) => `${name} = local.n`)], (name) => `local.${name}`],
])("counts set by %s take the locals block along", async (_, locals, countOf) => {
  const { after, codes } = await migrate(tree(locals, countOf));
  expect(codes).toEqual(NAMES.map(() => "count-to-length"));
  expect(after["main.tf"]).toMatch(/^module "it"/);
});

test("an ignored count keeps its local, and no blank line is left for it", async () => {
  const variable = (name) => `variable "${name}" {}\n`;
  const kept = `${variable("items")}\n${variable("rules")}`;
  const ignored = `# tfshift-ignore\n${variable("item_count")}`;
  const resources = ["item", "rule"].map(
    (name) => `resource "terraform_data" "${name}" {\n  count = var.${name}_count\n}\n`,
  );
  const settings = { items: '["a"]', rules: '["a"]', item_count: "local.n", rule_count: "local.n" };
  const { after, codes } = await migrate({
    "main.tf": `locals {\n  n = 1\n}\n\n${call("it", "./it", settings)}`,
    "it/main.tf": resources.join("\n"),
    "it/variables.tf": `${kept}\n${ignored}\n${variable("rule_count")}`,
  });
  expect(codes).toEqual(["ignored", "count-to-length"]);
  expect(after["main.tf"]).toContain("n = 1");
  expect(after["it/variables.tf"]).toBe(`${kept}\n${ignored}`);
});
