// `verify --offline` with real Terraform. Each mutation is a mistake that a transform or a person could make.
import fs from "node:fs";
import path from "node:path";
import { git, gitEnv, MODERN, OLD, remote, repository } from "../bulk/support.js";
import { readTree } from "../support/files.js";
import { must, scratch, tfshift } from "./support.js";

const OLD_TERRAFORM = ["--old-terraform-bin", "terraform-0.11.14"];

const offline = (cwd, args = [], env = {}) =>
  tfshift(cwd, ["verify", "--offline", ...args], { env: { ...gitEnv, ...env } });

async function verified(cwd, args = [], env = {}) {
  const { code, stdout, stderr } = await offline(cwd, [...args, "--format", "json"], env);
  if (stdout === "") throw new Error(stderr);
  return { code, ...JSON.parse(stdout) };
}

async function migrated(texts, args = []) {
  const directory = repository(texts);
  await must(tfshift(directory, ["migrate", "--target", "1.9", ...args], { env: gitEnv }));
  return directory;
}

function mutate(directory, file, from, to) {
  const text = fs.readFileSync(path.join(directory, file), "utf8");
  expect(text.replace(from, () => to)).not.toBe(text);
  fs.writeFileSync(
    path.join(directory, file),
    text.replace(from, () => to),
  );
  return directory;
}

const MODULE = {
  "main.tf": `variable "names" { type = list(string) }
variable "zone" { type = string }
variable "tls" {}
variable "motd" { type = string }

resource "aws_eip" "ip" {
  count = length(var.names)
}

data "template_file" "boot" {
  count    = length(var.names)
  template = file("\${path.module}/boot.tpl")

  vars = {
    name = var.names[count.index]
    zone = var.zone
    ip   = aws_eip.ip[count.index].public_ip
    tls  = var.tls
  }
}

data "template_file" "motd" {
  template = "Welcome: \${var.motd}"
}

data "template_cloudinit_config" "all" {
  gzip          = false
  base64_encode = false

  part {
    content_type = "text/x-shellscript"
    content      = data.template_file.motd.rendered
  }
}

resource "aws_instance" "web" {
  count     = length(var.names)
  user_data = data.template_file.boot[count.index].rendered

  provisioner "local-exec" {
    command = "touch ran"
  }
}

output "config" {
  value = data.template_cloudinit_config.all.rendered
}
`,
  "backend.tf": `terraform {\n  backend "local" {\n    path = "elsewhere.tfstate"\n  }\n}\n`,
  "boot.tpl": `#!/bin/sh\nhost \${name} \${zone} \${ip}\n%{ if tls == "true" }secure%{ endif }\n`,
};

describe("a count that became a conditional", () => {
  const SWITCH = {
    "main.tf": `variable "on" { type = bool }

data "template_file" "motd" {
  count    = var.on ? 1 : 0
  template = "hello"
}

output "motd" {
  value = join("", data.template_file.motd[*].rendered)
}
`,
  };

  test.each([
    ["is the same as written", false, '"hello" : ""', '("hello") : ""'],
    ["differs with another text", true, '"hello"', '"bye"'],
    ["differs with another value for off", true, ': ""', ': "off"'],
  ])("%s", async (_, differs, from, to) => {
    const { code, sites } = await verified(mutate(await migrated(SWITCH), "main.tf", from, to), ["--base", "HEAD"]);
    expect({ differs: code !== 0, uncompared: sites.uncompared }).toEqual({ differs, uncompared: [] });
  });
});

describe("templates", () => {
  let done;
  beforeAll(async () => (done = await migrated(MODULE)));

  test("a module with no state, no values and no provider of its own passes, and is only read", async () => {
    const directory = repository(MODULE);
    const { code, stdout } = await offline(directory, ["--target", "1.9"], { TF_WORKSPACE: "other" });
    expect(stdout).toContain("Samples are evidence, not a plan");
    expect(stdout).toContain("Same on every sample. Compared 3 of 3 changed sites.");
    expect(code).toBe(0);
    expect(git(directory, "status", "--porcelain", "--ignored")).toBe("");
  });

  test("so does the written migration, by OpenTofu", async () => {
    const before = readTree(done);
    expect(await verified(done, ["--base", "HEAD", "--terraform-bin", "tofu"])).toMatchObject({
      code: 0,
      sites: { changed: 3, compared: 3, uncompared: [] },
    });
    expect(readTree(done)).toEqual(before);
  });

  test.each([
    [
      "a swapped value",
      "main.tf",
      "zone = var.zone",
      "zone = var.motd",
      "template_file.boot",
      /^\+host .* var\.motd /m,
    ],
    ["a lost tostring", "main.tf", "tostring(var.tls)", "var.tls", "template_file.boot", /^-secure$/m],
    ["a changed byte", "boot.tpl", "/bin/sh\n", "/bin/sh\r\n", "template_file.boot", /^\+#!\/bin\/sh\r/m],
    ["a wrong instance", "main.tf", "local.boot[count.index]", "local.boot[0]", "template_file.boot", /names_1/],
    [
      "a lost rendering",
      "main.tf",
      /templatestring\(local\.motd_source, \{\}\)/,
      "local.motd_source",
      "template_file.motd",
      /^\+.*\$\$\{HOME\}/m,
    ],
    ["a lost value", "main.tf", /zone = var.zone/, "", "template_file.boot", /migrated code fails[^]*zone/],
    [
      "a reference that is left",
      "main.tf",
      "local.boot[count.index]",
      "data.template_file.boot[0].rendered",
      "template_file.boot",
      /is not declared/,
    ],
    [
      "another part",
      "main.tf",
      "text/x-shellscript",
      "text/plain",
      "template_cloudinit_config.all",
      /^\+Content-Type: text\/plain/m,
    ],
  ])("%s is a difference", async (_, file, from, to, site, lines) => {
    const { code, verdict, offline } = await verified(mutate(scratch(done), file, from, to), ["--base", "HEAD"]);
    expect([code, verdict]).toEqual([1, "different"]);
    expect(offline.differences.find(({ address }) => address === `data.${site}`).lines.join("\n")).toMatch(lines);
  });

  test("a difference shows the site, the samples and the lines", async () => {
    const { stdout } = await offline(mutate(scratch(done), "main.tf", "tostring(var.tls)", "var.tls"), [
      "--base",
      "HEAD",
    ]);
    expect(stdout).toMatch(
      /^main.tf:10: data.template_file.boot: a difference in rendered\n {2}With bools for strings:\n/,
    );
    expect(stdout).toContain("    var.tls = true\n");
    expect(stdout).toContain("  @ [0], line 3\n  -secure\n  +\n");
  });

  test("an edit by hand is judged by what reads the text", async () => {
    const byHand = async (name) => {
      const directory = repository(OLD);
      fs.writeFileSync(path.join(directory, "main.tf"), `locals {\n  page = "${name}"\n}\n`);
      mutate(
        directory,
        "outputs.tf",
        "data.template_file.page.rendered",
        'templatefile("page.tpl", { name = local.page })',
      );
      return (await verified(directory, ["--base", "HEAD"])).verdict;
    };
    expect([await byHand("world"), await byHand("World")]).toEqual(["same", "different"]);
  });

  test("a changed argument counts, and a block that is added cannot be compared", async () => {
    const changed = await verified(mutate(scratch(done), "main.tf", "touch ran", "touch run"), ["--base", "HEAD"]);
    expect(changed.offline.differences.map(({ address }) => address)).toEqual(["aws_instance.web"]);
    const added = await verified(mutate(scratch(done), "main.tf", /$/, 'resource "aws_eip" "more" {}\n'), [
      "--base",
      "HEAD",
    ]);
    expect(added).toMatchObject({ code: 2, sites: { uncompared: [{ address: "aws_eip.more" }] } });
  });

  test("so does a template that changed under code that did not", async () => {
    const directory = mutate(repository(OLD), "page.tpl", "Hello", "Hallo");
    const { offline } = await verified(directory, ["--base", "HEAD"]);
    expect(offline.differences).toMatchObject([{ lines: ["@ line 1", "-Hello, world", "+Hallo, world"] }]);
  });

  test("a secret in the tree stays out of a difference", async () => {
    const directory = await migrated({
      ...OLD,
      "main.tf": `variable "db_password" {}\n${OLD["main.tf"].replace('"world"', "var.db_password")}`,
      "terraform.tfvars": 'db_password = "hunter2"\n',
    });
    const { code, stdout } = await offline(mutate(directory, "page.tpl", "Hello", "Hallo"), ["--base", "HEAD"]);
    expect(code).toBe(1);
    expect(stdout).toContain("+Hallo, var.db_password");
    expect(stdout).not.toContain("hunter2");
  });

  test("without the template provider, the sites are not compared", async () => {
    const empty = scratch();
    const config = scratch({
      rc: `provider_installation {\n  filesystem_mirror { path = ${JSON.stringify(empty)} }\n}\n`,
    });
    const { code, sites } = await verified(repository(OLD), [], { TF_CLI_CONFIG_FILE: path.join(config, "rc") });
    expect(code).toBe(2);
    expect(sites.uncompared).toMatchObject([
      { cause: expect.stringContaining("template provider cannot be installed") },
    ]);
  });
});

describe("counts and keys", () => {
  const COUNTED = {
    "main.tf": `module "dns" {
  source = "./dns"

  number_of_records = 2
  records = [
    { name = "www", target = aws_lb.web.dns_name },
    { name = "api", target = aws_lb.api.dns_name },
  ]
}

resource "aws_lb" "web" {}
resource "aws_lb" "api" {}
`,
    "dns/main.tf": `variable "number_of_records" {
  type = number
}

variable "records" {
  type = list(object({ name = string, target = string }))
}

resource "aws_route53_record" "record" {
  count = var.number_of_records

  name    = var.records[count.index].name
  records = [var.records[count.index].target]
}

output "ids" {
  value = aws_route53_record.record[*].id
}
`,
  };
  let keyed;
  beforeAll(async () => (keyed = await migrated(COUNTED, ["--count-style", "for-each", "--no-outside-callers"])));
  const against = (directory) => verified(directory, ["--base", "HEAD"]);

  test("a count is compared as each call sets it", async () => {
    const directory = await migrated(COUNTED, ["--no-outside-callers"]);
    expect(await against(directory)).toMatchObject({ code: 0, sites: { changed: 1, compared: 1 } });
    const { offline } = await against(
      mutate(directory, "dns/main.tf", "length(var.records)", "length(var.records) - 1"),
    );
    expect(offline.differences).toMatchObject([{ calls: ["module.dns"], lines: ['-["0","1"]', '+["0"]'] }]);
  });

  test("a sample that the original fails on elsewhere is dropped", async () => {
    const main = `variable "names" { type = list(string) }
locals { hosts = { www = "a", api = "b" } }
module "dns" {
  source            = "./dns"
  number_of_records = length(var.names)
  records           = [for name in var.names : { name = name, target = lookup(local.hosts, name) }]
}
`;
    const directory = repository({ ...COUNTED, "main.tf": main, "terraform.tfvars": 'names = ["www"]\n' });
    mutate(directory, "dns/main.tf", "var.number_of_records", "length(var.records)");
    mutate(directory, "dns/main.tf", /variable "number_of_records" \{[^}]*\}/, "");
    mutate(directory, "main.tf", /number_of_records = .*/, "");
    expect(await against(directory)).toMatchObject({ code: 0, sites: { compared: 1 } });
  });

  test("right keys and moves pass", async () => {
    expect(readTree(keyed)["main.tf"]).toContain('record["www"]');
    expect(await against(keyed)).toMatchObject({ code: 0, verdict: "same" });
  });

  test.each([
    ["a wrong key in a move", "main.tf", 'record["www"]', 'record["web"]'],
    ["a wrong key in for_each", "dns/main.tf", "record.name =>", "upper(record.name) =>"],
    ["a missing move", "main.tf", /moved \{[^}]*\}/, ""],
    [
      "another order of an output",
      "dns/main.tf",
      /\[for record in var.records : aws.*/,
      "values(aws_route53_record.record)[*].id",
    ],
  ])("%s is a difference", async (_, file, from, to) => {
    expect(await against(mutate(scratch(keyed), file, from, to))).toMatchObject({ code: 1, verdict: "different" });
  });

  test("swapped moves are a difference", async () => {
    const directory = mutate(scratch(keyed), "main.tf", "record[0]", "record[2]");
    mutate(mutate(directory, "main.tf", "record[1]", "record[0]"), "main.tf", "record[2]", "record[1]");
    const { offline } = await against(directory);
    expect(offline.differences.flatMap(({ lines }) => lines)).toEqual(expect.arrayContaining(["-www", "+api"]));
  });

  test("keys from outside the tree need a variable file", async () => {
    const head = 'variable "users" { type = list(string) }\nresource "aws_iam_user" "user" {\n';
    const directory = repository({
      "main.tf": `${head}  count = length(var.users)\n  name = var.users[count.index]\n}\n`,
    });
    const moved = 'moved {\n  from = aws_iam_user.user[0]\n  to = aws_iam_user.user["ann"]\n}\n';
    fs.writeFileSync(
      path.join(directory, "main.tf"),
      `${head}  for_each = toset(var.users)\n  name = each.key\n}\n${moved}`,
    );
    const files = scratch({ right: 'users = ["ann"]\n', wrong: 'users = ["bob"]\n' });
    expect((await against(directory)).sites.uncompared).toMatchObject([
      { cause: expect.stringContaining("--var-file") },
    ]);
    const withFile = async (name) =>
      (await verified(directory, ["--base", "HEAD", "--var-file", path.join(files, name)])).code;
    expect([await withFile("right"), await withFile("wrong")]).toEqual([0, 1]);
  });
});

describe("a module for Terraform 0.11", () => {
  const LEGACY = {
    "main.tf": `variable "names" { type = "list" }

resource "aws_eip" "ip" {
  count = "\${length(var.names)}"
}

data "template_file" "host" {
  count    = "\${length(var.names)}"
  template = "\${file("\${path.module}/host.tpl")}"

  vars {
    name = "\${element(var.names, count.index)}"
    ip   = "\${element(aws_eip.ip.*.public_ip, count.index)}"
  }
}

output "hosts" {
  value = ["\${data.template_file.host.*.rendered}"]
}
`,
    "host.tpl": "${name} ${ip}\n",
  };

  test("needs that program", async () => {
    const { code, sites } = await verified(repository(LEGACY));
    expect(code).toBe(2);
    expect(sites.uncompared).toMatchObject([{ line: 7, cause: expect.stringContaining("--old-terraform-bin") }]);
  });

  test("is evaluated by it", async () => {
    const directory = await migrated(LEGACY);
    const args = ["--base", "HEAD", ...OLD_TERRAFORM];
    expect(await verified(directory, args)).toMatchObject({ code: 0, sites: { changed: 1, compared: 1 } });
    expect((await verified(mutate(directory, "main.tf", "public_ip", "private_ip"), args)).code).toBe(1);
  });
});

test("JSON syntax, for_each, and the list() and map() of Terraform 0.12 are compared", async () => {
  const template = {
    for_each: "${var.hosts}",
    template: "$${name}=$${ip}",
    vars: { name: "${each.key}", ip: "${each.value.ip}" },
  };
  const directory = repository({
    "main.tf.json": JSON.stringify({ data: { template_file: { host: template } } }, null, 2),
    "main.tf": `variable "hosts" { type = map(object({ ip = string, port = optional(number, 22) })) }
output "hosts" { value = map("all", [for host in data.template_file.host : host.rendered], "none", list()) }
`,
  });
  expect(await verified(directory, ["--target", "1.9"])).toMatchObject({ code: 0, sites: { changed: 1, compared: 1 } });
});

test("with nothing to compare, it is inconclusive", async () => {
  const directory = repository(MODERN);
  expect(await verified(directory)).toMatchObject({
    code: 2,
    basis: "unchanged",
    notes: [expect.stringContaining("--base")],
  });
  expect(await verified(directory, ["--base", "HEAD"])).toMatchObject({ code: 2, verdict: "inconclusive" });
});

test("only the given paths are compared", async () => {
  const inside = (name) => Object.entries(OLD).map(([file, text]) => [`${name}/${file}`, text]);
  const directory = await migrated(Object.fromEntries(["a", "b", "c"].flatMap(inside)));
  const { offline } = await verified(directory, ["a", "c", "--base", "HEAD"]);
  expect(offline.compared.map(({ file }) => file)).toEqual(["a/main.tf", "c/main.tf"]);
});

test.each([
  [["--old-terraform-bin", "terraform"], "--old-terraform-bin terraform: This is not Terraform 0.11."],
  [["--old-terraform-bin", "absent"], "--old-terraform-bin absent: There is no such program."],
  [["--terraform-bin", "terraform-0.11.14"], "is not Terraform or OpenTofu 1.0 or newer"],
  [["--var", "a=b"], "it does not take --var."],
  [["--var-file", "page.tpl"], "--var-file page.tpl:1: "],
  [["--base", "absent"], "--base absent: "],
])("%j is an error", async (args, message) => {
  const { code, stderr } = await offline(repository(OLD), args);
  expect(stderr).toContain(message);
  expect(code).toBe(2);
});

describe("bulk --verify", () => {
  const bulk = async (cwd, args) => {
    const { code, stdout, stderr } = await tfshift(cwd, ["bulk", "list", ...args, "--format", "json"], { env: gitEnv });
    if (stdout === "") throw new Error(stderr);
    return { code, ...JSON.parse(stdout) };
  };
  const fleetOf = (trees) => {
    const cwd = scratch({ list: Object.keys(trees).join("\n") });
    for (const [name, texts] of Object.entries(trees)) repository(texts, path.join(cwd, name));
    return cwd;
  };

  test("puts the result in the fleet report and in the commit", async () => {
    const cwd = fleetOf({ old: OLD, modern: MODERN });
    const { code, summary, repositories } = await bulk(cwd, ["--verify", "--branch", "tfshift"]);
    expect(code).toBe(0);
    expect(summary.verification).toEqual({ same: 1, different: 0, inconclusive: 0, changed: 1, compared: 1 });
    expect(repositories.map(({ verification }) => verification?.verdict)).toEqual(["same", undefined]);
    expect(git(path.join(cwd, "old"), "log", "-1", "--format=%B")).toMatch(
      /verify --offline`:\n- Same on every sample. Compared 1 of 1 changed site.\n- Samples are evidence.*\n\nGenerated-by/,
    );
  });

  test("verifies what an earlier run committed, and exits 1 for a difference", async () => {
    const cwd = scratch({ list: remote() });
    const [{ folder }] = (await bulk(cwd, ["--branch", "tfshift"])).repositories;
    mutate(path.join(cwd, "tfshift-bulk", folder, "clone/infra"), "page.tpl", "Hello", "Hallo");
    const { code, repositories } = await bulk(cwd, ["--verify", "--branch", "tfshift"]);
    expect(repositories).toMatchObject([{ resumed: true, needsPerson: true, verification: { verdict: "different" } }]);
    expect(code).toBe(1);
  });

  test("exits 2 if nothing was compared, and says so", async () => {
    const flags = ["bulk", "list", "--verify", "--dry-run"];
    const { code, stderr } = await tfshift(fleetOf({ modern: MODERN }), flags, { env: gitEnv });
    expect(stderr).toContain("Nothing was verified, since no repository has a change to compare.");
    expect(code).toBe(2);
  });
});

const USERS = `terraform {
  required_version = ">= 1.4"
}
variable "users" {
  type = list(string)
}
resource "aws_iam_user" "user" {
  count = length(var.users)
  name  = var.users[count.index]
}
`;

test("an edit by hand to what no sample shows is no pass, nor is one in the style of 0.11", async () => {
  const main = `terraform {
  backend "s3" { key = "one" }
}
variable "size" { default = "small" }
variable "zone" {}
resource "aws_instance" "a" {
  provider   = aws.east
  zone       = var.zone
  depends_on = [aws_vpc.main]
  lifecycle { ignore_changes = [ami] }
}
moved {
  from = aws_instance.older
  to   = aws_instance.a
}
`;
  const old =
    'variable "l" { type = "list" }\nresource "aws_instance" "a" {\n  ami = "ami-1"\n  x = "${var.l[0]}"\n}\n';
  const directory = await migrated({ "new/main.tf": main, "new/a.tfvars": 'zone = "a"\n', "old/main.tf": old });
  const edits = [
    ['"one"', '"two"'],
    ['default = "small"', ""],
    ["east", "west"],
    ["aws_vpc.main", ""],
    ["[ami]", "[]"],
    ["= aws_instance.a", "= aws_instance.b"],
  ];
  for (const [from, to] of edits) mutate(directory, "new/main.tf", from, to);
  mutate(mutate(directory, "new/a.tfvars", '"a"', '"b"'), "old/main.tf", "ami-1", "ami-2");
  const { code, sites, offline: found } = await verified(directory, ["--base", "HEAD", ...OLD_TERRAFORM]);
  expect(code).toBe(1);
  expect(found.differences).toMatchObject([{ value: "aws_instance.a.ami" }]);
  expect(sites.uncompared.map(({ cause }) => cause.split(" has changed")[0])).toEqual([
    "backend.s3.key",
    "default",
    "provider",
    "depends_on",
    "lifecycle.ignore_changes",
    "The block for aws_instance.older",
    "Its value in new/a.tfvars",
  ]);
});

test("the moves that each Terragrunt unit generates are judged by its own inputs", async () => {
  const unit = (users) => `terraform {\n  source = "../users"\n}\ninputs = {\n  users = ${JSON.stringify(users)}\n}\n`;
  const files = { "users/main.tf": USERS, "a/terragrunt.hcl": unit(["bo", "al"]), "b/terragrunt.hcl": unit(["cy"]) };
  const directory = await migrated(files, ["--also", "for-each", "--no-outside-vars"]);
  expect(await verified(directory, ["--base", "HEAD"])).toMatchObject({ code: 0 });
  mutate(directory, "b/terragrunt.hcl", 'user["cy"]', 'user["bo"]');
  expect(await verified(directory, ["--base", "HEAD"])).toMatchObject({ code: 1 });
});

test("in bulk, each variable file is a state", async () => {
  const directory = repository({ "main.tf": USERS, "a.vars": 'users = ["bo"]\n', "b.vars": 'users = ["bo", "al"]\n' });
  const args = [
    "bulk",
    "list",
    "--dry-run",
    "--verify",
    "--also",
    "for-each",
    "--var-file",
    "a.vars",
    "--var-file",
    "b.vars",
  ];
  expect(await tfshift(scratch({ list: directory }), args, { env: gitEnv })).toMatchObject({ code: 0 });
});

test("each saved plan is a state", async () => {
  const directory = repository({ "main.tf": USERS });
  mutate(directory, "main.tf", "count = length(var.users)", "for_each = toset(var.users)");
  mutate(
    directory,
    "main.tf",
    /var.users\[.*\n\}/,
    'each.key\n}\nmoved {\n  from = aws_iam_user.user[0]\n  to = aws_iam_user.user["bo"]\n}',
  );
  const plan = (value) =>
    JSON.stringify({
      format_version: "1.2",
      variables: { users: { value } },
      planned_values: {},
      resource_changes: value.map((name, index) => ({
        address: `aws_iam_user.user[${index}]`,
        mode: "managed",
        type: "aws_iam_user",
        name: "user",
        index,
        change: { actions: ["no-op"], before: { name }, after: { name } },
      })),
      configuration: {
        root_module: {
          variables: { users: {} },
          resources: [
            {
              address: "aws_iam_user.user",
              name: "user",
              mode: "managed",
              count_expression: { references: ["var.users"] },
            },
          ],
        },
      },
    });
  const plans = scratch({ one: plan(["bo"]), two: plan(["bo", "al"]) });
  const by = (...names) =>
    verified(directory, [
      "--base",
      "HEAD",
      "--also",
      "for-each",
      ...names.flatMap((name) => ["--plan", path.join(plans, name)]),
    ]);
  expect(await by("one")).toMatchObject({ code: 0 });
  expect(await by("one", "two")).toMatchObject({ code: 1 });
});

test("a data source gets its keys without moves", async () => {
  const main = `locals {
  users = ["bo", "al"]
}
data "aws_iam_user" "user" {
  count     = length(local.users)
  user_name = local.users[count.index]
}
resource "aws_iam_access_key" "key" {
  count   = length(local.users)
  user    = local.users[count.index]
  comment = data.aws_iam_user.user[count.index].arn
}
`;
  const directory = await migrated({ "main.tf": main }, ["--also", "for-each"]);
  expect(await verified(directory, ["--base", "HEAD"])).toMatchObject({ code: 0 });
  mutate(directory, "main.tf", "data.aws_iam_user.user[each.key]", 'data.aws_iam_user.user["al"]');
  expect(await verified(directory, ["--base", "HEAD"])).toMatchObject({ code: 1 });
});

test("moves inside a call chain with the call's own", async () => {
  const main = `locals {
  teams = ["ops", "dev"]
}
module "team" {
  source = "./team"
  count  = length(local.teams)
  users  = ["\${local.teams[count.index]}-lead", "al"]
}
`;
  const directory = await migrated({ "main.tf": main, "team/main.tf": USERS }, ["--also", "for-each"]);
  expect(await verified(directory, ["--base", "HEAD"])).toMatchObject({ code: 0 });
  mutate(directory, "main.tf", '["dev-lead"]', '["ops-lead"]');
  expect(await verified(directory, ["--base", "HEAD"])).toMatchObject({ code: 1 });
});

test("a list in brackets that a provider rejects is the same once it is flat, and not once it is another", async () => {
  const directory = repository({
    "main.tf": `variable "groups" { type = list(string) }

resource "aws_instance" "web" {
  count                  = 2
  vpc_security_group_ids = ["\${var.groups}"]
}
`,
  });
  mutate(directory, "main.tf", '["${var.groups}"]', "var.groups");
  expect(await verified(directory, ["--base", "HEAD"])).toMatchObject({ code: 0, sites: { changed: 1, compared: 1 } });
  mutate(directory, "main.tf", "= var.groups", "= reverse(var.groups)");
  expect(await verified(directory, ["--base", "HEAD"])).toMatchObject({ code: 1 });
});

test("a text that provider 1.x reads otherwise is not compared, and another mistake there is a difference", async () => {
  const main = (text) => `provider "template" {
  version = "1.0.0"
}

data "template_file" "price" {
  template = "${text}"
}

output "price" {
  value = data.template_file.price.rendered
}
`;
  const signs = await verified(await migrated({ "main.tf": main("5 $$ each") }), ["--base", "HEAD"]);
  expect(signs).toMatchObject({ code: 2, sites: { uncompared: [{ cause: expect.stringContaining("below 2.0") }] } });
  const plain = mutate(await migrated({ "main.tf": main("5 each") }), "main.tf", "5 each", "6 each");
  expect(await verified(plain, ["--base", "HEAD"])).toMatchObject({ code: 1 });
});

test("a text that Terraform knows only as it applies is compared", async () => {
  const cwd = repository({
    "main.tf": `data "template_file" "motd" {
  template = "Year $\${year}"
  vars     = { year = templatefile("\${path.module}/year.tpl", {}) }
}

output "motd" {
  value = data.template_file.motd.rendered
}
`,
    "year.tpl": "${substr(timestamp(), 0, 2)}xx",
  });
  const main = path.join(cwd, "main.tf");
  const withLocal = (word) =>
    `locals {\n  motd = "${word} \${templatefile("\${path.module}/year.tpl", {})}"\n}\n\noutput "motd" {\n  value = local.motd\n}\n`;
  fs.writeFileSync(main, withLocal("Year"));
  expect(await verified(cwd, ["--base", "HEAD"])).toMatchObject({ verdict: "same", sites: { uncompared: [] } });
  fs.writeFileSync(main, withLocal("Era"));
  expect(await verified(cwd, ["--base", "HEAD"])).toMatchObject({ verdict: "different" });
});
