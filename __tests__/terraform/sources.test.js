import { possibleSources, sourcesIn } from "../../lib/terraform/directories.ts";

test.each(['/* source = " */ source = "a//b?c"', 'Set `source = "` to source = "a//b?c"', 'source = "a//b?c\n'])(
  "a source is found in %j",
  (text) => {
    expect(sourcesIn(text)).toContain("a//b?c");
  },
);

test("a call is found although JSON writes its keyword with an escape", () => {
  expect(possibleSources({ text: '{"\\u006dodule":{"b":{"source":"./a"}}}' })).toEqual(["./a"]);
});
