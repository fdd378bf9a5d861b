// Large inputs take a few rounds. The benchmark measures their time.
import { SHAPES } from "../../bench/shapes.mjs";
import { planTexts } from "../../lib/migration.ts";
import { templateFile } from "../../transforms/template-file/index.ts";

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
