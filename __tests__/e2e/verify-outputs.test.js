// Where the report of `verify` goes, with plans that need no Terraform.
import { readTree } from "../support/files.js";
import { scratch, tfshift } from "./support.js";

const planOf = (after) => JSON.stringify({ output_changes: { o: { actions: ["create"], after } } });
const FILES = {
  "a.json": planOf(1),
  "b.json": planOf(2),
  "terraform.tfstate": "{}",
  "boot.tpl": "",
  "old.txt": "Same",
};
const compare = (cwd, after, ...args) => tfshift(cwd, ["verify", "--plans", "a.json", after, ...args]);

test("with --output, the verdict is on standard error", async () => {
  const expected = { code: 1, stdout: "", stderr: "Different: the plans disagree on 1 address.\n" };
  expect(await compare(scratch(FILES), "b.json", "--output", "old.txt")).toEqual(expected);
});

test("one plan given twice verifies nothing", async () => {
  expect((await compare(scratch(FILES), "./a.json")).stdout).toContain("no migration was verified");
});

test("a refusal is a report too, and replaces an earlier one", async () => {
  const cwd = scratch(FILES);
  const { code, stdout } = await compare(cwd, "absent.json", "--format", "json");
  expect([code, JSON.parse(stdout)]).toMatchObject([2, { verdict: "failed", errors: [{ side: "setup" }] }]);
  await compare(cwd, "absent.json", "--output", "old.txt");
  expect(readTree(cwd)["old.txt"]).toContain("Not verified");
});

test.each(["b.json", "terraform.tfstate", "boot.tpl"])("--output does not overwrite %s", async (file) => {
  const cwd = scratch(FILES);
  expect(await compare(cwd, "b.json", "--output", file)).toMatchObject({ code: 2, stdout: "" });
  expect(readTree(cwd)).toEqual(FILES);
});
