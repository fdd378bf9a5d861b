// Real Terraform judges a fixture: no change on the old state, and a working apply from nothing.
import fs from "node:fs";
import path from "node:path";
import { must, scratch, terraform, tfshift } from "./support.js";

function flagsOf({ transforms, options }) {
  const flags = Object.entries(options).flatMap(([name, values]) =>
    [values].flat().map((value) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}=${value}`),
  );
  return [...flags, "--only", transforms.join(",")];
}

async function apply(directory, vars, tool) {
  fs.writeFileSync(path.join(directory, "judge.auto.tfvars.json"), JSON.stringify(vars));
  await must(terraform(directory, ["init"], tool));
  await must(terraform(directory, ["apply", "-auto-approve"], tool));
  return JSON.parse(fs.readFileSync(path.join(directory, "terraform.tfstate"), "utf8"));
}

/** Which managed resource waits for which: no plan shows a lost ordering. */
export function orderings({ resources }) {
  return resources
    .filter(({ mode }) => mode === "managed")
    .flatMap(({ module = "", type, name, instances }) =>
      instances.flatMap(({ dependencies = [] }) =>
        dependencies
          .filter((address) => !/(^|\.)data\./.test(address))
          .map((address) => `${module} ${type}.${name} ${address}`)
          // Such an object may have moved since.
          .map((ordering) => ordering.replaceAll("null_resource.", "terraform_data.")),
      ),
    );
}

export async function plannedChanges(directory, tool) {
  await must(terraform(directory, ["init"], tool));
  await must(terraform(directory, ["plan", "-out=plan"], tool));
  const plan = JSON.parse(await must(terraform(directory, ["show", "-json", "plan"], tool)));
  const resources = (plan.resource_changes ?? [])
    .filter(({ mode }) => mode === "managed")
    .map(({ address, change }) => [address, change]);
  return [...resources, ...Object.entries(plan.output_changes ?? {})].filter(
    ([, { actions }]) => actions.join() !== "no-op",
  );
}

/**
 * Takes a fixture of support/fixtures.js. Its case.json may give `vars`, sets of root variables to try, and
 * `outputs`, the right values for an input that fails today. Resolves to the migrated directories, applied.
 */
export async function judge(fixture, tool = {}) {
  const migrated = scratch(fixture.input);
  await must(tfshift(migrated, ["migrate", ...flagsOf(fixture)]));
  const isTidy = async (directory) => (await terraform(directory, ["fmt", "-check", "-recursive"], tool)).code === 0;
  if (await isTidy(fixture.input)) expect(await isTidy(migrated)).toBe(true);

  const applied = [];
  for (const vars of fixture.vars ?? [{}]) {
    const fresh = scratch(migrated);
    const state = await apply(fresh, vars, tool);
    applied.push(fresh);
    if (fs.existsSync(path.join(fresh, "tests"))) await must(terraform(fresh, ["test"], tool));
    if (fixture.outputs) {
      expect(Object.fromEntries(Object.entries(state.outputs).map(([name, { value }]) => [name, value]))).toEqual(
        fixture.outputs,
      );
      continue;
    }
    const upgraded = scratch(fixture.input);
    const oldState = await apply(upgraded, vars, tool);
    await must(tfshift(upgraded, ["migrate", ...flagsOf(fixture)]));
    expect(await plannedChanges(upgraded, tool)).toEqual([]);
    expect(orderings(state)).toEqual(expect.arrayContaining(orderings(oldState)));
  }
  return applied;
}
