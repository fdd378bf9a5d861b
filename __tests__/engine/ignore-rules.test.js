import fc from "fast-check";
import ignore from "ignore";
import { IgnoreRules } from "../../lib/disk/ignore-rules.ts";

const textOf = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength });
const line = textOf(["a", "b", "ab", ".", "/", "*", "**", "?", "!", "#", " ", "[ab]", "[!a]", "\\", "\r", "\uFEFF"], 5);
const file = fc.array(line, { maxLength: 8 }).map((lines) => lines.join("\n"));
const path = fc
  .tuple(fc.array(textOf(["a", "b", " ", "#", "!", "*"], 3), { minLength: 1, maxLength: 3 }), fc.constantFrom("", "/"))
  .map(([names, suffix]) => names.join("/") + suffix);

test("choosing among the patterns gives what all of them give", () => {
  fc.assert(
    fc.property(file, file, fc.array(path, { minLength: 40, maxLength: 60 }), (first, second, paths) => {
      const rules = IgnoreRules.of(first, second);
      const whole = ignore({ ignoreCase: false, allowRelativePaths: true }).add(first).add(second);
      for (const name of paths) {
        const { ignored, unignored } = whole.test(name);
        expect(rules.ignores(name)).toBe(ignored || unignored ? ignored : undefined);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a byte order mark is passed over in each file", () => {
  expect(IgnoreRules.of("[Bb]in/\n", "\uFEFFold/\n").ignores("old/")).toBe(true);
});
