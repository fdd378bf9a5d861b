// The one way to start git.
import { errorCode } from "../core/errors.ts";
import { type Invocation, type ProgramResult, runProgram } from "./program.ts";

/** A hook sets these for its own repository, and they would turn every command on that one. */
const REPOSITORY_VARIABLES = "DIR COMMON_DIR WORK_TREE INDEX_FILE OBJECT_DIRECTORY PREFIX NAMESPACE".split(" ");

/** Laid over this process's environment, it makes git, and whatever git starts, fail rather than ask. */
export const GIT_ENVIRONMENT: NodeJS.ProcessEnv = {
  ...Object.fromEntries(REPOSITORY_VARIABLES.map((name) => [`GIT_${name}`, undefined])),
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  GIT_ASKPASS: "",
  SSH_ASKPASS_REQUIRE: "never",
  GCM_INTERACTIVE: "never",
};

/** Undefined if git is not installed. One that cannot be started is a failure like any other. */
export async function runGit(args: readonly string[], invocation: Invocation): Promise<ProgramResult | undefined> {
  const env = { ...GIT_ENVIRONMENT, ...invocation.env };
  try {
    // A repository's own fsmonitor setting would start a program of its choosing.
    return await runProgram("git", ["-c", "core.fsmonitor=false", ...args], { ...invocation, env });
  } catch (error) {
    if (errorCode((error as Error).cause) === "ENOENT") return undefined;
    if (invocation.signal?.aborted) throw error;
    return { code: null, stdout: "", stderr: (error as Error).message };
  }
}

export const NO_GIT = "git is not installed, or is not on the PATH.";

/** The mode of a submodule in the index and in a tree. */
export const SUBMODULE_MODE = "160000";
