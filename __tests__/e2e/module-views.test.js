// Each program that reads a module judges it: Terraform, OpenTofu and Terragrunt.
import fs from "node:fs";
import path from "node:path";
import { fixturesOf } from "../support/fixtures.js";
import { must, run, scratch, terraform, tfshift } from "./support.js";

const copyOf = (id, name) => scratch(fixturesOf(id).find((fixture) => fixture.name === name).input);

test.concurrent("a unit with files of its own and generated text plans no change", async () => {
  const tree = copyOf("template-file", "terragrunt-unit-files");
  const unit = path.join(tree, "live/prod");
  const terragrunt = (...args) => {
    fs.rmSync(path.join(unit, ".terragrunt-cache"), { recursive: true, force: true });
    return must(
      run(unit, ["terragrunt", ...args, "--no-color", "--non-interactive"], { env: { TG_TF_PATH: "terraform" } }),
    );
  };
  await terragrunt("apply", "-auto-approve");
  expect(await must(tfshift(tree, ["migrate", "--dry-run"]))).toContain("terragrunt.hcl");
  await must(tfshift(tree, ["migrate"]));
  expect(await terragrunt("plan")).toContain("No changes.");
});

test.concurrent.each([
  ["terraform", "tofu-twin-moves"],
  ["tofu", "tofu-twin-moves"],
  ["tofu", "tofu-twin-keys-differ"],
])("%s only moves the instances of %s", async (binary, name) => {
  const tree = copyOf("count-variable", name);
  const inRoot = (...args) => must(terraform(path.join(tree, "live"), args, { binary }));
  await inRoot("init");
  await inRoot("apply", "-auto-approve");
  await must(tfshift(tree, ["migrate", "--count-style", "for-each"]));
  expect(await inRoot("plan")).toMatch(/has moved to[^]*0 to add, 0 to change, 0 to destroy/);
});

test.concurrent.each([
  ["terraform", "query", ["validate", "-query"]],
  ["tofu", "backend", ["validate"]],
])("%s still finds the locals that a %s reads", async (binary, root, check) => {
  const tree = copyOf("count-variable", "locals-read-outside-resources");
  await must(tfshift(tree, ["migrate"]));
  await must(terraform(path.join(tree, root), ["init"], { binary }));
  expect(await must(terraform(path.join(tree, root), check, { binary }))).toContain("The configuration is valid");
});
