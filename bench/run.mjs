// npm run bench -- DIR [--provider DIR] [--runs N] [--size N] [--only tree,small,provider,growth]
// Peers (terraform, ast-grep, gofmt) are taken from PATH, and one that is missing is said to be.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { measure, scratch } from "./measure.mjs";
import { FLAGS, SHAPES } from "./shapes.mjs";

const root = path.resolve(import.meta.dirname, "..");
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    provider: { type: "string" },
    runs: { type: "string", default: "5" },
    size: { type: "string", default: "500" },
    only: { type: "string", default: "tree,small,provider,growth" },
  },
});
const [runs, size] = [Number(flags.runs), Number(flags.size)];
const given = (directory) => directory && path.resolve(process.env.INIT_CWD ?? ".", directory);

const tfshift = (cwd, more = []) => ({
  name: "tfshift migrate --dry-run",
  command: [process.execPath, path.join(root, "dist/tfshift.js"), "migrate", "--dry-run", ...more],
  cwd,
});
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

function table(title, ...headings) {
  console.log(`\n### ${title}\n`);
  row(...headings);
  row(...headings.map(() => "---"));
}

function compare(title, contenders) {
  const results = measure(contenders, runs);
  const [ours] = results;
  table(title, "Command", "CPU s", "Wall s", "Peak MB", "Our CPU / its", "Our wall / its");
  for (const [index, { name }] of contenders.entries()) {
    const { cpu, wall, megabytes } = results[index] ?? {};
    if (cpu === undefined) row(`\`${name}\``, "not installed", "", "", "", "");
    else
      row(
        `\`${name}\``,
        cpu.toFixed(2),
        wall.toFixed(2),
        megabytes.toFixed(0),
        (ours.cpu / cpu).toFixed(2),
        (ours.wall / wall).toFixed(2),
      );
  }
}

function written(name, files) {
  const directory = path.join(scratch, name);
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(directory, file)), { recursive: true });
    fs.writeFileSync(path.join(directory, file), text);
  }
  return directory;
}

const BENCHMARKS = {
  tree(cwd = given(positionals[0])) {
    if (!cwd) return;
    const pattern = 'data "template_file" $N';
    compare("A tree of Terraform code", [
      tfshift(cwd),
      {
        name: "terraform fmt -check -recursive",
        command: ["terraform", "fmt", "-check", "-recursive"],
        cwd,
        exits: [0, 2, 3],
      },
      {
        name: `ast-grep run -l hcl -p '${pattern}'`,
        command: ["ast-grep", "run", "-l", "hcl", "-p", pattern],
        cwd,
        exits: [0, 1],
      },
    ]);
  },

  small() {
    const cwd = path.join(scratch, "small");
    fs.cpSync(path.join(root, "examples/template-file"), cwd, { recursive: true });
    const nothing = path.join(
      written("jscodeshift", { "nothing.cjs": "module.exports = () => undefined;\n" }),
      "nothing.cjs",
    );
    const jscodeshift = path.join(root, "node_modules/jscodeshift/bin/jscodeshift.js");
    compare("One small module", [
      tfshift(cwd),
      {
        name: "jscodeshift -t nothing.cjs",
        command: [process.execPath, jscodeshift, "-t", nothing, "--extensions=tf", "--dry", "."],
        cwd,
      },
    ]);
  },

  provider(cwd = given(flags.provider)) {
    if (cwd) compare("A Go provider", [tfshift(cwd), { name: "gofmt -l .", command: ["gofmt", "-l", "."], cwd }]);
  },

  growth() {
    table("Growth", "Ten times the", `CPU s at ${size}`, `CPU s at ${10 * size}`, "Factor");
    for (const [name, shape] of Object.entries(SHAPES)) {
      const [small, large] = measure(
        [size, 10 * size].map((count) => tfshift(written(`${name}-${count}`, shape(count)), FLAGS[name])),
        runs,
      );
      row(name, small.cpu.toFixed(2), large.cpu.toFixed(2), (large.cpu / small.cpu).toFixed(1));
    }
  },
};

console.log(
  `${os.availableParallelism()} × ${os.cpus()[0].model}, Node ${process.versions.node}, medians of ${runs} runs`,
);
for (const name of flags.only.split(",")) BENCHMARKS[name]();
