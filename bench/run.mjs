// npm run bench -- [TREE...] [--provider DIR] [--runs N] [--size N] [--only PART,...] [--match REGEXP]
// The parts are tree, small, provider, interfaces and growth. --match picks interfaces and shapes by their names.
// Peers (terraform, gofmt) are taken from PATH, and one that is missing is said to be.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { INTERFACES, jscodeshift, plans, root, tfshift } from "./interfaces.mjs";
import { measure, scratch } from "./measure.mjs";
import { FLAGS, SHAPES } from "./shapes.mjs";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    provider: { type: "string" },
    runs: { type: "string", default: "5" },
    size: { type: "string", default: "200" },
    only: { type: "string", default: "tree,small,provider,interfaces,growth" },
    match: { type: "string", default: "" },
  },
});
const [runs, size] = [Number(flags.runs), Number(flags.size)];
const given = (directory) => directory && path.resolve(process.env.INIT_CWD ?? ".", directory);
const trees = positionals.map(given);
const picked = (all) => Object.entries(all).filter(([name]) => new RegExp(flags.match).test(name));

const small = path.join(scratch, "small");
fs.cpSync(path.join(root, "examples/template-file"), small, { recursive: true });

const through = (name, cwd) => ({ name, cwd, ...INTERFACES[name](cwd) });
const peer = (cwd, command, exits) => ({ name: command.join(" "), command, cwd, exits });
const fmt = (cwd) => peer(cwd, ["terraform", "fmt", "-check", "-recursive"], [0, 2, 3]);
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

function table(title, ...headings) {
  console.log(`\n### ${title}\n`);
  row(...headings);
  row(...headings.map(() => "---"));
}

/** The last contender is the peer. */
function compare(title, contenders) {
  const results = measure(contenders, runs);
  const theirs = results.at(-1);
  table(title, "Command", "CPU s", "Wall s", "Peak MB", "CPU / the peer's");
  for (const [index, { name }] of contenders.entries()) {
    const { cpu, wall, megabytes } = results[index] ?? {};
    if (cpu === undefined) row(name, "not installed", "", "", "");
    else row(name, cpu.toFixed(2), wall.toFixed(2), megabytes.toFixed(0), theirs ? (cpu / theirs.cpu).toFixed(2) : "");
  }
}

function written(name, files) {
  const directory = path.join(scratch, name.replace(/\W+/g, "-"));
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(directory, file)), { recursive: true });
    if (text.linksTo) fs.symlinkSync(text.linksTo, path.join(directory, file));
    else fs.writeFileSync(path.join(directory, file), text);
  }
  return directory;
}

function grow(name, shape, contender) {
  const [few, many] = measure(
    [size, 10 * size].map((count) => contender(written(`${name}-${count}`, shape(count)))),
    runs,
  );
  const factor = (field) => (many[field] / few[field]).toFixed(1);
  row(name, few.cpu.toFixed(2), many.cpu.toFixed(2), factor("cpu"), factor("megabytes"));
}

const PARTS = {
  tree() {
    for (const cwd of trees)
      compare(path.basename(cwd), [through("migrate --dry-run", cwd), through("migrate", cwd), fmt(cwd)]);
  },

  small() {
    const nothing = path.join(written("nothing", { "index.cjs": "module.exports = () => undefined;\n" }), "index.cjs");
    compare("One small module", [
      through("migrate --dry-run", small),
      { name: "jscodeshift, with a transform that does nothing", command: jscodeshift(nothing), cwd: small },
    ]);
  },

  provider(cwd = given(flags.provider)) {
    if (cwd) compare("A Go provider", [through("migrate --dry-run", cwd), peer(cwd, ["gofmt", "-l", "."])]);
  },

  interfaces() {
    for (const cwd of [small, ...trees])
      compare(`Interfaces on ${path.basename(cwd)}`, [
        ...picked(INTERFACES).map(([name]) => through(name, cwd)),
        fmt(cwd),
      ]);
  },

  growth() {
    table("Ten times the input", "Shape or interface", `CPU s at ${size}`, `at ${10 * size}`, "Factor", "Of memory");
    for (const [name, shape] of picked(SHAPES))
      grow(name, shape, (cwd) => ({ command: tfshift("migrate", "--dry-run", ...(FLAGS[name] ?? [])), cwd }));
    for (const [name] of picked(INTERFACES)) grow(name, SHAPES["blocks in one file"], (cwd) => through(name, cwd));
    for (const [name, shape] of picked({ "verify --plans": (count) => plans(10 * count) }))
      grow(name, shape, (cwd) => ({ command: tfshift("verify", "--plans", "before.json", "after.json"), cwd }));
  },
};

console.log(
  `${os.availableParallelism()} × ${os.cpus()[0].model}, Node ${process.versions.node}, medians of ${runs} runs`,
);
for (const name of flags.only.split(",")) PARTS[name]();
