// Memory and time of one bulk run over many small repositories, beside single runs. Needs a build, `ps` and GNU time.
// Usage: node bench/bulk.mjs [REPOSITORIES]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { measure, scratch } from "./measure.mjs";

const total = Number(process.argv[2] ?? 300);
const SINGLE_RUNS = 9;
const PERIODS = 6;
const tfshift = path.resolve(import.meta.dirname, "../dist/tfshift.js");

function makeRepository(name) {
  const cwd = path.join(scratch, name);
  const site = (index) => `data "template_file" "t${index}" {
  template = file("\${path.module}/page.tpl")
  vars     = { name = "${name}" }
}

output "o${index}" {
  value = data.template_file.t${index}.rendered
}
`;
  fs.mkdirSync(cwd);
  fs.writeFileSync(path.join(cwd, "main.tf"), [1, 2, 3].map(site).join("\n"));
  fs.writeFileSync(path.join(cwd, "page.tpl"), "Hello, ${name}\n");
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "Start"]]) {
    execFileSync("git", args, { cwd, stdio: "ignore" });
  }
  return cwd;
}

/** Resident MiB of a process, and of its children together. */
function memoryOf(pid) {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const processes = rows.map((row) => row.trim().split(/\s+/).map(Number));
  const sum = (column) => processes.filter((row) => row[column] === pid).reduce((kib, row) => kib + row[2], 0);
  return { parent: Math.round(sum(0) / 1024), workers: Math.round(sum(1) / 1024) };
}

const list = Array.from({ length: total }, (_, index) => makeRepository(`bulk-${index}`));
fs.writeFileSync(path.join(scratch, "list"), list.join("\n"));
const bulkStart = performance.now();
const bulk = spawn(process.execPath, [tfshift, "bulk", "list", "--jobs", "2"], {
  cwd: scratch,
  stdio: ["ignore", "ignore", "pipe"],
});
const closed = once(bulk, "close");
const peaks = {};
let finished = 0;
readline.createInterface(bulk.stderr).on("line", () => finished++);
const sampler = setInterval(() => {
  const period = Math.min(PERIODS, Math.floor((finished * PERIODS) / total) + 1);
  const peak = (peaks[`up to ${Math.round((period * total) / PERIODS)}`] ??= { parent: 0, workers: 0 });
  for (const [key, mib] of Object.entries(memoryOf(bulk.pid))) peak[key] = Math.max(peak[key], mib);
}, 250);
await closed;
const seconds = (performance.now() - bulkStart) / 1000;
clearInterval(sampler);
const { summary } = JSON.parse(fs.readFileSync(path.join(scratch, "tfshift-bulk/fleet.json"), "utf8"));
console.log(`bulk --jobs 2: ${summary.migrated} of ${total} migrated in ${seconds.toFixed(1)} s`);
console.log("Peak resident MiB, by repositories finished:");
console.table(peaks);

const cwd = makeRepository("single");
// Each run starts from the old files again.
const command = ["sh", "-c", 'git checkout --quiet . && "$0" "$1" migrate', process.execPath, tfshift];
const [single] = measure([{ command, cwd }], SINGLE_RUNS);
console.log(
  `migrate, one at a time: ${single.wall.toFixed(2)} s and ${single.megabytes.toFixed(0)} MiB for a repository`,
);
