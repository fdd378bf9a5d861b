// Shows what a change does to real code: npm run compare -- REF DIR [FLAG...]
// It runs a git ref and the work tree as dry runs, with the same flags, on each repository in DIR, and prints how
// their patches and findings differ. It exits with 1 if they do.
import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";

const project = path.dirname(import.meta.dirname);
const isDirectory = (file) => fs.statSync(file, { throwIfNoEntry: false })?.isDirectory();
const [ref, given, ...flags] = process.argv.slice(2);
const directory = path.resolve(process.env.INIT_CWD ?? ".", given ?? "");
if (given === undefined) fail("Usage: npm run compare -- REF DIR [FLAG...]");
if (!isDirectory(directory)) fail(`${given} is no directory.`);
if (flags.some((flag) => /^(?:--(?:output|format|(?:no-)?dry-run|interactive)|-i)\b/.test(flag)))
  fail("Only the flags that say what to migrate can be compared.");
const names = fs
  .readdirSync(directory)
  .filter((name) => !name.startsWith(".") && isDirectory(path.join(directory, name)));
if (names.length === 0) fail(`${given} holds no repository.`);

function fail(message) {
  console.error(message);
  process.exit(2);
}

function run(cwd, program, args, input) {
  try {
    return execFileSync(program, args, { cwd, input, maxBuffer: Infinity, stdio: ["pipe", "pipe", "inherit"] });
  } catch {
    return fail(`\`${program} ${args.join(" ")}\` failed.`);
  }
}

/** Each commit is built once, with its own dependencies. */
function buildOf(commit) {
  const home = path.join(project, "node_modules/.cache/compare", commit);
  if (fs.existsSync(home)) return home;
  fs.mkdirSync(path.dirname(home), { recursive: true });
  const draft = fs.mkdtempSync(`${home}-`);
  run(draft, "tar", ["-x"], run(project, "git", ["archive", commit]));
  run(draft, "npm", ["ci", "--ignore-scripts"]);
  run(draft, process.execPath, ["scripts/build.mjs"]);
  fs.renameSync(draft, home);
  return home;
}

/** The patch and the report. A failure is a result like any other. */
async function resultOf(build, cwd) {
  const dryRun = (...more) =>
    new Promise((resolve) => {
      const args = [path.join(build, "dist/tfshift.js"), "migrate", "--dry-run", ...flags, ...more];
      execFile(process.execPath, args, { cwd, maxBuffer: Infinity }, (error, stdout, stderr) => {
        // Two runs that never began would be the same, and show nothing.
        if (error && stdout === "" && /^tfshift: .*\n(?!.*\bat )/.test(stderr)) fail(stderr.trim());
        resolve(error ? `${stdout}${stderr}exit ${error.code ?? error.signal}\n` : stdout);
      });
    });
  return { patch: await dryRun(), findings: await dryRun("--format", "json") };
}

const commit = String(run(project, "git", ["rev-parse", "--verify", `${ref}^{commit}`])).trim();
const builds = [buildOf(commit), project];
run(project, process.execPath, ["scripts/build.mjs"]);

let differing = 0;
const waiting = names.values();
async function work() {
  for (const name of waiting) {
    const cwd = path.join(directory, name);
    const [before, after] = [await resultOf(builds[0], cwd), await resultOf(builds[1], cwd)];
    const parts = Object.keys(before).filter((part) => before[part] !== after[part]);
    if (parts.length > 0) differing++;
    for (const part of parts) {
      const labels = [`${name}: ${part} of ${ref}`, `${name}: ${part} of the work tree`];
      const options = { headerOptions: FILE_HEADERS_ONLY };
      console.log(createTwoFilesPatch(...labels, before[part], after[part], undefined, undefined, options));
    }
  }
}
await Promise.all(Array.from({ length: os.availableParallelism() }, work));
console.log(`${differing} of ${names.length} repositories differ from ${ref}.`);
process.exitCode = differing > 0 ? 1 : 0;
