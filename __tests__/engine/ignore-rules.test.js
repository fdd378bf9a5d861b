import { IgnoreRules } from "../../lib/disk/ignore-rules.ts";

test("a byte order mark is passed over in each file", () => {
  expect(new IgnoreRules("[Bb]in/\n", "\uFEFFold/\n").ignores("old/")).toBe(true);
});
