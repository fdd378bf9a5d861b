// Terraform at work in a mirror of the root module. Every version of the code gets the same path, so `abspath`
// and `path.cwd` agree between plans.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { Mirror } from "./mirror.ts";
import { type ProgramResult, runProgram } from "../../system/program.ts";
import type { Failure } from "./result.ts";
import type { RootModule } from "./root-module.ts";
import { localStatesOf } from "./terragrunt.ts";
import type { Version } from "./versions.ts";

/** Each could make a command do more than it is asked to. Those for `plan` often carry variables, and stay. */
const DROPPED_VARIABLES = /^TF_CLI_ARGS(?!_plan$)/;

/** They are relative to where the user is. */
const PATH_VARIABLES = /^TF_(?:CLI_CONFIG_FILE|PLUGIN_CACHE_DIR|LOG_PATH)$/;

export interface Variables {
  /** Real and absolute. */
  readonly files: readonly string[];
  /** `NAME=VALUE`. */
  readonly values: readonly string[];
}

export interface Output {
  readonly stdout: string;
}

export class Sandbox {
  readonly mirror: Mirror;
  /** The mirror's root module, and its `.terraform`. */
  readonly directory: string;
  readonly dataDirectory: string;
  private readonly env: NodeJS.ProcessEnv;

  constructor(
    readonly root: RootModule,
    readonly scratch: string,
    /** Terraform or OpenTofu; for a unit, Terragrunt. */
    private readonly binary: string,
    private readonly variables: Variables,
    private readonly signal: AbortSignal,
    env: NodeJS.ProcessEnv = {},
  ) {
    const { directory, dataDirectory, repository, modules, neighbours } = root;
    // A home directory that is kept in git is no project, and too large to copy.
    const project = repository === undefined || repository === os.homedir() ? [] : [repository];
    // With no local state in sight, `init` has nothing that it could migrate to the real backend.
    const states = ["terraform.tfstate", "terraform.tfstate.d"].map((name) => path.join(directory, name));
    this.mirror = new Mirror(path.join(scratch, "mirror"), {
      copied: [...modules, ...project, ...neighbours],
      withPackages: [...modules, ...neighbours],
      omitted: [scratch, dataDirectory, ...states],
      omitsCaches: root.isUnit,
    });
    this.directory = this.mirror.pathOf(directory);
    this.dataDirectory = this.mirror.pathOf(dataDirectory);
    this.env = { ...inheritedEnvironment(), TF_IN_AUTOMATION: "1", TF_INPUT: "0", GIT_OPTIONAL_LOCKS: "0", ...env };
    // A relative one stays as it is, being part of `path.module` in every remote module.
    if (path.isAbsolute(process.env["TF_DATA_DIR"] ?? "")) this.env["TF_DATA_DIR"] = this.dataDirectory;
  }

  /** Starts over with a version of the code and an empty `.terraform`. */
  async load(version: Version): Promise<void> {
    this.mirror.reset();
    await version(this.mirror);
    fs.mkdirSync(this.mirror.vacate(this.root.dataDirectory));
    if (this.root.isUnit)
      for (const place of this.root.neighbours) if (place !== this.root.directory) this.borrowLocalStates(place);
  }

  /** Puts a unit's local states where Terragrunt takes them along into its working directory. */
  borrowLocalStates(unit: string): void {
    for (const source of localStatesOf(unit))
      copyResolved(source, this.mirror.vacate(path.join(unit, path.basename(source))));
  }

  /** Copies an entry of the user's `.terraform`, if it is there. Links are resolved: Terraform writes through them. */
  borrow(name: string): void {
    const source = path.join(this.root.dataDirectory, name);
    copyResolved(source, this.mirror.vacate(source));
  }

  /** The standard output, or what Terraform said of its failure. */
  async terraform(
    side: Failure["side"],
    args: readonly string[],
    env: NodeJS.ProcessEnv = {},
  ): Promise<Output | Failure> {
    const invocation = { cwd: this.directory, env: { ...this.env, ...env }, signal: this.signal };
    const words = args.slice(0, 2).filter((arg) => !arg.startsWith("-"));
    const run = (flags: readonly string[]) =>
      runProgram(
        this.binary,
        [...(this.root.isUnit ? ["run", "--"] : []), ...args.toSpliced(words.length, 0, ...flags)],
        invocation,
      );
    const takesVariables = args[0] === "init" || args[0] === "plan";
    let outcome = await run(takesVariables ? this.variableFlags() : []);
    // Any command may need variables: `const` ones from Terraform 1.15, and those of a backend or a key from OpenTofu 1.8.
    if (outcome.code !== 0 && !takesVariables && this.variableFlags().length > 0) {
      const again = await run(this.variableFlags());
      if (!again.stderr.includes("flag provided but not defined")) outcome = again;
    }

    const { code, stdout } = outcome;
    if (code === 0 || (code === 2 && args.includes("-detailed-exitcode"))) return { stdout };
    return failureOf(side, [path.basename(this.binary), ...words].join(" "), outcome, this.mirror);
  }

  private variableFlags(): string[] {
    const { mirror, variables } = this;
    // A fix or a commit may have changed a variable file too.
    const files = variables.files.map((real) => (fs.existsSync(mirror.pathOf(real)) ? mirror.pathOf(real) : real));
    return [...files.map((file) => `-var-file=${file}`), ...variables.values.map((value) => `-var=${value}`)];
  }
}

/** What a program said of its failure, with the user's own paths. */
export function failureOf(side: Failure["side"], command: string, outcome: ProgramResult, mirror: Mirror): Failure {
  const said = stripVTControlCharacters(outcome.stderr).trim() || stripVTControlCharacters(outcome.stdout).trim();
  return { side, command, message: said.replaceAll(mirror.top, "") || `Nothing; its exit code was ${outcome.code}.` };
}

export function inheritedEnvironment(): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = {};
  for (const [name, value] of Object.entries(process.env)) {
    if (DROPPED_VARIABLES.test(name)) env[name] = undefined;
    else if (PATH_VARIABLES.test(name) && value) env[name] = path.resolve(value);
  }
  return env;
}

/** Unlike `fs.cpSync`, passes over a link to nothing or to a directory above it, as downloaded modules have. */
function copyResolved(source: string, target: string, above: readonly string[] = []): void {
  const stats = fs.existsSync(source) ? fs.statSync(source) : undefined;
  if (stats?.isFile()) fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE);
  if (!stats?.isDirectory()) return;
  const real = fs.realpathSync.native(source);
  if (above.includes(real)) return;
  fs.mkdirSync(target);
  for (const name of fs.readdirSync(source).filter((entry) => entry !== ".git"))
    copyResolved(path.join(source, name), path.join(target, name), [...above, real]);
}
