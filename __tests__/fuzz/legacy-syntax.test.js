import fc from "fast-check";
import { parseConfig } from "../../lib/hcl/syntax/parser.ts";
import { planTexts } from "../../lib/commands/migration.ts";
import { legacySyntax } from "../../transforms/legacy-syntax/index.ts";
import { isValid } from "../hcl/oracle.js";
import { projectRoot } from "../support/files.js";
import { fixtureFiles, mutantOf } from "./mutator.js";

const migrate = (text) => planTexts({ "main.tf": text }, { transforms: [legacySyntax], target: "1.9" });

async function faultIn(text) {
  const { changes, findings } = await migrate(text);
  const after = changes[0]?.after ?? text;
  const skipped = findings.filter(({ status }) => status === "skipped");
  if (skipped.some(({ code }) => code === "invalid-fix")) return "a fix was dropped";
  if (skipped.length === 0 && !isValid(parseConfig(after))) return "old syntax was left without a word";
  return (await migrate(after)).changes.length > 0 ? "a second run changes more" : undefined;
}

test("whatever 1.x cannot parse in a mutated fixture is rewritten or reported", async () => {
  const blocks = fixtureFiles(projectRoot, /\.tf$/)
    .filter(({ file }) => file.includes("legacy-syntax"))
    .flatMap(({ text }) => text.split(/(?<=\n\}\r?\n)/));
  const mutants = fc.sample(mutantOf(blocks), { seed: 1, numRuns: Number(process.env.FUZZ_COUNT ?? 3000) });
  const readable = mutants.filter((text) => parseConfig(text).ok);
  const faults = [];
  for (const text of readable) {
    const fault = await faultIn(text).catch(String);
    if (fault) faults.push({ fault, text });
  }
  expect(faults).toEqual([]);
  expect(readable.length).toBeGreaterThan(500);
});

test("a block that holds an invalid name is reported, and not made an argument and a block in turn", async () => {
  const text = 'resource "aws_instance" "a" {\n  root_block_device {\n    "a.b" = 8\n  }\n}\n';
  const { changes, findings } = await migrate(text);
  expect(changes).toEqual([]);
  expect(findings).toMatchObject([{ code: "no-modern-form", status: "skipped", line: 2 }]);
});

test("old syntax stays beside a broken file, also once only a todo shows its era", async () => {
  const todo =
    "# tfshift-todo: changed-meaning: b.tf may be written for 0.11, and was not rewritten to keep the values that 0.11 gave it.";
  const texts = {
    "a.tf": `${todo}\nvariable "a" {\n  type = "list"\n}\n\noutput "a" {\n  value = [for a in var.a : a]\n}\n`,
    "b.tf": 'locals {\n  b = "${var.!}"\n}\n',
  };
  expect((await planTexts(texts, { transforms: [legacySyntax] })).changes).toEqual([]);
});

test("a boolean that lookup() converts to the type of a map's strings is not compared with true", async () => {
  const text = `variable "on" { default = true }
variable "flags" {
  type    = "map"
  default = { a = true }
}
output "o" { value = "x\${lookup(var.flags, "z", var.on)}" }
`;
  const texts = { "main.tf": text, ".terraform-version": "0.11.14" };
  const { changes, findings } = await planTexts(texts, { transforms: [legacySyntax], target: "1.9" });
  expect(changes[0].after).not.toContain("== true");
  expect(findings).toContainEqual(expect.objectContaining({ code: "changed-meaning", status: "skipped", line: 6 }));
});
