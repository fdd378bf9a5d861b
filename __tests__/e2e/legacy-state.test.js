// A configuration that 0.11.14 has applied is migrated, and the printed steps take its state to today's Terraform.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { must, scratch, terraform, tfshift, tools } from "./support.js";

const TREE = {
  ".terraform-version": "0.11.14\n",
  "terraform.tfvars": 'tags {\n  Env = "prod"\n}\n',
  "boot.sh": 'if [ "${backup}" = "1" ]; then backup ${name}; fi\n',
  "main.tf": `variable "backup" {
  default = true
}

variable "zones" {
  type    = "list"
  default = ["a", "b", "c", "d", "e"]
}

variable "tags" {
  type    = "map"
  default = { Team = "web" }
}

data "template_file" "boot" {
  template = "\${file("\${path.module}/boot.sh")}"

  vars {
    backup = "\${var.backup}"
    name   = "$$HOME"
  }
}

module "nodes" {
  source = "modules/nodes"
  count  = "\${length(var.zones) / 2}"
  zones  = ["\${var.zones}"]
  boot   = "\${data.template_file.boot.rendered}"
}

module "standby" {
  source  = "modules/standby"
  enabled = "\${var.backup}"
  tags    = "\${var.tags}"
}

output "standby" {
  value = "\${module.standby.id}"
}
`,
  "modules/nodes/main.tf": `variable "count" {}
variable "boot" {}

variable "zones" {
  type = "list"
}

resource "null_resource" "node" {
  count = "\${var.count}"

  triggers {
    zone    = "\${var.zones[count.index / 2]}"
    boot    = "\${var.boot}"
    primary = "\${count.index == "0"}"
    managed = true

    motd = <<EOT
    welcome
    EOT
  }
}
`,
  "modules/standby/main.tf": `variable "enabled" {}

variable "tags" {
  type = "map"
}

resource "null_resource" "standby" {
  count    = "\${var.enabled}"
  triggers = "\${var.tags}"
}

output "id" {
  value = "\${null_resource.standby.id}"
}
`,
};

function runner(directory, version) {
  const binary = version && `terraform-${version}`;
  // 0.11 and 0.12 look for providers in a flat directory, and 0.13 in one like today's mirror.
  const plugins = version === "0.13.7" ? mirror : path.join(tools, "old/plugins");
  const extra = {
    init: version ? [`-plugin-dir=${plugins}`] : [],
    apply: ["-auto-approve"],
    plan: ["-detailed-exitcode"],
  };
  return (command, ...args) =>
    must(
      terraform(directory, [command, ...(extra[command] ?? []), ...args], { binary, config: version && os.devNull }),
    );
}

const mirror = scratch();
beforeAll(() => {
  for (const file of fs.readdirSync(path.join(tools, "old/plugins"))) {
    const [, name, version] = /^terraform-provider-(\w+)_v([\d.]+)/.exec(file);
    const home = path.join(mirror, "registry.terraform.io/hashicorp", name, version, "linux_amd64");
    fs.cpSync(path.join(tools, "old/plugins", file), path.join(home, file));
  }
});

test("the printed steps lead from a state of 0.11 to an empty plan", async () => {
  const directory = scratch(TREE);
  const old = runner(directory, "0.11.14");
  await old("init");
  await old("apply");
  const state = () => fs.readFileSync(path.join(directory, "terraform.tfstate"), "utf8");
  const ids = () => state().match(/(?<="id": ")\d{8,19}(?=")/g);
  const created = new Set(ids());
  expect(created.size).toBe(3);

  const { findings, nextSteps } = JSON.parse(await must(tfshift(directory, ["migrate", "--format", "json"])));
  expect(findings.filter(({ status }) => status === "skipped")).toEqual([]);
  expect(nextSteps.join("\n")).toContain("Raise Terraform 0.11.14 in .terraform-version");
  const steps = nextSteps.filter((step) => step.startsWith("With "));
  expect(steps).toHaveLength(3);
  for (const step of steps) {
    const run = runner(directory, /^With Terraform ([\d.]+)/.exec(step)?.[1]);
    for (const [, command] of step.matchAll(/`terraform ([^`]+)`/g)) {
      const names = command.includes("NAME") ? new Set(state().match(/(?<=provider\.)\w+/g)) : [""];
      for (const name of names)
        await run(...command.replaceAll("NAME", name).replace("-provider", "$& -auto-approve").split(" "));
    }
  }
  expect(new Set(ids())).toEqual(created);
});
