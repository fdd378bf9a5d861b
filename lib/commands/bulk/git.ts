// git in one repository of the list.
import fs from "node:fs";
import path from "node:path";
import { NO_GIT, runGit } from "../../system/git.ts";
import { hasPassword, withoutCredentials } from "./credentials.ts";

export class Git {
  private readonly env: NodeJS.ProcessEnv;

  /** `url` is the origin's, if this is a clone of ours. */
  constructor(
    readonly directory: string,
    readonly url?: string,
  ) {
    this.env = url === undefined ? {} : credentialSettings(url);
  }

  /** The standard output, less its last line end. */
  async run(args: readonly string[], { input = "", cwd = this.directory, env = {} } = {}): Promise<string> {
    const result = await runGit(args, { cwd, input, env: { ...this.env, ...env } });
    if (!result) throw new Error(NO_GIT);
    const { code, stdout, stderr } = result;
    if (code === 0) return stdout.trimEnd();
    throw new Error(`git ${args[0]} failed: ${gist(stderr + stdout) || `it ended with ${code ?? "a signal"}`}`);
  }

  /** For a question to which failure means no. */
  ask(...args: string[]): Promise<string | undefined> {
    return this.run(args).catch(() => undefined);
  }

  /** Whether any file but those, given from the top, is changed, staged or untracked. */
  async hasUncommitted(except: readonly string[] = []): Promise<boolean> {
    const lines = await this.ask("status", "--porcelain", "-z", "--no-renames", "-unormal");
    const known = new Set(["", ...except]);
    return lines?.split("\0").some((line) => !known.has(line.slice("XY ".length))) ?? false;
  }

  async clone(): Promise<void> {
    const cwd = path.dirname(this.directory);
    fs.mkdirSync(cwd, { recursive: true });
    const url = withoutCredentials(this.url ?? "");
    await this.run(
      ["clone", "--quiet", "--depth=1", "--no-local", "--no-tags", "--origin=origin", "--", url, this.directory],
      { cwd },
    );
    // Otherwise an empty checkout would pass for a repository with nothing to migrate.
    if ((await this.ask("rev-parse", "--verify", "HEAD")) === undefined && (await this.ask("ls-remote", "--heads"))) {
      throw new Error("The default branch of this repository does not exist. Set one on the server.");
    }
  }
}

/** Has git swap the credentials in as it connects, so that only the bare URL is ever stored. */
function credentialSettings(url: string): NodeJS.ProcessEnv {
  const bare = withoutCredentials(url);
  if (bare === url) return {};
  const settings = [[`url.${url}.insteadOf`, bare]];
  // A credential helper would save the password.
  if (hasPassword(url)) settings.push(["credential.helper", ""]);
  const first = Number(process.env["GIT_CONFIG_COUNT"] ?? 0);
  return Object.fromEntries([
    ["GIT_CONFIG_COUNT", String(first + settings.length)],
    ...settings.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${first + index}`, key],
      [`GIT_CONFIG_VALUE_${first + index}`, value],
    ]),
  ]);
}

const MOST_LINES = 8;

/** The end of git's output, without its hints, which are about commands that the user did not type. */
function gist(output: string): string {
  const lines = output.split(/[\r\n]+/).map((line) => line.replace(/^(?:fatal|error): /, "").trim());
  return [...new Set(lines)]
    .filter((line) => line !== "" && !line.startsWith("hint:"))
    .slice(-MOST_LINES)
    .join("\n");
}
