// `verify` among the layouts, backends and settings that users have.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { projectRoot, writeTree } from "../support/files.js";
import { must, scratch, terraform, toolsEnv } from "./support.js";
import {
  apply,
  CLEAN,
  committed,
  GREETING,
  GREETING_FILES,
  greetingByFunction,
  onlyProviders,
  report,
  verify,
} from "./verify-support.js";

const inDirectory = (directory, files) =>
  Object.fromEntries(Object.entries(files).map(([name, contents]) => [`${directory}/${name}`, contents]));

/** Calls `handle` for each request, on a port of this machine, until the test is over. */
async function withServer(handle, use) {
  const server = http.createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    await use(`http://127.0.0.1:${server.address().port}/state`);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

test("modules and files outside the root, links, absolute paths and a workspace make no difference", async () => {
  const tree = scratch({
    ...inDirectory("modules/greeter", GREETING_FILES),
    "shared/motd.txt": "Welcome\n",
    "shared/common.tf": 'variable "region" {}\n',
    "settings/blue.tfvars": 'region = "north"\n',
    "live/prod/main.tf": `
terraform {
  backend "local" {
    workspace_dir = "../states"
  }
}
module "greeter" {
  source = "../../modules/greeter"
  name   = "\${terraform.workspace} \${var.region} \${abspath(path.root)}"
}
resource "terraform_data" "paths" {
  triggers_replace = [path.cwd, path.root, abspath("../.."), file("\${abspath("../..")}/shared/motd.txt")]
}
resource "terraform_data" "downstream" {
  input = "\${terraform_data.paths.id} \${path.cwd}"
}
output "here" {
  value = abspath(path.module)
}
`,
  });
  const root = path.join(tree, "live/prod");
  fs.symlinkSync(path.join(tree, "shared/common.tf"), path.join(root, "common.tf"));
  await must(terraform(root, ["init"]));
  await must(terraform(root, ["workspace", "new", "blue"]));
  await must(terraform(root, ["apply", "-auto-approve", "-var=region=north"]));

  const args = ["live/prod", "--var-file", "settings/blue.tfvars"];
  const result = await report(tree, args);
  expect(result).toMatchObject(CLEAN);
  expect(result.notes.join()).toMatch(/pending fixes to modules\/greeter\/main\.tf.*workspace is "blue"/);
  expect(await verify(tree, args, { env: { TF_WORKSPACE: "green" } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('The workspace "green" does not exist'),
  });
});

test("installed providers and modules serve with no network, from an absolute TF_DATA_DIR", async () => {
  const remote = await committed({ "main.tf": 'resource "terraform_data" "where" {\n  input = path.module\n}\n' });
  const tree = scratch({
    ...inDirectory("root", GREETING_FILES),
    "root/remote.tf": `module "remote" {\n  source = "git::file://${remote}"\n}\n`,
    "root/backend.tf": 'terraform {\n  backend "local" {}\n}\n',
  });
  const [root, env] = [path.join(tree, "root"), { TF_DATA_DIR: path.join(tree, "data") }];
  await apply(root, { env, init: [`-backend-config=path=${tree}/elsewhere.tfstate`] });
  fs.rmSync(remote, { recursive: true });
  const offline = { ...env, TF_CLI_CONFIG_FILE: onlyProviders(), TF_PLUGIN_CACHE_DIR: scratch() };
  const result = await report(root, [], { tree, env: offline });
  expect(fs.readdirSync(offline.TF_PLUGIN_CACHE_DIR)).toEqual([]);
  expect(result).toMatchObject(CLEAN);
  expect(result.notes.join()).toContain("state-steps");
});

test.each(["terraform", "tofu"])("%s only ever reads a remote state", async (binary) => {
  let [state, methods] = [undefined, []];
  const handle = async (request, response) => {
    methods.push(request.method);
    if (request.method === "POST") state = await text(request);
    response.writeHead(request.method === "GET" && !state ? 404 : 200).end(request.method === "GET" ? state : "");
  };
  await withServer(handle, async (address) => {
    const directory = await committed({
      ...inDirectory("greeter", GREETING_FILES),
      "main.tf": 'terraform {\n  backend "http" {}\n}\nmodule "greeter" {\n  source = "./greeter"\n}\n',
      "backend.hcl": ["address", "lock_address", "unlock_address"].map((name) => `${name} = "${address}"\n`).join(""),
    });
    await apply(directory, { binary, init: ["-backend-config=backend.hcl"] });
    expect(methods).toContain("LOCK");
    methods = [];
    // The lock file tells which of the two programs to use.
    expect(await report(directory)).toMatchObject(CLEAN);

    fs.rmSync(path.join(directory, ".terraform"), { recursive: true });
    writeTree(directory, { "greeter/main.tf": greetingByFunction("upper") });
    expect(await report(directory, ["--base", "HEAD", "--backend-config", "backend.hcl"])).toMatchObject({
      code: 1,
      differences: [{ address: "module.greeter.terraform_data.greeting", before: "no change", after: "update" }],
    });
    expect(await report(directory)).toMatchObject({
      code: 2,
      errors: [{ side: "state", command: `${binary} init`, message: expect.stringContaining("address") }],
    });
    expect(new Set(methods)).toEqual(new Set(["GET"]));
  });
});

test("OpenTofu gets the variables with which it decrypts a state and a plan", async () => {
  const encryption = `
variable "passphrase" {}
terraform {
  encryption {
    key_provider "pbkdf2" "key" {
      passphrase = var.passphrase
      iterations = 200000
    }
    method "aes_gcm" "all" { keys = key_provider.pbkdf2.key }
    state { method = method.aes_gcm.all }
    plan { method = method.aes_gcm.all }
  }
}
`;
  const directory = scratch({ ...GREETING_FILES, "encryption.tf": encryption });
  const flags = ["--var", "passphrase=sixteen-or-more-characters"];
  await apply(directory, { binary: "tofu", init: flags, args: flags });
  expect(await report(directory, flags)).toMatchObject(CLEAN);
});

test("Ctrl-C in the middle of a plan leaves no copy behind", async () => {
  let onRequest;
  const isPlanning = new Promise((resolve) => (onRequest = resolve));
  await withServer(onRequest, async (address) => {
    const waiting = `data "terraform_remote_state" "slow" {\n  backend = "http"\n  config  = { address = "${address}" }\n}\n`;
    const [cwd, temporary] = [scratch({ ...GREETING_FILES, "main.tf": GREETING + waiting }), scratch()];
    const env = { ...process.env, ...toolsEnv, TMPDIR: temporary };
    const child = spawn(process.execPath, [path.join(projectRoot, "dist/tfshift.js"), "verify"], { cwd, env });
    const copies = () => fs.readdirSync(temporary).filter((name) => name.startsWith("tfshift"));
    await isPlanning;
    expect(copies()).toHaveLength(1);
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect(copies()).toEqual([]);
  });
});

test.each([
  [[], { PATH: "" }, "Neither terraform nor tofu is on the PATH"],
  [["--terraform-bin", "./nothing"], {}, "--terraform-bin ./nothing: There is no such program"],
  [["--var-file", "absent.tfvars"], {}, "--var-file absent.tfvars: There is no such file"],
  [["-var-file=absent.tfvars"], {}, "--var-file absent.tfvars: There is no such file"],
  [["--var", "hunter2"], {}, "--var takes NAME=VALUE."],
  [["--base", "HEAD"], {}, "is in no repository"],
  [["absent"], {}, "absent: no such file or directory"],
  [["--plans", "a.json"], {}, "plans"],
  [["--plans", "a.json", "b.json", "--base", "HEAD"], {}, "mutually exclusive"],
])("%j is refused", async (args, env, message) => {
  const result = await verify(scratch(GREETING_FILES), args, { env });
  expect(result).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});
