// `verify --all`, `state-steps --all` and the report's next steps, over roots, workspaces and Terragrunt units.
import fs from "node:fs";
import path from "node:path";
import { projectRoot, writeTree } from "../support/files.js";
import { must, run, scratch, terraform, tfshift, toolsEnv } from "./support.js";
import { apply, committed, onlyProviders, report, verify } from "./verify-support.js";

const motd = (text) => `data "template_file" "motd" { template = "hello ${text}" }
resource "terraform_data" "motd" { triggers_replace = data.template_file.motd.rendered }
`;
const table = ({ roots }) => roots.map((row) => `${row.path} ${row.workspace} ${row.status}`);

function replaceIn(directory, file, from, to) {
  writeTree(directory, { [file]: fs.readFileSync(path.join(directory, file), "utf8").replace(from, to) });
}

/** Runs a script where the template provider cannot be installed, with `tfshift` on the PATH. */
function runWithoutProvider(cwd, script, config) {
  const bin = scratch({ tfshift: `#!/bin/sh\nexec "${process.execPath}" "${projectRoot}/dist/tfshift.js" "$@"\n` });
  fs.chmodSync(path.join(bin, "tfshift"), 0o755);
  return run(cwd, ["sh"], {
    input: script,
    env: { TF_CLI_CONFIG_FILE: config, PATH: bin + path.delimiter + toolsEnv.PATH },
  });
}

/** The commands of the report's step for where the provider cannot be installed. */
async function printedSteps(directory, ...args) {
  const { nextSteps } = JSON.parse(await must(tfshift(directory, ["migrate", "--format", "json", ...args])));
  return nextSteps
    .find((step) => step.startsWith("Where it cannot be installed"))
    .match(/^ {2}.*/gm)
    .join("\n");
}

describe("roots and workspaces", () => {
  let applied;

  beforeAll(async () => {
    applied = await committed({
      "envs/a/main.tf": motd("${terraform.workspace}"),
      "envs/it's b/main.tf": motd("${terraform.workspace}"),
      "envs/plain/main.tf": 'resource "terraform_data" "other" {}\n',
      "modules/unused/main.tf": motd("nobody"),
    });
    const [a, b] = ["a", "it's b"].map((name) => path.join(applied, "envs", name));
    await Promise.all([apply(a), apply(b)]);
    await must(terraform(b, ["workspace", "new", "blue"]));
    await must(terraform(b, ["apply", "-auto-approve"]));
    await must(terraform(b, ["workspace", "new", "spare"]));
  });

  test("the pending fixes pass, in one table", async () => {
    expect(await verify(scratch(applied), ["--all"])).toEqual({
      code: 0,
      stderr: "",
      stdout: `Root         Workspace  Result     Sites compared
envs/a       default    same       1 of 1
envs/it's b  default    same       1 of 1
envs/it's b  blue       same       1 of 1
envs/it's b  spare      empty      -
envs/plain   -          untouched  -

Same: 3 same, 1 empty, 1 untouched.
`,
    });
  });

  test("a difference in one workspace outweighs a root that fails, and nothing compared is no pass", async () => {
    const directory = scratch(applied);
    await must(tfshift(directory, ["migrate"]));
    expect(await report(directory, ["--all"])).toMatchObject({ code: 2, verdict: "inconclusive" });
    replaceIn(directory, "envs/it's b/main.tf", "${terraform.workspace}", "default");
    writeTree(directory, { "envs/a/terraform.tfstate": "{" });
    const result = await report(directory, ["--all", "--base", "HEAD"]);
    expect(table(result).slice(0, 3)).toEqual([
      "envs/a default failed",
      "envs/it's b default same",
      "envs/it's b blue different",
    ]);
    expect(result.code).toBe(1);
    expect(await report(directory, ["--all", "envs/a", "--base", "HEAD"])).toMatchObject({
      code: 2,
      verdict: "failed",
    });
  });

  test("one script frees every state", async () => {
    const [directory, config] = [scratch(applied), onlyProviders()];
    expect(await printedSteps(directory)).not.toContain("modules/unused");
    for (const name of ["a", "it's b"])
      fs.rmSync(path.join(directory, "envs", name, ".terraform"), { recursive: true });
    const script = await must(tfshift(directory, ["state-steps", "--all"], { env: { PATH: "" } }));
    await must(runWithoutProvider(directory, script, config));
    for (const [name, workspace] of [
      ["a", "default"],
      ["it's b", "default"],
      ["it's b", "blue"],
    ])
      await must(
        terraform(path.join(directory, "envs", name), ["plan", "-detailed-exitcode"], {
          config,
          env: { TF_WORKSPACE: workspace },
        }),
      );
  });
});

describe("Terragrunt units", () => {
  const unit = (name, rest = "") => `terraform { source = "../../modules/app" }\ninputs = { name = ${name} }\n${rest}`;
  const remoteState = (rest) => `remote_state {
  backend = "local"
  config  = { path = "\${get_terragrunt_dir()}/kept.tfstate" }
  ${rest}
}
`;
  const UNITS = ["cached", "generated", "passed"];
  const terragrunt = (directory, name, args, env) =>
    must(run(path.join(directory, "live", name), ["terragrunt", ...args], { env }));
  let applied;

  beforeAll(async () => {
    applied = await committed({
      ".gitignore": ".terra*\n*.tfstate*\n",
      "modules/app/main.tf": `variable "name" {}\n${motd("$${name}").replace(" }", "\n  vars = { name = var.name }\n}").replace("{ template", "{\n  template")}output "name" { value = var.name }\n`,
      "live/cached/terragrunt.hcl": unit(
        "dependency.other.outputs.name",
        'dependency "other" { config_path = "../generated" }\n',
      ),
      "live/generated/terragrunt.hcl": unit(
        '"g"',
        remoteState('generate = { path = "backend.tf", if_exists = "overwrite" }'),
      ),
      "live/passed/terragrunt.hcl": unit('"p"', remoteState("")),
      "live/passed/backend.tf": 'terraform {\n  backend "local" {}\n}\n',
    });
    for (const name of UNITS.toReversed()) await terragrunt(applied, name, ["apply", "-auto-approve"]);
  }, 120_000);

  // The tests share one tree, since Terragrunt's cache goes by its path.
  test("are planned through terragrunt, wherever their state is", async () => {
    expect(table(await report(applied, ["--all"]))).toEqual(UNITS.map((name) => `live/${name} default same`));
  }, 120_000);

  test("are freed by the printed steps whatever their order, and a difference shows", async () => {
    const config = onlyProviders();
    const steps = await printedSteps(applied);
    expect(steps).not.toMatch(/terraform /);
    replaceIn(applied, "modules/app/main.tf", "hello", "bye");
    expect(
      await report(applied, ["live/generated", "--base", "HEAD"], { env: { TF_CLI_CONFIG_FILE: config } }),
    ).toMatchObject({ code: 1, basis: "migrated-only" });
    replaceIn(applied, "modules/app/main.tf", "bye", "hello");

    for (const name of UNITS.slice(1))
      fs.rmSync(path.join(applied, "live", name, ".terragrunt-cache"), { recursive: true });
    // The first unit reads the outputs of the second.
    await must(runWithoutProvider(applied, steps, config));
    for (const name of UNITS)
      await terragrunt(applied, name, ["plan", "-detailed-exitcode"], { TF_CLI_CONFIG_FILE: config });
  }, 120_000);

  test("need terragrunt", async () => {
    const { code, stderr } = await verify(applied, ["live/passed"], { env: { PATH: "" } });
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("terragrunt is not on the PATH") });
  });
});

describe.each(["terraform", "tofu"])("a state of Terraform 0.12, with %s", (binary) => {
  const instance = (attributes) => [{ schema_version: 0, attributes }];
  const FILES = {
    "main.tf":
      'data "template_file" "motd" { template = "hello" }\nresource "null_resource" "motd" { triggers = { text = data.template_file.motd.rendered } }\n',
    ...(binary === "tofu" && { "versions.tofu": "" }),
    "terraform.tfstate": JSON.stringify({
      version: 4,
      terraform_version: "0.12.31",
      serial: 1,
      lineage: "00000000-0000-0000-0000-000000000001",
      outputs: {},
      resources: [
        {
          mode: "data",
          type: "template_file",
          name: "motd",
          provider: "provider.template",
          instances: instance({ id: "1", rendered: "hello", template: "hello" }),
        },
        {
          mode: "managed",
          type: "null_resource",
          name: "motd",
          provider: "provider.null",
          instances: instance({ id: "2", triggers: { text: "hello" } }),
        },
      ],
    }),
  };

  test.each([
    ["the report's steps", (_directory, printed) => printed],
    ["state-steps", (directory) => must(tfshift(directory, ["state-steps"], { input: FILES["terraform.tfstate"] }))],
    ["state-steps --all", (directory) => must(tfshift(directory, ["state-steps", "--all"]))],
  ])("plans no change after %s", async (_, scriptFor) => {
    const [directory, config] = [scratch(FILES), onlyProviders("null")];
    const script = await scriptFor(directory, await printedSteps(directory));
    expect(script).toContain(`${binary} `);
    await must(runWithoutProvider(directory, script, config));
    await must(terraform(directory, ["plan", "-detailed-exitcode"], { binary, config }));
  });

  test("is verified as it is", async () => {
    expect(await report(scratch(FILES))).toMatchObject({ code: 0, basis: "both", sites: { compared: 1 } });
  });
});

test("the steps use what the tree's programs have", async () => {
  const old = scratch({ "app/main.tf": `terraform { required_version = "~> 0.13.0" }\n${motd("old")}` });
  const { stdout } = await tfshift(old, ["check"]);
  expect(stdout).toContain("(cd app && terraform state rm data.template_file.motd)");
  expect(stdout).not.toMatch(/-chdir|-refresh-only/);

  const open = scratch({ "main.tf": motd("open") });
  await must(terraform(open, ["init"], { binary: "tofu" }));
  const said = (await tfshift(open, ["check"])).stdout;
  expect(said).toContain("tofu apply -refresh-only");
  expect(said).not.toMatch(/^ +terraform /m);
});
