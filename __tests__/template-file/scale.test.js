// Large inputs take a few rounds. The benchmark measures their time.
import fc from "fast-check";
import { SHAPES } from "../../bench/shapes.mjs";
import { planTexts } from "../../lib/commands/migration.ts";
import { templateFile } from "../../transforms/template-file/index.ts";
import { mentionsIn } from "../../lib/core/mentions.ts";

test("hundreds of blocks in one JSON file", async () => {
  let rounds = 0;
  const settings = { transforms: [templateFile], onProgress: () => rounds++ };
  const { changes } = await planTexts(SHAPES["blocks in one JSON file"](200), settings);
  const { data, locals, output } = JSON.parse(changes[0].after);
  expect(data).toBeUndefined();
  expect(locals).toEqual(Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`t${index}`, `a ${index}`])));
  expect(output.t199.value).toBe("${local.t199}");
  expect(rounds).toBeLessThan(6);
});

test("hundreds of templates are edited, but not one that a script or another module reads", async () => {
  const texts = {
    ...SHAPES["templates to edit"](200),
    "deploy.sh": "cat m11/t11.tpl\n",
    "other/main.tf":
      'locals {\n  raw = file("${path.module}/../m2/t.tpl")\n}\noutput "raw" {\n  value = local.raw\n}\n',
  };
  const { changes, findings } = await planTexts(texts, { transforms: [templateFile] });
  expect(findings.filter(({ status }) => status === "skipped")).toMatchObject([
    { file: "m11/main.tf", message: expect.stringContaining("deploy.sh reads it too") },
    { file: "m2/main.tf", message: expect.stringContaining("output.raw reads it too") },
  ]);
  expect(changes.filter(({ file }) => file.endsWith(".tpl"))).toHaveLength(198);
});

test("a search for a name gives the texts that include it", () => {
  const word = fc.string({ unit: fc.constantFrom("a", "b", "."), minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(fc.array(word), fc.array(word), (texts, names) => {
      const find = mentionsIn(texts.map((text) => [text, text]));
      for (const name of names) expect(find(name)).toEqual(new Set(texts.filter((text) => text.includes(name))));
    }),
  );
});
