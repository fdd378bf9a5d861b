import { planTexts } from "../../lib/migration.ts";
import { templateFile } from "../../transforms/template-file/index.ts";

test("a block is found although JSON writes its type with an escape", async () => {
  const text = '{"data":{"template\\u005ffile":{"a":{"template":"x"}}}}';
  const { changes } = await planTexts({ "m.tf.json": text }, { transforms: [templateFile] });
  expect(JSON.parse(changes[0].after)).toEqual({ locals: { a: "x" } });
});
