// Runs the built command and the real programs that scripts/install-e2e-tools.sh installs.
import { execFile } from "node:child_process";
import os from "node:os";
import path from "node:path";
import { projectRoot } from "../support/files.js";

export { scratch } from "../support/files.js";

export const tools = process.env.TFSHIFT_TOOLS ?? path.join(os.homedir(), ".cache/tfshift-tools");

/** Finds the providers in the local mirror, and the programs before any others. */
export const toolsEnv = {
  PATH: path.join(tools, "bin") + path.delimiter + process.env.PATH,
  TF_CLI_CONFIG_FILE: path.join(tools, "terraformrc"),
  CHECKPOINT_DISABLE: "1",
  TF_INPUT: "0",
};

/** Resolves to `{ code, stdout, stderr }`, whatever the exit code. */
export function run(cwd, [program, ...args], { env = {}, input = "" } = {}) {
  const options = { cwd, env: { ...process.env, ...toolsEnv, ...env }, maxBuffer: Infinity };
  return new Promise((resolve) => {
    const child = execFile(program, args, options, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    child.stdin.on("error", () => {}).end(input);
  });
}

/** The standard output of a run that has to succeed. */
export async function must(running) {
  const { code, stdout, stderr } = await running;
  if (code !== 0) throw new Error(`exit ${code}: ${stderr}${stdout}`);
  return stdout;
}

export function terraform(cwd, args, { binary = process.env.TF_BINARY ?? "terraform", config, env } = {}) {
  const settings = { TF_CLI_ARGS: "-no-color", ...(config && { TF_CLI_CONFIG_FILE: config }), ...env };
  return run(cwd, [path.join(tools, "bin", binary), ...args], { env: settings });
}

export function tfshift(cwd, args, options) {
  return run(cwd, [process.execPath, path.join(projectRoot, "dist/tfshift.js"), ...args], options);
}
