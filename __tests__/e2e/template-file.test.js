// Terraform applies each fixture, tfshift migrates it, and the plan is empty.
import fs from "node:fs";
import { fixturesOf } from "../support/fixtures.js";
import { judge } from "./judge.js";
import { must, terraform } from "./support.js";

// `judged: false` marks a fixture that has no root at its top, or needs other versions or providers than those installed.
const fixtures = fixturesOf("template-file").filter(({ output, judged = true }) => judged && fs.existsSync(output));

const ON_OPENTOFU_TOO = new Set([
  "count-references",
  "sensitive-variable",
  "template-from-variable",
  "templatestring-null-number-and-marks",
  "tofu-twin",
  "tofu-twin-ordering",
  "tofu-twin-provider",
  "tofu-twin-sensitive-local",
]);

const WITH_SKIPPED_BLOCKS = new Set(["text-round-a-file"]);

const runs = fixtures.flatMap((fixture) =>
  ["terraform", ...(ON_OPENTOFU_TOO.has(fixture.name) ? ["tofu"] : [])].map((binary) => [
    fixture.name,
    binary,
    fixture,
  ]),
);

test.concurrent.each(runs)("%s, judged by %s", async (_name, binary, fixture) => {
  const [applied] = await judge(fixture, { binary });
  const providers = await must(terraform(applied, ["providers"], { binary }));
  expect(providers.includes("hashicorp/template")).toBe(WITH_SKIPPED_BLOCKS.has(fixture.name));
});
