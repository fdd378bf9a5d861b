// A local that held a template goes with the last block that reads it, and not before.
import { planTexts } from "../../lib/commands/migration.ts";
import { templateFile } from "../../transforms/template-file/index.ts";

const block = (name, local) => `data "template_file" "${name}" {\n  template = local.${local}\n}\n`;
const TEXT = 'locals {\n  text = file("t.tpl")\n}\n';

async function migrated(...blocks) {
  const { changes } = await planTexts({ "main.tf": blocks.join("\n"), "t.tpl": "a\n" }, { transforms: [templateFile] });
  return changes[0].after;
}

test("it goes when its last reader is another local that goes", async () => {
  const after = await migrated(TEXT, block("a", "text"), block("b", "alias"), "locals {\n  alias = local.text\n}\n");
  expect(after).not.toMatch(/template_file|text|alias/);
});

test("it stays for a last reader that is ignored, and the others do not wait", async () => {
  const ignored = `# tfshift-ignore\n${block("b", "text")}`;
  expect(await migrated(TEXT, block("a", "text"), ignored)).toBe(
    ['locals {\n  text = file("t.tpl")\n\n  a = templatefile("t.tpl", {})\n}\n', ignored].join("\n"),
  );
});
