// Each way in which users call tfshift, as a command on a tree.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { scratch } from "./measure.mjs";

export const root = path.resolve(import.meta.dirname, "..");

const TARGET = ["--target", "1.9"];
const REPORT = ["--output", path.join(scratch, "report")];
const OPT_IN = ["--also", "for-each", "--also", "template-resource", "--also", "null-resource"];

export const tfshift = (...args) => [process.execPath, path.join(root, "dist/tfshift.js"), ...args];

export function jscodeshift(transform, ...args) {
  const program = path.join(root, "node_modules/jscodeshift/bin/jscodeshift.js");
  return [process.execPath, program, "-t", transform, "--extensions=tf", "--dry", ...args, "."];
}

const LIBRARY = `const { planPaths, renderPatch } = await import(${JSON.stringify(pathToFileURL(`${root}/dist/index.js`))});
renderPatch((await planPaths(["."], { target: "1.9" })).changes);`;

/** Each run writes into a fresh copy. Making it is not timed. */
function writing(tree) {
  const cwd = path.join(scratch, "copy");
  const prepare = () => {
    fs.rmSync(cwd, { recursive: true, force: true });
    execFileSync("cp", ["-a", tree, cwd]);
  };
  return { command: tfshift("migrate", ...TARGET), cwd, prepare };
}

/** Over the repositories in the tree, or else over the tree itself. */
function bulk(tree) {
  const inside = fs.readdirSync(tree).map((name) => path.join(tree, name));
  const repositories = inside.filter((directory) => fs.existsSync(path.join(directory, ".git")));
  const list = path.join(scratch, `list-${path.basename(tree)}`);
  fs.writeFileSync(list, (repositories.length > 0 ? repositories : [tree]).join("\n"));
  const workdir = path.join(scratch, "bulk");
  return {
    command: tfshift("bulk", list, "--dry-run", "--workdir", workdir, ...TARGET),
    prepare: () => fs.rmSync(workdir, { recursive: true, force: true }),
  };
}

const format = (name) => () => ({
  command: tfshift("check", "--format", name, ...REPORT, ...TARGET),
  exits: [0, 1],
});

export const INTERFACES = {
  "migrate --dry-run": () => ({ command: tfshift("migrate", "--dry-run", ...TARGET) }),
  migrate: writing,
  check: () => ({ command: tfshift("check", ...TARGET), exits: [0, 1] }),
  ...Object.fromEntries(
    ["json", "markdown", "sarif", "github", "html"].map((name) => [`check --format ${name}`, format(name)]),
  ),
  "the opt-in transforms": () => ({ command: tfshift("migrate", "--dry-run", ...OPT_IN, ...TARGET) }),
  "verify --offline": () => ({ command: tfshift("verify", "--offline", ...TARGET), exits: [0, 2] }),
  "bulk --dry-run": bulk,
  "the library": () => ({ command: [process.execPath, "--input-type=module", "--eval", LIBRARY] }),
  jscodeshift: () => ({
    command: jscodeshift(path.join(root, "dist/jscodeshift/all.cjs"), "--no-babel", "--target=1.9"),
  }),
};

/** The two files for `verify --plans`, with so many resources that do not change. */
export function plans(size) {
  const changes = Array.from({ length: size }, (_, index) => {
    const values = { id: `i-${index}`, user_data: `#!/bin/sh\necho ${index}\n`, tags: { Name: `web-${index}` } };
    const change = { actions: ["no-op"], before: values, after: values, after_unknown: {} };
    return { address: `aws_instance.w${index}`, mode: "managed", type: "aws_instance", name: `w${index}`, change };
  });
  const plan = JSON.stringify({ format_version: "1.2", terraform_version: "1.9.8", resource_changes: changes });
  return { "before.json": plan, "after.json": plan };
}
