// What the user's plans and variable files may be, and what becomes of them.
import fs from "node:fs";
import path from "node:path";
import { planPaths, planTexts, UsageError } from "../../api/index.ts";
import { planTexts as planWith } from "../../lib/commands/migration.ts";
import { forEach } from "../../transforms/for-each/index.ts";
import { projectRoot, readTree, scratch } from "../support/files.js";

const inputOf = (name) => readTree(path.join(projectRoot, "__testfixtures__/for-each", name, "input"));
const REGIONS = inputOf("plans-disagree-on-an-index");
const SITES = inputOf("plan-gives-root-variables");
const PLAN = JSON.parse(REGIONS["plans/1.json"]);

const run = (texts, options) => planTexts(texts, { only: ["for-each"], ...options });
const withPlan = (plan, texts = {}) =>
  run({ ...REGIONS, ...texts, "p.json": typeof plan === "string" ? plan : JSON.stringify(plan) }, { plan: ["p.json"] });
const afterOf = (texts, { changes }) => ({
  ...texts,
  ...Object.fromEntries(changes.map(({ file, after }) => [file, after])),
});
const codesOf = ({ findings }) => findings.map(({ code }) => code);
const keysOf = ({ changes }) =>
  changes.flatMap(({ after }) => Array.from(after.matchAll(/to {3}= .*\["(.*)"\]$/gm), ([, key]) => key));
const edited = (from, to) => ({ "main.tf": REGIONS["main.tf"].replace(from, to) });

const counted = (list, rest) => `${rest}
locals {
  list = ${list}
}
resource "terraform_data" "it" {
  count = length(local.list)
  input = local.list[count.index]
}
`;

describe("a plan", () => {
  test.each([
    ["is cut short", REGIONS["plans/1.json"].slice(0, 200), /^p\.json:1:\d+: This is not valid JSON/],
    ["is binary", "PK\u0003\u0004", "p.json: This is a binary plan"],
    ["is a state", { lineage: "x" }, "This is a state"],
    ["is errored", { ...PLAN, errored: true }, "Terraform met an error"],
    ["is targeted", { ...PLAN, complete: false }, "as one made with -target"],
    [
      "is targeted by OpenTofu",
      { ...PLAN, complete: undefined, resource_changes: PLAN.resource_changes.slice(1) },
      "-target",
    ],
    ["has no configuration", { ...PLAN, configuration: undefined }, "lacks its configuration"],
    ["is of another root", SITES["plans/1.json"], "it has no var.regions"],
  ])("that %s is an error", async (_, plan, message) => {
    await expect(withPlan(plan)).rejects.toThrow(message);
    await expect(withPlan(plan)).rejects.toBeInstanceOf(UsageError);
  });

  test.each([
    [edited('"region"', '"zone"'), "it has no terraform_data.zone"],
    [{ "more.tf": 'resource "terraform_data" "new" {}\n' }, "it has no terraform_data.new"],
    [
      edited(/var\.regions/g, 'concat(var.regions, ["x"])'),
      "it has 2 instances of terraform_data.region, and the code makes 3",
    ],
    [
      edited(/var\.regions/g, "reverse(var.regions)"),
      "it gives triggers_replace of terraform_data.region[0] another value",
    ],
  ])("of other code is an error", async (texts, message) => {
    await expect(withPlan(PLAN, texts)).rejects.toThrow(message);
  });

  test("is not compared with what is converted already", async () => {
    const options = { plan: ["plans/1.json", "plans/2.json"] };
    const again = await run(afterOf(SITES, await run(SITES, options)), options);
    expect([again.changes, again.findings]).toEqual([[], []]);
  });

  test("gives away nothing but keys", async () => {
    const secret = await withPlan(PLAN, edited("type =", "sensitive = true\n  type ="));
    const repeated = await withPlan(REGIONS["plans/1.json"].replaceAll("east", "north"));
    expect([codesOf(secret), codesOf(repeated)]).toEqual([["keys-sensitive"], ["keys-unfit"]]);
    expect(JSON.stringify([secret, repeated])).not.toMatch(/north|east/);
  });

  test("may be saved by PowerShell, and outside the tree", async () => {
    const cwd = scratch({ "live/main.tf": REGIONS["main.tf"] });
    fs.writeFileSync(path.join(cwd, "a=b.json"), Buffer.from(`\uFEFF${REGIONS["plans/1.json"]}`, "utf16le"));
    const options = { cwd, only: ["for-each"], target: "1.1" };
    expect(keysOf(await planPaths(["live"], { ...options, plan: ["live/=a=b.json"] }))).toEqual(["north", "east"]);
    await expect(planPaths(["live"], { ...options, plan: ["a=b.json"] })).rejects.toThrow("--plan DIR=a=b.json");
  });

  test("goes to the one of several repositories that it is about", async () => {
    const repositories = ["a", "b"].flatMap((name) => [
      [`${name}/main.tf`, REGIONS["main.tf"]],
      [`${name}/.git/HEAD`, ""],
    ]);
    const cwd = scratch({ ...Object.fromEntries(repositories), "p.json": REGIONS["plans/1.json"] });
    const migration = await planPaths(["a", "b"], { cwd, only: ["for-each"], target: "1.1", plan: ["b=p.json"] });
    expect(codesOf(migration)).toEqual(["keys-unseen", "count-to-for-each"]);
    expect(migration.findings[0].help).toContain("`--plan a=plan.json`");
    expect((await planPaths(["a", "b"], { cwd })).nextSteps).toEqual([expect.stringMatching(/^2 counts over a list/)]);
  });
});

describe("a variable file", () => {
  const withFile = (name, text, texts = {}) => run({ ...REGIONS, ...texts, [name]: text }, { varFile: [name] });

  test.each([
    ["regions = [", /^v\.tfvars:1:\d+: /],
    ["regions = var.other", "v.tfvars:1:11: A variable file takes no references"],
    ["regions {\n}", "takes no blocks"],
    ['regions = "a"', "does not fit its type"],
    ['zones = ["a"]', "The root declares none of the variables"],
  ])("with %j is an error", async (text, message) => {
    await expect(withFile("v.tfvars", text)).rejects.toThrow(message);
  });

  test("overrides those that Terraform loads, and may be JSON, in which text stays text", async () => {
    const migration = await withFile("v.json", '{"regions": ["${a}", 7]}', { "z.auto.tfvars": 'regions = ["z"]' });
    expect(keysOf(migration)).toEqual(["$${a}", "7"]);
  });

  test("that Terraform would load and that does not parse leaves the keys unseen", async () => {
    const texts = { ...REGIONS, "terraform.tfvars": 'regions = ["a"]', "z.auto.tfvars": "regions = [" };
    const [finding] = (await run(texts, { outsideVars: false })).findings;
    expect(finding).toMatchObject({ code: "keys-unseen", message: expect.stringContaining("z.auto.tfvars") });
  });

  test("that shares no variable with the others is also read together with each", async () => {
    const texts = {
      "main.tf": counted(
        "var.on ? var.names : []",
        'variable "on" {\n  default = false\n}\nvariable "names" {\n  default = []\n}',
      ),
      "common.tfvars": "on = true",
      "dev.tfvars": 'names = ["a"]',
      "prod.tfvars": 'names = ["a", "b"]',
    };
    const keysWith = async (...names) =>
      keysOf(await run(texts, { target: "1.9", varFile: names.map((name) => `${name}.tfvars`) }));
    expect(await keysWith("common", "dev")).toEqual(["a"]);
    expect(await keysWith("common", "dev", "prod")).toEqual(["a", "b"]);
  });

  test("that was not passed is named in a note", async () => {
    const migration = await withFile("v.tfvars", 'regions = ["a", "b"]', { "env/prod.tfvars": 'regions = ["c"]' });
    expect(migration.findings[0].notes).toEqual([expect.stringContaining("a state that uses env/prod.tfvars.")]);
  });
});

test.each([
  ['inputs = merge(read_terragrunt_config("x").inputs, { regions = ["a"] })', ["a"]],
  ['inputs = merge({ regions = ["a"] }, read_terragrunt_config("x").inputs)', []],
  ["inputs = { regions = dependency.x.outputs.regions }", []],
  ['include {\n  path = get_env("ROOT")\n}', []],
  ['inputs = { regions = ["a"] }\nterraform {\n  extra_arguments "x" {\n    optional_var_files = ["y"]\n  }\n}', []],
  ["", ["default"]],
])("a unit with %j has the keys %j", async (unit, keys) => {
  const texts = { ...REGIONS, ...edited("type =", 'default = ["default"]\n  type ='), "terragrunt.hcl": `${unit}\n` };
  expect(keysOf(await run(texts, { outsideVars: false }))).toEqual(keys);
});

test.each([
  ["", "true", 'var.it == true ? ["bool"] : ["text"]', ["text"]],
  ["type = bool", "true", 'var.it == true ? ["bool"] : ["text"]', ["bool"]],
  ["type = any", "true", 'var.it == true ? ["bool"] : ["text"]', ["bool"]],
  ["type = string", '"1.10"', '["v${var.it}"]', ["v1.10"]],
  ["type = any", '"1.10"', '["v${var.it}"]', []],
  ["", '["a"]', "flatten([var.it])", []],
])("a variable with %j gets the input %s through the environment", async (type, input, list, keys) => {
  const texts = {
    "main.tf": counted(list, `variable "it" { ${type} }`),
    "terragrunt.hcl": `inputs = { it = ${input} }\n`,
  };
  expect(keysOf(await run(texts, { outsideVars: false, target: "1.9" }))).toEqual(keys);
});

describe("a terragrunt.hcl that another unit includes", () => {
  const withParent = (inputs, options) =>
    run(
      {
        "app/main.tf": counted("var.names", 'variable "names" { type = list(string) }'),
        "live/terragrunt.hcl": `terraform {\n  source = "\${get_parent_terragrunt_dir()}/../app"\n}\ninputs = { ${inputs} }\n`,
        "live/eu/terragrunt.hcl": 'include {\n  path = find_in_parent_folders()\n}\ninputs = { names = ["b"] }\n',
      },
      { outsideVars: false, target: "1.9", ...options },
    );

  test("has no state if it lacks a value", async () => {
    expect(keysOf(await withParent(""))).toEqual(["b"]);
  });

  test("may have a state, which only commands can move", async () => {
    expect(codesOf(await withParent('names = ["a"]'))).toEqual(["cannot-move"]);
    const { nextSteps } = await withParent('names = ["a"]', { moves: "commands" });
    expect(nextSteps).toContainEqual(expect.stringMatching(/^In live, [^]*it\["a"\]/));
  });
});

test("a root that others call holds moves only if they suit those calls too", async () => {
  const root = {
    ...REGIONS,
    "backend.tf": 'terraform {\n  backend "local" {}\n}\n',
    "terraform.tfvars": 'regions = ["a", "b"]',
  };
  const calling = (regions) => ({
    ...root,
    "other/main.tf": `module "it" {\n  source  = "../"\n  regions = ${regions}\n}\n`,
  });
  expect(codesOf(await run(calling('["b"]'), { outsideVars: false }))).toEqual(["keys-clash"]);
  expect(keysOf(await run(calling('["a", "b", "c"]'), { outsideVars: false }))).toEqual(["a", "b", "c"]);
});

test("an attribute that is left blank is no key", async () => {
  const texts = {
    ...REGIONS,
    ...edited("list(string)", "any"),
    "terraform.tfvars": 'regions = [{ ip = "", zone = "a" }]',
  };
  expect(keysOf(await run(texts, { outsideVars: false }))).toEqual(["a"]);
});

test("commands serve states that disagree, and a Terraform without moved blocks", async () => {
  const texts = { ...REGIONS, "versions.tf": 'terraform {\n  required_version = ">= 0.13"\n}\n' };
  const migration = await run(texts, { plan: ["plans/1.json", "plans/2.json"], moves: "commands" });
  expect([migration.changes.map(({ file }) => file), keysOf(migration)]).toEqual([["main.tf"], []]);
  expect(migration.nextSteps[1]).toBe(`With the state of plans/1.json selected, run:
  terraform state mv 'terraform_data.region[0]' 'terraform_data.region["north"]'
  terraform state mv 'terraform_data.region[1]' 'terraform_data.region["east"]'`);
  expect(migration.nextSteps[2]).toContain(`'terraform_data.region[1]' 'terraform_data.region["west"]'`);
});

describe("the transform", () => {
  const LITERAL = inputOf("literal-list-behind-switch");

  test.each([
    [{}, false, true],
    [{ unsafe: true }, false, true],
    [{ skip: ["for-each"] }, false, false],
    [{ exclude: ["main.tf"] }, false, false],
    [{ only: ["count-variable"] }, false, false],
    [{ also: ["for-each"] }, true, false],
    [{ countStyle: "for-each" }, true, false],
    [{ countStyle: "for-each", only: ["count-variable"] }, true, false],
    [{ countStyle: "for-each", only: ["template-file"] }, false, false],
    [{ countStyle: "for-each", skip: ["for-each"] }, false, false],
  ])("with %j runs: %s, and is hinted at: %s", async (options, runs, isHinted) => {
    const { findings, nextSteps } = await planTexts(LITERAL, options);
    expect([findings.length > 0, nextSteps.some((step) => step.includes("`--also for-each`"))]).toEqual([
      runs,
      isHinted,
    ]);
  });

  test("is not hinted at for a published module", async () => {
    expect((await planTexts(inputOf("published-module"))).nextSteps).toEqual([]);
  });

  test("has to be named along with its evidence", async () => {
    await expect(planTexts(REGIONS, { plan: ["plans/1.json"] })).rejects.toThrow("Add --also for-each.");
  });

  test("takes a few rounds for any number of counts", async () => {
    const numbers = Array.from({ length: 300 }, (_, number) => number);
    const block = (n) =>
      `resource "terraform_data" "r${n}" {\n  count = local.n${n}\n  input = local.l${n}[count.index]\n}\n`;
    const locals = (line) => `locals {\n${numbers.map(line).join("")}}\n`;
    const main = [
      locals((n) => `  l${n} = ["b", "a"]\n`),
      locals((n) => `  n${n} = length(local.l${n})\n`),
      ...numbers.map(block),
    ];
    let rounds = 0;
    const migration = await planWith(
      { "main.tf": main.join("\n") },
      { transforms: [forEach], target: "1.1", onProgress: () => rounds++ },
    );
    expect(keysOf(migration)).toHaveLength(600);
    expect(migration.changes[0].after.match(/^locals/gm)).toHaveLength(1);
    expect(rounds).toBeLessThan(5);
  });
});
