// Real Terraform judges what the generated trees do not cover.
import path from "node:path";
import { writeTree } from "../support/files.js";
import { fixturesOf } from "../support/fixtures.js";
import { judge, plannedChanges } from "./judge.js";
import { must, run, scratch, terraform, tfshift, tools } from "./support.js";

const JUDGED = new Set([
  "actions-and-ephemeral-resources",
  "calls-data-and-tests",
  "keys-named-after-references",
  "lists-that-a-condition-picks",
  "names-of-references",
  "plan-gives-root-variables",
  "subnets-routes-associations",
]);

const fixtures = new Map(fixturesOf("for-each").map((fixture) => [fixture.name, fixture]));

test.each([...JUDGED])("%s plans no change and applies from nothing", async (name) => {
  const isTerraformOnly = name.startsWith("actions");
  expect(await judge(fixtures.get(name), isTerraformOnly ? { binary: "terraform" } : {})).not.toEqual([]);
});

async function savePlan(directory, file, flags = []) {
  await must(terraform(directory, ["plan", "-out=saved", ...flags]));
  writeTree(directory, { [file]: await must(terraform(directory, ["show", "-json", "saved"])) });
}

test("the printed commands move each of two workspaces that disagree", async () => {
  const directory = scratch(fixtures.get("plans-disagree-on-an-index").input);
  const states = { a: ["north", "it's ${east}"], b: ["west", "north"] };
  const select = async (name) => {
    await must(terraform(directory, ["workspace", "select", "-or-create", name]));
    writeTree(directory, { "terraform.tfvars.json": JSON.stringify({ regions: states[name] }) });
  };
  await must(terraform(directory, ["init"]));
  for (const name of Object.keys(states)) {
    await select(name);
    await must(terraform(directory, ["apply", "-auto-approve"]));
    await savePlan(directory, `${name}.json`);
  }
  await savePlan(directory, "targeted.json", ["-target=terraform_data.region[0]"]);
  const migrate = (...flags) => tfshift(directory, ["migrate", "--also", "for-each", "--format", "json", ...flags]);
  expect(await migrate("--plan", "targeted.json")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("-target"),
  });

  const { nextSteps } = JSON.parse(await must(migrate("--plan", "a.json", "--plan", "b.json", "--moves", "commands")));
  for (const name of Object.keys(states)) {
    await select(name);
    const commands = nextSteps.find((step) => step.includes(`${name}.json`)).replace(/^.*\n/, "");
    await must(run(directory, ["sh", "-ec", commands]));
    expect(await plannedChanges(directory)).toEqual([]);
  }
});

test("a plan gives the keys of a data source, unless that waits for a resource", async () => {
  const counted = (name, more) => `data "local_file" "${name}" {
  filename = "names.txt"
  ${more}
}

resource "terraform_data" "${name}" {
  count = length(split(",", data.local_file.${name}.content))
  input = split(",", data.local_file.${name}.content)[count.index]
}
`;
  const main = (more) => `resource "terraform_data" "first" {}\n${counted("early", "")}${counted("late", more)}`;
  const directory = scratch({ "names.txt": "b,a", "main.tf": main("") });
  await must(terraform(directory, ["init"]));
  await must(terraform(directory, ["apply", "-auto-approve"]));
  writeTree(directory, { "main.tf": main("depends_on = [terraform_data.first]") });
  await savePlan(directory, "plan.json");
  const flags = ["migrate", "--only", "for-each", "--target", "1.4", "--plan", "plan.json", "--format", "json"];
  const codes = async () => JSON.parse(await must(tfshift(directory, flags))).findings.map(({ code }) => code);
  expect([await codes(), await codes()]).toEqual([["count-to-for-each", "keys-unknown"], ["keys-unknown"]]);
  expect(await plannedChanges(directory)).toEqual([]);
});

test("verify takes all variable files as one state, and check does not fail on a hint", async () => {
  const top = scratch();
  const directory = path.join(top, "live");
  const main =
    'variable "ports" {}\nvariable "other" {}\nresource "terraform_data" "port" {\n  count = length(var.ports)\n  input = var.ports[count.index]\n}\n';
  writeTree(directory, {
    "main.tf": main,
    "a.tfvars": "ports = [1, 2]\nother = 1",
    "b.tfvars": "ports = [3, 1]",
    "c.tfvars": "other = 2",
  });
  const files = ["a", "b", "c"].map((name) => `-var-file=${name}.tfvars`);
  await must(terraform(directory, ["init"]));
  await must(terraform(directory, ["apply", "-auto-approve", ...files]));
  expect(await must(tfshift(top, ["check"]))).toContain("--also for-each");
  const flags = ["verify", "live", "--format", "json", ...files.map((flag) => `-${flag}`)];
  const verify = async (...more) => JSON.parse(await must(tfshift(top, [...flags, ...more])));
  expect(JSON.parse((await tfshift(top, flags)).stdout)).toMatchObject({ verdict: "inconclusive", basis: "unchanged" });
  const verification = await verify("--also", "for-each", "--target", "1.4");
  expect(verification.verdict).toBe("same");
  expect(verification.notes.join()).toContain("pending fixes to live/main.tf");
});

test("each Terragrunt unit gets its own moves", async () => {
  const directory = scratch(fixtures.get("terragrunt-units").input);
  writeTree(directory, { "live/root.hcl": 'inputs = {\n  users = ["ines", "b\\"o $${x}"]\n}\n' });
  const env = { TG_TF_PATH: path.join(tools, "bin/terraform") };
  const terragrunt = (unit, ...args) =>
    must(run(path.join(directory, "live", unit), ["terragrunt", ...args, "-no-color"], { env }));
  for (const unit of ["a", "b"]) await terragrunt(unit, "apply", "-auto-approve");
  await must(tfshift(directory, ["migrate", "--only", "for-each", "--no-outside-vars"]));
  for (const unit of ["a", "b"])
    expect(await terragrunt(unit, "plan")).toMatch(/has moved to[^]*0 to add, 0 to change, 0 to destroy/);
});
