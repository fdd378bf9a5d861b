import { countedModule, migrate } from "./support.js";

const [RULER, REMINDER] = ["# -------", "# Update item_count by hand."];
const [COUNT, LIST] = ["item_count = 1", 'items = ["a"]'];

test.each([
  [[RULER, REMINDER, COUNT, RULER, LIST], [LIST]],
  [[RULER, REMINDER, RULER, COUNT, LIST], [LIST]],
  [[RULER, REMINDER, COUNT, LIST, RULER], [LIST]],
  [["########", REMINDER, COUNT, "########", LIST], [LIST]],
  [["# ==== keep in sync ====", COUNT, LIST], [LIST]],
  [[COUNT, "// ~~~~~~", "// Update item_count too", "// ~~~~~~", LIST], [LIST]],
  [
    [RULER, "# Number of items", RULER, COUNT, LIST],
    [RULER, "# Number of items", RULER, LIST],
  ],
  [
    [RULER, REMINDER, COUNT, RULER, "# Items", RULER, LIST],
    [RULER, "# Items", RULER, LIST],
  ],
])("rulers go with their reminder: %j", async (before, expected) => {
  for (const end of ["\n", "\r\n"]) {
    const call = (lines) =>
      ['module "it" {', '  source = "./it"', "", ...lines.map((line) => `  ${line}`), "}", ""].join(end);
    const { after } = await migrate({ "main.tf": call(before), "it/main.tf": countedModule() });
    expect(after["main.tf"]).toBe(call(expected));
  }
});
