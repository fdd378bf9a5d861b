// The built command with readers that are slow or leave, and with streams that are full.
import fs from "node:fs";
import path from "node:path";
import { posixTest } from "../engine/support.js";
import { projectRoot } from "../support/files.js";
import { must, run, scratch, tfshift } from "./support.js";

const COMMAND = [process.execPath, path.join(projectRoot, "dist/tfshift.js")];
const MORE_THAN_A_PIPE_HOLDS = { "main.tf": `locals {\n${Array.from({ length: 2000 }, argument).join("")}}\n` };

function argument(_, index) {
  return `  name_${10_000 + index} = list("${"x".repeat(40)}")\n`;
}

/** In the script, `"$@"` is the command. */
function shell(script) {
  return run(scratch(MORE_THAN_A_PIPE_HOLDS), ["bash", "-o", "pipefail", "-c", script, "-", ...COMMAND]);
}

posixTest("a patch reaches a slow reader whole, and the findings after it", async () => {
  const { stdout, stderr } = await tfshift(scratch(MORE_THAN_A_PIPE_HOLDS), ["migrate", "--dry-run"]);
  expect(await must(shell('"$@" migrate --dry-run 2>&1 | (sleep 2; cat)'))).toBe(stdout + stderr);
});

posixTest("a reader that leaves early is no failure", async () => {
  expect(await must(shell('"$@" migrate --dry-run 2>&1 | head -n 1'))).toBe("--- a/main.tf\n");
});

posixTest("--output to a named pipe whose reader leaves fails, and waits for no other", async () => {
  const { code, stderr } = await shell('mkfifo pipe; head -c 1 pipe & exec "$@" check --format json --output pipe');
  expect([code, stderr]).toEqual([2, expect.stringContaining('cannot write to "pipe": broken pipe')]);
});

(fs.existsSync("/dev/full") ? describe : describe.skip)("a full stream", () => {
  test.each([
    ["migrate --dry-run", 0],
    ["migrate --output report", 0],
    ["check absent --format json", 2],
  ])("as standard error leaves the exit code of %s at %d", async (args, code) => {
    expect((await shell(`"$@" ${args} 2>/dev/full`)).code).toBe(code);
  });

  test.each(["--help", "completion bash", "check --format json"])("as standard output fails %s", async (args) => {
    expect(await shell(`"$@" ${args} >/dev/full`)).toMatchObject({
      code: 2,
      stderr: "tfshift: Standard output cannot be written: no space left on device.\n",
    });
  });
});
