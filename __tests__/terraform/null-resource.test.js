import { planTexts } from "../../lib/commands/migration.ts";
import { selectTransforms } from "../../transforms/index.ts";

const TEXTS = {
  "main.tf": `terraform {
  required_version = ">= 1.9"
}

resource "null_resource" "a" {}

data "null_data_source" "b" {}

# tfshift-ignore
resource "null_resource" "kept" {}
`,
  "override.tf": 'resource "null_resource" "a" {}\n',
};

test("a default run only tells of the blocks, in one line", async () => {
  const { changes, findings, nextSteps } = await planTexts(TEXTS, selectTransforms({}));
  expect([changes, findings]).toEqual([[], []]);
  expect(nextSteps).toEqual([expect.stringMatching(/^2 blocks of the null provider .*`--also null-resource`\.$/)]);
});

test("the next steps name the versions, and the one apply that needs the provider", async () => {
  const { nextSteps } = await planTexts(TEXTS, selectTransforms({ also: ["null-resource"] }));
  expect(nextSteps).toEqual([
    expect.stringContaining("Terraform 1.9 or OpenTofu 1.10"),
    expect.stringContaining("needs the null provider for one more `init` and `apply`"),
  ]);
});
