// Which new locals share a block, when a neighbour stays or the file is laid out otherwise.
import { planTexts } from "../../lib/commands/migration.ts";
import { selectTransforms } from "../../transforms/index.ts";

const data = (name, more = "") => `data "template_file" "${name}" {\n  template = "${name}"\n${more}}\n`;
const locals = (...names) => `locals {\n${names.map((name) => `  ${name} = "${name}"\n`).join("\n")}}\n`;
const file = (...blocks) => blocks.join("\n");

async function migrated(text, review) {
  const { changes } = await planTexts(
    { "main.tf": text },
    { ...selectTransforms({ only: ["template-file"] }), review },
  );
  return changes[0]?.after;
}

test.each([
  ["ignored", `# tfshift-ignore\n${data("b")}`, undefined],
  ["refused", data("b", "  unknown = 1\n"), undefined],
  ["declined", data("b"), async ({ finding }) => !finding.message.includes("template_file.b")],
])("a neighbour that is %s stays, and parts the others", async (_, kept, review) => {
  expect(await migrated(file(data("a"), kept, data("c"), data("d")), review)).toBe(
    file(locals("a"), kept, locals("c", "d")),
  );
});

test("blocks on one line are opened up", async () => {
  const text = file('locals { a = "a" }\n', data("b"), 'locals { c = "c" }\n');
  expect(await migrated(text)).toBe(locals("a", "b", "c"));
});

test("blocks that were written apart stay apart", async () => {
  expect(await migrated(file(locals("a"), locals("b"), data("c")))).toBe(file(locals("a"), locals("b", "c")));
});

test("a comment above a block of several entries stays there", async () => {
  expect(await migrated(file(`# Both.\n${locals("a", "b")}`, data("c")))).toBe(`# Both.\n${locals("a", "b", "c")}`);
});

test("a licence stays above a new terraform block", async () => {
  const licence = "# Copyright 2020 Example Ltd\n# See LICENSE.\n";
  const block = 'data "template_cloudinit_config" "a" {\n}\n';
  expect(await migrated(licence + block)).toMatch(new RegExp(`^${licence}\nterraform \\{\n[^]*\n\\}\n\ndata `));
});
