// Types into real shells in a terminal, presses Tab, and reads the line that results.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { projectRoot, readTree } from "../support/files.js";
import { must, run, scratch, tfshift } from "./support.js";

const FILES = { "infra/main.tf": 'variable "a" {\n  type = "string"\n}\n' };

const SHELLS = [
  ["bash", "bash --norc --noprofile", 'eval "$(tfshift completion bash)"'],
  ["zsh", "zsh -f", 'autoload -U compinit; compinit -u -D; eval "$(tfshift completion zsh)"'],
  ["zsh, from fpath", "zsh -f", "tfshift completion zsh >~/_tfshift; fpath+=~; autoload -U compinit; compinit -u -D"],
];

const LINES = [
  ["tfshift mig", "tfshift migrate"],
  ["tfshift migrate --dr", "tfshift migrate --dry-run"],
  ["tfshift migrate --no-outside-c", "tfshift migrate --no-outside-callers"],
  ["tfshift check --format js", "tfshift check --format json"],
  ["tfshift check --count-style=f", "tfshift check --count-style=for-each"],
  ["tfshift migrate --only legacy-syntax,template-f", "tfshift migrate --only legacy-syntax,template-file"],
  ["tfshift migrate --protocol 6", "tfshift migrate --protocol 6"],
  ["tfshift explain parse-e", "tfshift explain parse-error"],
  ["tfshift migrate ", "tfshift migrate infra/"],
  ["tfshift migrate --dry-run infra/m", "tfshift migrate --dry-run infra/main.tf"],
];

test.each(SHELLS)("%s completes commands, flags, values and files", async (_, shell, setUp) => {
  const [cwd, home] = [scratch(FILES), scratch()];
  fs.symlinkSync(path.join(projectRoot, "dist/tfshift.js"), path.join(home, "tfshift"));
  const env = { HOME: home, PATH: home + path.delimiter + process.env.PATH };
  const tmux = (...args) =>
    must(run(cwd, ["tmux", "-S", path.join(home, "tmux"), "-f", "/dev/null", ...args], { env }));
  async function lineEndingIn(mark) {
    for (let tries = 0; tries < 600; tries++, await sleep(50)) {
      const line = (await tmux("capture-pane", "-p")).split("\n").find((text) => text.trimEnd().endsWith(mark));
      if (line !== undefined) return line.trimEnd().slice(0, -mark.length).trim();
    }
    throw new Error(`No line ends in ${mark}:\n${await tmux("capture-pane", "-p")}`);
  }

  await tmux("new-session", "-d", "-x", "200", ...shell.split(" "));
  try {
    await tmux("send-keys", `${setUp}; PS1='ready:'; clear`, "Enter");
    await lineEndingIn("ready:");
    for (const [index, [typed, completed]] of LINES.entries()) {
      await tmux("send-keys", "C-u", typed, "Tab", `#${index}`);
      expect(await lineEndingIn(`#${index}`)).toBe(`ready:${completed}`);
    }
  } finally {
    await tmux("kill-server");
  }
  expect(readTree(cwd)).toEqual(FILES);
});

test.each([
  [["migrate", "--protocol", ""], "5\n6\n"],
  [["check", "--verb"], "--verbose\n"],
  [["migrate", "--q"], "--quiet\n"],
  [["completion", ""], "bash\nzsh\n"],
  [["migrate", "--help", "--dr"], "--dry-run\n"],
  [["migrate", "--", ""], ""],
  [["migrate", "infra"], ""],
])("completing %j prints candidates and runs nothing", async (words, stdout) => {
  const cwd = scratch(FILES);
  const result = await tfshift(cwd, ["--get-yargs-completions", ...words], { env: { SHELL: "bash" } });
  expect(result).toEqual({ code: 0, stdout, stderr: "" });
  expect(readTree(cwd)).toEqual(FILES);
});

test("an unknown shell is refused", async () => {
  const { code, stderr } = await tfshift(scratch(), ["completion", "fish"]);
  expect(code).toBe(2);
  expect(stderr).toContain('"bash", "zsh"');
});
