// Terraform runs generated providers before and after the migration. PROVIDERS=200 tries more, and SEED others:
// SEED=57 PROVIDERS=1 is that one alone, on both protocols.
import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { writeTree } from "../support/files.js";
import { mayKeep, providerOf, seeded } from "./computed-block-seeds.js";
import { must, run, scratch, terraform, tfshift } from "./support.js";

const [first, total] = [Number(process.env.SEED ?? 1), Number(process.env.PROVIDERS ?? 24)];
const BATCH = 100;
/** The batches run side by side. */
const TIMEOUT_MS = 600_000 * Math.ceil(total / BATCH);
const LEAST_CONVERTED = 0.5;

/** The name of each instance when it is created and when it is updated. The API has no items for "none". */
const NAMES = { fills: ["none1", "some2"], empties: ["some1", "none2"], changes: ["some1", "some2"] };
const ADDRESS = "example.com/test/demo";

const all = Array.from({ length: total }, (_, index) => seeded(first + index));
const batches = all
  .filter((_, index) => index % BATCH === 0)
  .flatMap(({ seed }) =>
    [5, 6].map((protocol) => {
      const batch = all.slice(seed - first, seed - first + BATCH);
      return [seed, protocol, batch.filter((one) => total === 1 || one.seed % 2 === protocol % 2)];
    }),
  )
  .filter(([, , shapes]) => shapes.length > 0);

/** Returns a CLI configuration that has Terraform use the binary. */
async function build(home) {
  const directory = scratch();
  const args = ["go", "build", "-ldflags=-s -w", "-o", path.join(directory, "terraform-provider-demo"), "."];
  await must(run(home, args, { env: { GOFLAGS: "-mod=mod -trimpath -buildvcs=false" } }));
  writeTree(directory, {
    rc: `provider_installation {\n  dev_overrides { "${ADDRESS}" = ${JSON.stringify(directory)} }\n}\n`,
  });
  return path.join(directory, "rc");
}

/** A data source takes its name from a resource that changes, and so is read during apply. */
function configuration(users, round) {
  const names = Object.fromEntries(Object.entries(NAMES).map(([key, both]) => [key, both[round]]));
  const each = `  for_each = ${JSON.stringify(names)}\n`;
  return [
    `terraform {\n  required_providers {\n    demo = { source = "${ADDRESS}" }\n  }\n}\n`,
    `resource "terraform_data" "name" {\n${each}  input = each.value\n}\n`,
    ...users.map(({ name, shape: { mode, parent } }) => {
      const [keyword, value] =
        mode === "resource" ? [mode, "each.value"] : ["data", "terraform_data.name[each.key].output"];
      return `${keyword} "demo_${name}" "this" {\n${each}  name = ${value}\n${parent && "  rules { port = 80 }\n  rules { port = 443 }\n"}}\n`;
    }),
  ].join("");
}

const userAt = (address = "") => /demo_(s\d+[ab])\b/.exec(address)?.[1];

/** One apply on a copy of a state. A block that the provider fills makes it fail, but the values are saved all the same. */
async function apply(config, users, round, state, flags = []) {
  const directory = scratch({ "main.tf": configuration(users, round) });
  const file = path.join(directory, "terraform.tfstate");
  if (state) {
    const resources = state.resources.filter(
      ({ type }) => !userAt(type) || users.some(({ name }) => name === userAt(type)),
    );
    fs.writeFileSync(file, JSON.stringify({ ...state, resources }).replaceAll('"status":"tainted",', ""));
  }
  const { stdout } = await terraform(directory, ["apply", "-auto-approve", "-json", ...flags], { config });
  const events = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return {
    errors: events.flatMap(({ diagnostic }) => (diagnostic?.severity === "error" ? [diagnostic] : [])),
    changes: events.flatMap(({ type, change }) => (type === "planned_change" ? [change] : [])),
    state: fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : undefined,
  };
}

function valuesOf({ resources }, name) {
  const { instances } = resources.find(({ type }) => userAt(type) === name);
  return Object.fromEntries(instances.map(({ index_key: key, attributes }) => [key, attributes]));
}

/** What the blocks gave is the standard. */
async function originalStates(config, users) {
  const step = async (...args) => {
    const { errors, state } = await apply(config, users, ...args);
    expect(errors.filter(({ summary }) => summary !== "Provider produced inconsistent result after apply")).toEqual([]);
    return state;
  };
  const created = await step(0);
  const read = await step(0, created, ["-refresh-only"]);
  const updated = await step(1, read);
  return { created, read, updated, readAgain: await step(1, updated, ["-refresh-only"]) };
}

async function faultsOf(config, everyone, old) {
  const faults = [];
  let users = everyone;
  const blame = (user, what) => {
    faults.push(`${user.name}: ${what} ${JSON.stringify({ ...user, shape: { ...user.shape, users: undefined } })}`);
    users = users.filter((other) => other !== user);
  };
  const step = async (title, round, from, expected, actions) => {
    const { errors, changes, state } = await apply(config, users, round, from);
    if (errors.length > 0) {
      const placeOf = (error) => userAt(error.address ?? error.detail);
      const failing = users.filter(({ name }) => errors.some((error) => placeOf(error) === name));
      if (failing.length === 0) throw new Error(`${title}: ${JSON.stringify(errors)}`);
      for (const user of failing)
        blame(user, `${title} fails: ${errors.find((error) => placeOf(error) === user.name).detail}`);
      // An error in the plan kept the others from being applied.
      return step(title, round, from, expected, actions);
    }
    for (const user of users) {
      const stray = changes.find(
        ({ resource, action }) => userAt(resource.addr) === user.name && !actions.includes(action),
      );
      const [was, now] = [expected, state].map((one) => valuesOf(one, user.name));
      const kept = round === 1 && user.update && mayKeep(user) ? valuesOf(old.read, user.name) : {};
      const wrong = Object.keys(NAMES).find(
        (key) =>
          !isDeepStrictEqual(now[key], was[key]) && !isDeepStrictEqual(now[key], { ...kept[key], name: was[key].name }),
      );
      if (stray) blame(user, `${title} plans to ${stray.action} it.`);
      else if (wrong) blame(user, `${title} gives ${JSON.stringify(now[wrong])} for ${JSON.stringify(was[wrong])}.`);
    }
    return state;
  };
  const created = await step("create", 0, undefined, old.created, ["create", "read"]);
  const updated = await step("update", 1, created, old.updated, ["update", "read"]);
  await step("the apply after the update", 1, updated, old.readAgain, []);
  const read = await step("reading the old state", 0, old.created, old.read, []);
  await step("updating the old state", 1, read, old.updated, ["update", "read"]);
  return faults;
}

test.concurrent.each(batches)(
  "the seeds from %i on give as attributes what they gave as blocks, on protocol %i",
  async (_, protocol, shapes) => {
    const home = scratch(providerOf(shapes, protocol));
    await must(run(home, ["gofmt", "-w", "."]));
    const original = await build(home);
    const { findings } = JSON.parse(
      await must(tfshift(home, ["migrate", "--only", "computed-block", "--format", "json"])),
    );
    const findingsOf = ({ seed }) => findings.filter(({ file }) => file === `s${seed}.go`);
    expect(shapes.filter((shape) => findingsOf(shape).length === 0)).toEqual([]);
    expect(await must(run(home, ["gofmt", "-l", "."]))).toBe("");

    const converted = shapes.filter((shape) => findingsOf(shape).every(({ status }) => status === "fixed"));
    const users = converted.flatMap((shape) => shape.users.map((user) => ({ ...user, shape })));
    const [migrated, old] = await Promise.all([build(home), originalStates(original, users)]);
    expect(await faultsOf(migrated, users, old)).toEqual([]);
    expect(converted.length).toBeGreaterThanOrEqual(Math.floor(shapes.length * LEAST_CONVERTED));
  },
  TIMEOUT_MS,
);
