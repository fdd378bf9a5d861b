// Small git repositories, and a git that knows nothing of the machine's own settings.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratch, writeTree } from "../support/files.js";

export { isRunning } from "../../lib/system/processes.ts";

const settings = scratch({
  config: "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[core]\nautocrlf = false\n",
});

export const gitEnv = { GIT_CONFIG_GLOBAL: path.join(settings, "config"), GIT_CONFIG_NOSYSTEM: "1" };

export function git(cwd, ...args) {
  return execFileSync("git", args, { cwd, env: { ...process.env, ...gitEnv }, encoding: "utf8", stdio: "pipe" }).trim();
}

/** One site whose fix spans two files. */
export const OLD = {
  "main.tf": `data "template_file" "page" {
  template = file("\${path.module}/page.tpl")

  vars = {
    name = "world"
  }
}
`,
  "outputs.tf": `output "page" {\n  value = data.template_file.page.rendered\n}\n`,
  "page.tpl": "Hello, ${name}\n",
  "README.md": "A module.\n",
};

export const MODERN = { "main.tf": `output "answer" {\n  value = 42\n}\n` };

/** Nothing replaces a template_dir, so the provider stays. */
export const STUCK = {
  "main.tf": `resource "template_dir" "all" {\n  source_dir      = "in"\n  destination_dir = "out"\n}\n`,
};

export function repository(texts = OLD, directory = scratch()) {
  writeTree(directory, texts);
  git(directory, "init");
  git(directory, "add", ".");
  git(directory, "commit", "-m", "Start");
  return directory;
}

/** A bare repository to clone from and push to. */
export function remote(texts = OLD) {
  const directory = path.join(scratch(), "infra.git");
  git(repository(texts), "clone", "--bare", ".", directory);
  return directory;
}

export function installHook(gitDirectory, name, script) {
  const file = path.join(gitDirectory, "hooks", name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return () => fs.rmSync(file);
}

export async function until(isReady) {
  for (const deadline = Date.now() + 120_000; !(await isReady()); await sleep(25)) {
    if (Date.now() > deadline) throw new Error(`Never came true: ${isReady}`);
  }
}
