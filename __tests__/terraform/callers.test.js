// Who calls a module and what it calls, where that is more than a relative path in a .tf file.
import fs from "node:fs";
import path from "node:path";
import { planPaths, planTexts } from "../../lib/commands/migration.ts";
import { textOf } from "../../lib/core/source.ts";
import { outsideCallersOf } from "../../lib/terraform/callers/outside.ts";
import { unitsRunning } from "../../lib/terraform/callers/terragrunt.ts";
import { variableSources } from "../../lib/terraform/module-calls.ts";
import { selectTransforms } from "../../transforms/index.ts";
import { countedModule } from "../count-variable/support.js";
import { git, repository } from "../engine/support.js";
import { scratch, writeTree } from "../support/files.js";
import { projectWith } from "./project.js";

const { transforms } = selectTransforms({});
const summary = ({ findings }) => findings.map(({ file, status, code }) => `${file} ${status} ${code}`);
const messages = ({ findings }) => findings.map(({ message }) => message).join("\n");
const call = (name, source, rest = "") => `module "${name}" {\n  source = ${source}\n${rest}}\n`;

const MODULES = { "modules/app/main.tf": 'variable "name" {}\n', "modules/db/main.tf": 'variable "size" {}\n' };
const MOTD = 'data "template_file" "motd" {\n  template = "hello"\n}\n';
const PIN = 'terraform {\n  required_providers {\n    template = { source = "hashicorp/template" }\n  }\n}\n';
const LOCK = 'provider "registry.terraform.io/hashicorp/template" {\n  version = "2.2.0"\n}\n';
const COUNTED = '  item_count = 1\n  items = ["a"]\n';

describe("a computed source", () => {
  const calleesOf = (source, rest = "  name = 1\n", locals = "") => {
    const project = projectWith({ ...MODULES, "live/main.tf": `locals {\n${locals}\n}\n${call("it", source, rest)}` });
    const [made] = project.callsIn(project.module("live"));
    return [made.directory, project.possibleCalleesOf(made).map(({ directory }) => directory)];
  };

  test.each([
    ['"${local.lib}/app"', 'lib = "../modules"'],
    ["local.all.app", 'all = { app = format("%s/app", local.lib) }\nlib = "../modules"'],
  ])("%s is followed", (source, locals) => {
    expect(calleesOf(source, "", locals)).toEqual(["modules/app", ["modules/app"]]);
  });

  test.each([
    ['"${var.lib}/app"', ["modules/app"]],
    ['"${var.lib}/db"', []],
    ['"../modules/${var.kind}"', ["modules/app"]],
    ['"../other/${var.kind}"', []],
    ["var.source", ["modules/app"]],
    ["local.loop", ["modules/app"]],
    ['var.x ? "../modules/app" : "acme/app/aws"', ["modules/app"]],
    ['"/home/ci/infra/modules/app"', ["modules/app"]],
    ['"git::https://example.invalid/x.git?ref=${var.ref}"', []],
  ])("%s may be what fits its text and arguments", (source, fitting) => {
    expect(calleesOf(source, undefined, "loop = local.loop")).toEqual([undefined, fitting]);
  });

  test("shows the sensitive output of a module that fits", async () => {
    const { changes } = await planTexts(
      {
        "modules/db/main.tf": 'output "id" {\n  value = "x"\n  sensitive = true\n}\n',
        "boot.sh": "${x}\n",
        "main.tf": `${call("db", '"${var.lib}/db"')}data "template_file" "boot" {\n  template = file("boot.sh")\n  vars = { x = module.db.id }\n}\noutput "boot" {\n  value = data.template_file.boot.rendered\n}\n`,
      },
      { transforms },
    );
    expect(changes.map(({ after }) => after)).toEqual([expect.stringContaining("nonsensitive(")]);
  });

  test("holds back the count of a module that fits, and no other", async () => {
    const migration = await planTexts(
      {
        "modules/a/main.tf": countedModule(),
        "modules/b/main.tf": countedModule(),
        "dev/main.tf": call("a", '"../modules/a"', COUNTED) + call("b", '"../modules/b"', COUNTED),
        "prod/main.tf": call("far", '"${var.lib}/a"', COUNTED),
      },
      { transforms },
    );
    expect(migration.changes.map(({ file }) => file)).toEqual(["dev/main.tf", "modules/b/main.tf"]);
    expect(messages(migration)).toContain("module.far in prod/main.tf");
  });
});

describe("Terragrunt", () => {
  const unitsOf = (texts) => {
    const { workspace } = projectWith({ ...MODULES, ...texts });
    return ["modules/app", "modules/db"].flatMap((directory) =>
      unitsRunning(workspace, directory).map(
        ({ path: unit, isCertain }) => `${unit} ${isCertain ? "runs" : "may run"} ${directory}`,
      ),
    );
  };
  const unit = (source) => ({ "live/app/terragrunt.hcl": `terraform {\n  source = ${source}\n}\n` });

  test.each([
    ['"../../modules//app"', ["runs modules/app"]],
    ['"${get_repo_root()}/modules/app"', ["runs modules/app"]],
    ['"${get_terragrunt_dir()}/../../modules/${basename(get_terragrunt_dir())}"', ["runs modules/app"]],
    ['"${find_in_parent_folders("modules")}//app"', ["runs modules/app"]],
    ['"git::https://example.invalid/infra.git//modules/db?ref=v1"', ["may run modules/db"]],
    ['"${get_env("LIB")}//db"', ["may run modules/db"]],
    ['get_env("SOURCE")', ["may run modules/app", "may run modules/db"]],
    ['"tfr:///acme/app/aws?version=1.0.0"', []],
  ])("a unit with the source %s", (source, expected) => {
    expect(unitsOf(unit(source))).toEqual(expected.map((text) => `live/app/terragrunt.hcl ${text}`));
  });

  test("the source may come from an included file and its locals", () => {
    const texts = {
      "live/root.hcl":
        'locals {\n  lib = "${get_parent_terragrunt_dir()}/../modules"\n}\nterraform {\n  source = "${local.lib}/${path_relative_to_include()}"\n}\n',
      "live/db/terragrunt.hcl": 'include "root" {\n  path = find_in_parent_folders("root.hcl")\n}\n',
    };
    expect(unitsOf(texts)).toEqual(["live/db/terragrunt.hcl runs modules/db"]);
  });

  test("a template in the unit's directory is the one that its module reads", async () => {
    const { changes } = await planTexts(
      {
        ...unit('"../../modules/app"'),
        "live/app/boot.sh": '${debug == "true" ? "set -x" : ""}\n',
        "modules/app/boot.sh": "${debug}\n",
        "modules/app/main.tf":
          'data "template_file" "boot" {\n  template = file("${path.module}/boot.sh")\n  vars = { debug = true }\n}\n',
      },
      { transforms },
    );
    expect(changes.map(({ after }) => after)).toEqual([expect.stringContaining('debug = "true"')]);
  });

  test("a unit that does not parse may run what its text names", () => {
    expect(unitsOf({ "live/app/terragrunt.hcl": 'terraform {\n  source = "../../modules/db"\n' })).toEqual([
      "live/app/terragrunt.hcl may run modules/db",
    ]);
  });
});

test("variable files, units and components give a variable values, and leave it open to others", () => {
  const project = projectWith(
    {
      "app/main.tf": 'variable "name" {\n  default = "default"\n}\n',
      "app/terraform.tfvars": 'name = "beside"\n',
      "app/env/prod.tfvars.json": '{ "name": "${json}" }',
      "other/main.tf": "",
      "other/terraform.tfvars": 'name = "other"\n',
      "live/common.hcl": 'locals {\n  name = "shared"\n}\n',
      "live/a/terragrunt.hcl":
        'terraform {\n  source = "../../app"\n}\nlocals {\n  common = read_terragrunt_config("../common.hcl")\n}\ninputs = merge(local.common.locals, { size = 1 })\n',
      "stack/main.tfcomponent.hcl": 'component "app" {\n  source = "../app"\n  inputs = { name = "stack" }\n}\n',
    },
    { outsideCallers: false },
  );
  const module = project.module("app");
  const sources = variableSources(project, module, "name");
  const written = sources.map(({ file, attribute }) => textOf(file, attribute.value));
  expect(written).toEqual(['"default"', '"${json}"', '"beside"', '"shared"', '"stack"']);
  expect(sources[1].attribute.value.parts).toMatchObject([{ kind: "text", value: "${json}" }]);
  expect(outsideCallersOf(project, module)).toMatchObject({ isPresumed: false });
});

describe("a remote module", () => {
  const manifest = (...records) => JSON.stringify({ Modules: [{ Key: "", Source: "", Dir: "." }, ...records] });
  const root = {
    "main.tf": PIN + MOTD + call("vpc", '"acme/vpc/aws"', '  version = "~> 1.0"\n'),
    ".terraform.lock.hcl": LOCK,
  };
  const fetched = (inner, Version = "1.2.0") => ({
    ".terraform/modules/modules.json": manifest(
      { Key: "vpc", Source: "registry.terraform.io/acme/vpc/aws", Version, Dir: ".terraform/modules/vpc" },
      { Key: "vpc.nat", Source: "git::https://github.com/acme/nat.git", Dir: ".terraform/modules/vpc.nat" },
    ),
    ".terraform/modules/vpc/main.tf": call("nat", '"github.com/acme/nat"'),
    ".terraform/modules/vpc.nat/main.tf": inner,
  });
  const run = (texts) => planPaths(["."], { cwd: scratch(texts), transforms });

  test("that is fetched and uses the provider, at any depth, keeps its pin and is named", async () => {
    const migration = await run({ ...root, ...fetched(MOTD) });
    expect(summary(migration)).toEqual([
      ".terraform.lock.hcl skipped provider-needed",
      "main.tf skipped provider-needed",
      "main.tf fixed to-string",
    ]);
    expect(messages(migration)).toContain("the remote module.vpc in main.tf");
  });

  test("that is fetched and does not use it lets it go", async () => {
    expect((await run({ ...root, ...fetched("") })).findings.map(({ status }) => status)).toEqual(
      Array(3).fill("fixed"),
    );
  });

  test.each([
    ["not fetched", {}],
    ["fetched at another version", fetched("", "2.0.0")],
    ["in a manifest that is damaged", { ".terraform/modules/modules.json": '{"Modules": [null]}' }],
  ])("that is %s keeps only the lock entry", async (_, more) => {
    expect(summary(await run({ ...root, ...more }))).toEqual([
      ".terraform.lock.hcl skipped provider-needed",
      "main.tf fixed provider-removed",
      "main.tf fixed to-string",
    ]);
  });

  test("that is not fetched keeps a constraint which holds the provider back", async () => {
    const texts = { "main.tf": root["main.tf"].replace('/template" }', '/template", version = "2.1.2" }') };
    expect(summary(await run(texts))).toContain("main.tf skipped provider-needed");
  });

  test.each([
    ['"acme/vpc/aws"', "sensitive = true", true],
    ['"acme/vpc/aws"', "", false],
    ['"acme/${var.name}/aws"', "sensitive = true", true],
  ])("that is fetched from %s shows whether its output has %j", async (source, mark, isUnmarked) => {
    const { changes } = await run({
      ...fetched(""),
      ".terraform/modules/vpc/main.tf": `output "id" {\n  value = "x"\n  ${mark}\n}\n`,
      "boot.sh": "${x}\n",
      "main.tf": `${call("vpc", source)}data "template_file" "boot" {\n  template = file("boot.sh")\n  vars = { x = module.vpc.id }\n}\noutput "boot" {\n  value = data.template_file.boot.rendered\n}\n`,
    });
    expect(changes.map(({ after }) => after.includes("nonsensitive("))).toEqual([isUnmarked]);
  });

  test("that is fetched shows a secret that passes through it", async () => {
    const { changes } = await run({
      ...fetched('variable "in" {}\noutput "id" {\n  value = var.in\n}\n'),
      ".terraform/modules/vpc/main.tf": `${call("nat", '"github.com/acme/nat"', '  in = sensitive("x")\n')}output "id" {\n  value = module.nat.id\n}\n`,
      "boot.sh": "${x}\n",
      "main.tf": `${call("vpc", '"acme/vpc/aws"')}data "template_file" "boot" {\n  template = file("boot.sh")\n  vars = { x = module.vpc.id }\n}\noutput "boot" {\n  value = data.template_file.boot.rendered\n}\n`,
    });
    expect(changes.map(({ after }) => after)).toEqual([expect.stringContaining("nonsensitive(")]);
  });
});

describe("a Stack", () => {
  const app = `${PIN}data "template_cloudinit_config" "boot" {\n  part {\n    content = "hello"\n  }\n}\n`;
  const run = (providers) =>
    planTexts(
      {
        "app/main.tf": app,
        "main.tfstack.hcl": `component "app" {\n  source = "./app"\n  providers = { ${providers} }\n}\n`,
      },
      { transforms },
    );

  test("has to hand over the provider that a rewrite needs", async () => {
    const migration = await run("template = provider.template.this");
    expect(migration.changes).toEqual([]);
    expect(messages(migration)).toContain("component.app in main.tfstack.hcl would have to hand");
  });

  test("keeps the declaration of a provider that it hands over", async () => {
    const migration = await run("template = provider.template.this, cloudinit = provider.cloudinit.this");
    expect(migration.changes[0].after).toMatch(/hashicorp\/template[^]*data "cloudinit_config"/);
    expect(messages(migration)).toContain("the providers of component.app in main.tfstack.hcl");
  });
});

describe("on disk", () => {
  const counted = { "modules/a/main.tf": countedModule(), "dev/main.tf": call("a", '"../modules/a"', COUNTED) };
  const run = (cwd, paths = ["."]) => planPaths(paths, { cwd, transforms });

  test("a caller with an absolute source is edited with the others", async () => {
    const cwd = scratch(counted);
    writeTree(cwd, { "prod/main.tf": call("a", JSON.stringify(path.join(cwd, "modules/a")), COUNTED) });
    expect((await run(cwd)).changes.map(({ file }) => file)).toEqual([
      "dev/main.tf",
      "modules/a/main.tf",
      "prod/main.tf",
    ]);
  });

  test("a module outside the listing is read, and still needs the provider", async () => {
    const cwd = scratch({ "root/main.tf": PIN + call("lib", '"../lib"'), "lib/main.tf": MOTD });
    expect(summary(await run(cwd, ["root"]))).toEqual(["root/main.tf skipped provider-needed"]);
  });

  test("a caller that a sparse checkout leaves out keeps the variable", async () => {
    const cwd = repository({ ...counted, "prod/main.tf": counted["dev/main.tf"] });
    git(cwd, "sparse-checkout", "set", "modules", "dev");
    expect(summary(await run(cwd))).toEqual(["modules/a/main.tf skipped not-writable"]);
  });

  test("a file that is not text may call any module", async () => {
    const cwd = scratch({ ...counted, "prod/main.tf": Buffer.from(`\uFEFF${counted["dev/main.tf"]}`, "utf16le") });
    const migration = await run(cwd);
    expect(migration.changes).toEqual([]);
    expect(messages(migration)).toContain("item_count may be used or set in prod/main.tf");
  });

  test("a caller with a Latin-1 comment shows the secret that it passes", async () => {
    const cwd = scratch({
      "main.tf": Buffer.from(`# Ren\xe9\n${call("vm", '"./vm"', '  value = sensitive("x")\n')}`, "latin1"),
      "vm/boot.sh": "${x}\n",
      "vm/main.tf":
        'variable "value" {}\ndata "template_file" "boot" {\n  template = file("${path.module}/boot.sh")\n  vars = { x = var.value }\n}\noutput "boot" {\n  value = data.template_file.boot.rendered\n}\n',
    });
    expect((await run(cwd)).changes.map(({ after }) => after)).toEqual([expect.stringContaining("nonsensitive(")]);
  });

  test("a module that git ignores is reported if it is called, for each transform", async () => {
    const sites = `${MOTD + countedModule()}variable "old" {\n  type = "string"\n}\n`;
    const cwd = scratch({
      ".gitignore": "generated\nscratch\n",
      "main.tf": call("it", '"./generated"', `${COUNTED}  old = "a"\n`),
      "generated/main.tf": sites,
      "scratch/main.tf": sites,
    });
    const { findings } = await run(cwd);
    expect(findings.map(({ file, transform, code }) => `${file} ${transform} ${code}`)).toEqual(
      ["template-file", "count-variable", "legacy-syntax"].map((id) => `generated/main.tf ${id} not-writable`),
    );
  });

  test("the home of a linked file is a module once something calls it", async () => {
    const cwd = scratch({ ...counted, "common/main.tf": countedModule() });
    fs.rmSync(path.join(cwd, "modules/a/main.tf"));
    fs.symlinkSync("../../common/main.tf", path.join(cwd, "modules/a/main.tf"));
    expect((await run(cwd)).changes.map(({ file }) => file)).toEqual(["common/main.tf", "dev/main.tf"]);
    writeTree(cwd, { "prod/main.tf": call("a", '"../common"', COUNTED) });
    expect((await run(cwd)).changes).toEqual([]);
  });
});
