import { planTexts } from "../../lib/commands/migration.ts";
import { templateFile } from "../../transforms/template-file/index.ts";

test("a block is found although JSON writes its type with an escape", async () => {
  const text = '{"data":{"template\\u005ffile":{"a":{"template":"x"}}},"provider":{"template":{}}}';
  const { changes } = await planTexts({ "m.tf.json": text }, { transforms: [templateFile] });
  expect(JSON.parse(changes[0].after)).toEqual({ locals: { a: "x" } });
});

test("the provider stays for a called module's block of a type that it does not have", async () => {
  const texts = {
    "main.tf": 'provider "template" {}\nmodule "c" {\n  source = "./c"\n}\n',
    "c/main.tf": 'data "template_foo" "a" {}\n',
  };
  const { findings } = await planTexts(texts, { transforms: [templateFile] });
  expect(findings).toMatchObject([{ code: "provider-needed", status: "skipped" }]);
});
