// What Terragrunt units add to a module, in the ways that it can be written.
import { planTexts } from "../../lib/commands/migration.ts";
import { unitsRunning } from "../../lib/terraform/callers/terragrunt.ts";
import { selectTransforms } from "../../transforms/index.ts";
import { countedModule } from "../count-variable/support.js";
import { projectWith } from "./project.js";

async function migrate(texts) {
  const { findings, changes } = await planTexts(texts, selectTransforms({}));
  return {
    findings: findings.map(({ file, status, code }) => `${file} ${status} ${code}`),
    after: Object.fromEntries(changes.map(({ file, after }) => [file, after])),
  };
}

const MOTD = 'data "template_file" "motd" {\n  template = "hello"\n}\n';
const LOCK = 'provider "registry.terraform.io/hashicorp/template" {\n  version = "2.2.0"\n}\n';
const reader = (value = "data.template_file.motd.rendered") => `output "motd" { value = ${value} }`;
const source = (text) => `terraform {\n  source = "${text}"\n}\n`;
const generate = (contents, path = "extra.tf") =>
  `generate "extra" {\n  path = "${path}"\n  if_exists = "overwrite"\n  contents = ${contents}\n}\n`;
const RUNS_APP = source("../..//app");
const REMOTE = source("git::https://example.invalid/lib.git//web?ref=v1");
const UNIT = "live/a/terragrunt.hcl";

describe("generated text that reads a block", () => {
  const app = { "app/main.tf": MOTD };
  const shared = generate(JSON.stringify(reader()));

  test("is edited in place in JSON syntax", async () => {
    const unit = (contents) =>
      JSON.stringify({ terraform: { source: "../..//app" }, generate: { extra: { path: "extra.tf", contents } } });
    const { after } = await migrate({ ...app, [`${UNIT}.json`]: unit(`# "é"\n${reader()}`) });
    expect(after[`${UNIT}.json`]).toBe(unit(`# "é"\n${reader("local.motd")}`));
  });

  test("is not edited where an escape hides its offsets", async () => {
    const unit = RUNS_APP + generate(`"# \\U0001F600\\n${JSON.stringify(reader()).slice(1)}`);
    expect(await migrate({ ...app, [UNIT]: unit })).toEqual({ findings: ["app/main.tf skipped unit-code"], after: {} });
  });

  test.each(["local.common.generate", "merge(local.common.generate, {})", "{ extra = local.common.generate.extra }"])(
    "is found through generate = %s",
    async (value) => {
      const unit = `${RUNS_APP}locals {\n  common = read_terragrunt_config("../common.hcl")\n}\ngenerate = ${value}\n`;
      const { after } = await migrate({ ...app, [UNIT]: unit, "live/common.hcl": shared });
      expect(after["live/common.hcl"]).toContain("value = local.motd");
    },
  );

  test.each([
    ["a local", `locals {\n  all = { a = { contents = ${JSON.stringify(reader())} } }\n}\ngenerate = local.all\n`],
    ["an include whose path is partly known", 'include "env" {\n  path = "${get_env("LIVE")}/common.hcl"\n}\n'],
  ])("holds the fix back from %s", async (_, rest) => {
    const { findings } = await migrate({ ...app, [UNIT]: RUNS_APP + rest, "live/common.hcl": shared });
    expect(findings).toEqual(["app/main.tf skipped unit-code"]);
  });

  test("does not count in a file that the include cannot name", async () => {
    const unit = `${RUNS_APP}include "env" {\n  path = "\${get_env("LIVE")}/other.hcl"\n}\n`;
    const { findings } = await migrate({ ...app, [UNIT]: unit, "live/common.hcl": shared });
    expect(findings).toEqual(["app/main.tf fixed to-string"]);
  });

  test("is not edited if a remote module gets it too", async () => {
    const include = 'include {\n  path = find_in_parent_folders("root.hcl")\n}\n';
    const units = { [UNIT]: include + RUNS_APP, "live/b/terragrunt.hcl": include + REMOTE };
    expect((await migrate({ ...app, ...units, "live/root.hcl": shared })).after).toEqual({});
  });
});

describe("a count variable", () => {
  const call = (path) => `module "a" {\n  source = "${path}"\n  item_count = 1\n  items = ["a"]\n}\n`;
  const tree = { "modules/a/main.tf": countedModule(), "dev/main.tf": call("../modules/a") };
  const heredoc = (text) => generate(`<<EOT\n${text}EOT`);

  test.each([
    ["a generated call", { [UNIT]: heredoc(call("${get_repo_root()}/modules/a")) }],
    ["a call generated into a remote module", { [UNIT]: REMOTE + heredoc(call("${get_repo_root()}/modules/a")) }],
    ["a computed text", { [UNIT]: heredoc(`%{ if true }\n${call("${get_repo_root()}/modules/a")}%{ endif }\n`) }],
    ["a text from a file", { [UNIT]: generate('file("call.txt")'), "live/a/call.txt": call("../../modules/a") }],
    ["a unit that a stack moves", { "units/a/terragrunt.hcl": source("../../../../modules/a") }],
    ["a unit of Terragrunt 0.18", { "live/a/terraform.tfvars": `terragrunt = {\n${source("../../modules//a")}}\n` }],
  ])("stays for %s", async (_, texts) => {
    const { findings, after } = await migrate({ ...tree, ...texts });
    expect(findings).toContainEqual(expect.stringMatching(/^modules\/a\/main.tf skipped/));
    expect(after["modules/a/main.tf"]).toBeUndefined();
  });

  test.each([heredoc, (text) => generate(JSON.stringify(text))])(
    "goes from a generated call by path",
    async (write) => {
      const { after } = await migrate({ ...tree, [UNIT]: write(call("../../modules/a")) });
      expect(Object.keys(after)).toEqual(["dev/main.tf", UNIT, "modules/a/main.tf"]);
      expect(after[UNIT]).not.toContain("item_count");
    },
  );

  test("goes if the generated call is of another module", async () => {
    const { findings } = await migrate({ ...tree, [UNIT]: heredoc(call("${get_repo_root()}/modules/b")) });
    expect(findings).toEqual(["modules/a/main.tf fixed count-to-length"]);
  });
});

test.each([
  ["boot.sh", "skipped unit-code"],
  ["other.sh", "fixed to-templatefile"],
])("a block whose unit generates %s is %s", async (name, outcome) => {
  const { findings } = await migrate({
    "app/main.tf": 'data "template_file" "boot" {\n  template = file("${path.module}/boot.sh")\n}\n',
    "app/boot.sh": "hello\n",
    [UNIT]: RUNS_APP + generate('"100%$${x}"', name),
  });
  expect(findings).toEqual([`app/main.tf ${outcome}`]);
});

describe("a unit's lock file", () => {
  const texts = { [UNIT]: RUNS_APP, "live/a/.terraform.lock.hcl": LOCK, "app/main.tf": MOTD };

  test.each([{}, { "live/a/extra.tf": reader() }])("loses the entry with its module's last block", async (own) => {
    expect((await migrate({ ...texts, ...own })).after["live/a/.terraform.lock.hcl"]).toBe("");
  });

  test.each([
    ["needs the provider", { "app/main.tf": 'resource "template_dir" "all" {}\n' }],
    ["is remote", { [UNIT]: REMOTE }],
  ])("keeps it if the module %s", async (_, other) => {
    expect((await migrate({ ...texts, ...other })).findings).toContain(
      "live/a/.terraform.lock.hcl skipped provider-needed",
    );
  });
});

test("the own files of a unit whose module cannot be read get no new name, and keep an old pin", async () => {
  const pin = 'terraform {\n  required_providers {\n    template = { version = "2.1.2" }\n  }\n}\n';
  const texts = { [UNIT]: REMOTE, "live/a/motd.tf": MOTD, "live/b/terragrunt.hcl": REMOTE, "live/b/pin.tf": pin };
  expect(await migrate(texts)).toEqual({
    findings: ["live/a/motd.tf skipped unit-code", "live/b/pin.tf skipped provider-needed"],
    after: {},
  });
});

test.each([
  ['merge({ at = "../../db" }, { at = "../../app" })', [true]],
  ['merge({ at = "../../app" }, local.x ? { at = "../../db" } : {})', [false]],
  ['merge({ at = "../../app" }, yamldecode(file("a.yaml")))', [false]],
])("a source from %s is certain only if nothing may replace it", (value, expected) => {
  const unit = `locals {\n  all = ${value}\n}\nterraform {\n  source = local.all.at\n}\n`;
  const { workspace } = projectWith({ "app/main.tf": "", "db/main.tf": "", [UNIT]: unit });
  expect(unitsRunning(workspace, "app").map(({ isCertain }) => isCertain)).toEqual(expected);
});
