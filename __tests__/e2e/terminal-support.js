// A small repository to review, and a real terminal, by way of tmux, to review it in.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { shellWord } from "../../lib/core/wording.ts";
import { projectRoot } from "../support/files.js";
import { must, run, scratch } from "./support.js";

const template = (name) => `data "template_file" "${name}" {
  template = file("\${path.module}/greeting.tpl")
  vars = {
    name = "${name}"
  }
}
`;

const output = (name) => `output "${name}" {
  value = data.template_file.${name}.rendered
}
`;

/** Two fixes that each span two files, and a third, for the provider, that needs both. */
export const MODULE = {
  "greeting.tpl": "Hello, ${name}!\n",
  "main.tf": `${template("first")}\n${template("second")}`,
  "outputs.tf": `${output("first")}\n${output("second")}`,
  "providers.tf": `provider "template" {}\n\nprovider "null" {}\n`,
};

export async function repository(texts = MODULE) {
  const directory = scratch(texts);
  const git = (...args) =>
    must(run(directory, ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...args]));
  await git("init", "--quiet");
  await git("add", ".");
  await git("commit", "--quiet", "--no-gpg-sign", "--message", "Start");
  return directory;
}

const terminals = [];
afterEach(() => Promise.all(terminals.splice(0).map((tmux) => tmux("kill-server"))));

/** Runs a shell command in which `tfshift` is the built one. `exit CODE` is on the screen once it ends. */
export async function terminal(cwd, command) {
  const socket = path.join(scratch(), "tmux");
  const tmux = (...args) => run(cwd, ["tmux", "-u", "-f", "/dev/null", "-S", socket, ...args]);
  const program = [process.execPath, path.join(projectRoot, "dist/tfshift.js")].map(shellWord).join(" ");
  const script = `unset NO_COLOR; tfshift() { ${program} "$@"; }; trap : INT; read go; ${command}; echo "exit $?"; read stay`;
  const recording = path.join(scratch({ recording: "" }), "recording");
  terminals.push(tmux);
  await must(tmux("new-session", "-d", "-x", "100", "-y", "300", "-c", cwd, "bash", "-c", script));
  await must(tmux("pipe-pane", `cat > ${shellWord(recording)}`));
  await must(tmux("send-keys", "Enter"));

  return {
    press: (...keys) => must(tmux("send-keys", ...keys)),
    /** Resolves to the screen's text, once it shows `text`. */
    waitFor: (text) => once(text, () => must(tmux("capture-pane", "-p"))),
    /** Resolves to every byte that was sent to the terminal, once the command has ended. */
    sent: () => once("exit ", () => fs.readFileSync(recording, "utf8")),
  };
}

async function once(text, read) {
  for (let tries = 0; tries < 600; tries++) {
    const contents = await read();
    if (contents.includes(text)) return contents;
    await sleep(100);
  }
  throw new Error(`"${text}" never appeared:\n${(await read()).trimEnd()}`);
}
