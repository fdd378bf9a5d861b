// The real jscodeshift, judged against `tfshift migrate`.
import fs from "node:fs";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { transforms } from "../../transforms/index.ts";
import { projectRoot, readTree, writeTree } from "../support/files.js";
import { commitAll } from "./package-support.js";
import { must, run, scratch, tfshift } from "./support.js";

const PROGRAM = path.join(projectRoot, "node_modules/jscodeshift/bin/jscodeshift.js");

/** A fix here spans three files, and jscodeshift never hands over the lock file. */
const moduleAt = (directory) => ({
  [`${directory}/data.tf`]: `locals {\n  name = "web"\n}\n\ndata "template_file" "init" {\n  template = file("\${path.module}/init.tpl")\n  vars     = { name = local.name }\n}\n`,
  [`${directory}/outputs.tf`]: 'output "init" {\n  value = data.template_file.init.rendered\n}\n',
  [`${directory}/variables.tf`]: 'variable "unrelated" {}\n',
  [`${directory}/init.tpl`]: "Hello, ${name}\n",
  [`${directory}/.terraform.lock.hcl`]: `provider "registry.terraform.io/hashicorp/null" {\n  version = "3.2.0"\n}\n\nprovider "registry.terraform.io/hashicorp/template" {\n  version = "2.2.0"\n}\n`,
});
const WEB = moduleAt("web");

// jscodeshift starts one worker fewer than there are cores, so the machine is made to seem larger.
const cores = path.join(
  scratch({
    "cores.cjs": `require("node:os").cpus = () => Array(5).fill({});
      const late = process.env.LATE_WORKER;
      if (late && process.send && !require("node:fs").mkdirSync(late, { recursive: true })) {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5000);
      }`,
  }),
  "cores.cjs",
);

async function jscodeshift(cwd, id, args, { env, input } = {}) {
  const temporary = scratch();
  const transform = path.join(projectRoot, `dist/jscodeshift/${id}.cjs`);
  // Loading Babel is most of a run, so only some tests turn it back on.
  const flags = ["--no-babel", "--extensions=tf", ...args];
  const command = [process.execPath, "--require", cores, PROGRAM, "-t", transform, ...flags];
  const result = await run(cwd, command, { env: { TMPDIR: temporary, BABEL_DISABLE_CACHE: "1", ...env }, input });
  expect(result.stderr).toBe("");
  expect(fs.readdirSync(temporary)).toEqual([]);
  const output = stripVTControlCharacters(result.stdout);
  const counts = [...output.matchAll(/^(\d+) (errors|unmodified|skipped|ok)$/gm)].filter(([, count]) => count !== "0");
  return { code: result.code, output, counts: Object.fromEntries(counts.map(([, n, name]) => [name, Number(n)])) };
}

async function migrated(files, ...args) {
  const cwd = scratch(files);
  await must(tfshift(cwd, ["migrate", ...args]));
  expect(readTree(cwd)).not.toEqual(readTree(scratch(files)));
  return readTree(cwd);
}

let migratedWeb;
beforeAll(async () => (migratedWeb = await migrated(WEB, "--only", "template-file")));

test.each(transforms.map(({ id }) => id))("%s gives the bytes of `tfshift migrate` on its example", async (id) => {
  const example = path.join(projectRoot, "examples", id);
  const cwd = scratch(example);
  await jscodeshift(cwd, id, ["--babel", "--cpus=2", `--extensions=${id === "computed-block" ? "go" : "tf"}`, "."]);
  expect(readTree(cwd)).toEqual(await migrated(example, "--only", id));
});

test.each(["--run-in-band", "--cpus=1", "--cpus=2", "--cpus=4"])(
  "%s migrates a module of several files",
  async (flag) => {
    const cwd = scratch(WEB);
    const { counts, output } = await jscodeshift(cwd, "template-file", [flag, "web"]);
    expect(readTree(cwd)).toEqual(migratedWeb);
    expect(counts).toEqual({ ok: 2, unmodified: 1 });
    expect(output).toContain("also rewrote web/.terraform.lock.hcl");
  },
);

test("modules that straddle the chunks of several workers are migrated whole", async () => {
  const files = Object.assign({}, ...Array.from({ length: 90 }, (_, index) => moduleAt(`m${index}`)));
  const cwd = await commitAll(scratch(files));
  const { counts, output } = await jscodeshift(cwd, "template-file", ["--cpus=3", cwd]);
  expect(output).toContain("Spawning 3 workers");
  expect(counts).toEqual({ ok: 180, unmodified: 90 });
  expect(readTree(cwd)).toEqual(await migrated(files, "--only", "template-file"));
});

describe("a worker that starts seconds after the other", () => {
  const late = () => ({ env: { LATE_WORKER: path.join(scratch(), "first") } });

  test("is waited for if it has to exist", async () => {
    const cwd = scratch(WEB);
    const files = ["web/data.tf", "web/variables.tf", "web/outputs.tf", "web/../web/variables.tf"];
    await jscodeshift(cwd, "template-file", ["--cpus=2", ...files], late());
    expect(readTree(cwd)).toEqual(migratedWeb);
  });

  test("otherwise leaves no module half migrated", async () => {
    const cwd = scratch(WEB);
    fs.rmSync(path.join(cwd, "web/variables.tf"));
    const before = readTree(cwd);
    const { output, counts } = await jscodeshift(cwd, "template-file", ["--cpus=2", "web"], late());
    // On a busy machine the first worker is slow too, and then waits long enough.
    const isSkipped = output.includes("skipped [template-file/not-writable]");
    const { "web/variables.tf": _, ...whole } = migratedWeb;
    expect(readTree(cwd)).toEqual(isSkipped ? before : whole);
    expect(counts).toEqual(isSkipped ? { skipped: 2 } : { ok: 2 });
  });
});

test("--dry writes nothing, and --print and the counts tell what would change", async () => {
  const cwd = scratch(WEB);
  const { counts, output } = await jscodeshift(cwd, "template-file", ["--cpus=2", "--dry", "--print", "."]);
  expect(readTree(cwd)).toEqual(WEB);
  expect(counts).toEqual({ ok: 2, unmodified: 1 });
  expect(output).toContain(migratedWeb["web/outputs.tf"]);
  expect(output).toContain("would also rewrite web/.terraform.lock.hcl");
  expect(output).toMatch(/^fixed \[template-file\/[\w-]+\]: 1$/m);
});

test.each([
  ["a file is left out", ["web/data.tf", "web/variables.tf"], "web/outputs.tf"],
  ["a file is ignored", ["--ignore-pattern=web/outputs.tf", "web"], "web/outputs.tf"],
  ["the lock file is ignored", ["--ignore-pattern=web/*.hcl", "web"], "web/.terraform.lock.hcl"],
  ["only the .tf files that change are given", ["web/data.tf", "web/outputs.tf"], "web/.terraform.lock.hcl"],
])("a module is untouched and reported if %s, and the next is migrated", async (_, args, missing) => {
  const files = { ...WEB, ...moduleAt("db") };
  const cwd = scratch(files);
  const { output } = await jscodeshift(cwd, "template-file", ["--run-in-band", ...args, "db"]);
  expect(output).toMatch(/skipped \[template-file\/not-writable\] web\/data\.tf:5:1 /);
  expect(output).toContain(missing);
  expect(readTree(cwd)).toEqual(await migrated(files, "--only", "template-file", "db"));
});

test("downloaded modules and linked directories are not written", async () => {
  const files = { ...WEB, ...moduleAt("web/.terraform/modules/copy"), ...moduleAt("outside") };
  const cwd = scratch(files);
  fs.symlinkSync("../outside", path.join(cwd, "web/link"));
  const { counts } = await jscodeshift(cwd, "template-file", ["--run-in-band", "web"]);
  fs.rmSync(path.join(cwd, "web/link"));
  expect(readTree(cwd)).toEqual({ ...files, ...migratedWeb });
  expect(counts).toEqual({ ok: 2, unmodified: 1, skipped: 6 });
});

test("a language that --extensions leaves out is not written", async () => {
  const files = { ...WEB, "web/main.go": "package main\n" };
  const cwd = scratch(files);
  const { counts } = await jscodeshift(cwd, "all", ["--run-in-band", "--extensions=go", "."]);
  expect(counts.errors).toBeUndefined();
  expect(readTree(cwd)).toEqual(files);
});

test("uncommitted changes are an error until --allow-dirty is given, also with --stdin", async () => {
  const cwd = await commitAll(scratch({ ...WEB, "web/outputs.tf": "" }));
  writeTree(cwd, WEB);
  const refused = await jscodeshift(cwd, "template-file", ["--cpus=2", "--fail-on-error", "."]);
  expect(refused).toMatchObject({ code: 1, output: expect.stringContaining("web/outputs.tf has uncommitted changes") });
  expect(readTree(cwd)).toEqual(WEB);

  await jscodeshift(cwd, "template-file", ["--cpus=1", "--allow-dirty=true", "--stdin"], { input: "web" });
  expect(readTree(cwd)).toEqual(migratedWeb);
});

test("the flags of migrate pass through", async () => {
  const files = { ...WEB, "web/versions.tf": 'terraform {\n  required_version = "~> 0.11.0"\n}\n' };
  const cwd = scratch(files);
  await jscodeshift(cwd, "all", ["--run-in-band", "--only=template-file", "--target=1.0", "."]);
  expect(readTree(cwd)).toEqual(await migrated(files, "--only", "template-file", "--target", "1.0"));
});

test.each([
  ["--target=1.10", "Write 1.1.0 or 1.10.0."],
  ["--count-style=foreach", `"length" or "for-each", not 'foreach'`],
])("%s is an error", async (flag, message) => {
  const cwd = scratch(WEB);
  const { counts, output } = await jscodeshift(cwd, "template-file", ["--cpus=2", flag, "."]);
  expect(counts).toEqual({ errors: 3 });
  expect(output).toContain(message);
  expect(readTree(cwd)).toEqual(WEB);
});

test.each([["--cpus=1"], ["--run-in-band"]])("with %s, reads that Node does not list may be slow", async (flag) => {
  const slow = scratch({
    "slow.cjs": `const fs = require("node:fs");
      const { readFile } = fs;
      fs.readFile = (file, ...rest) =>
        /outputs\\.tf$/.test(file) ? setTimeout(readFile, 300, file, ...rest) : readFile(file, ...rest);`,
  });
  const cwd = scratch(WEB);
  const env = { NODE_OPTIONS: `--require ${path.join(slow, "slow.cjs")}` };
  await jscodeshift(cwd, "template-file", [flag, "."], { env });
  expect(readTree(cwd)).toEqual(migratedWeb);
});
