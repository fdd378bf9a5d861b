// Ways to get at the code under test as its users do.
import fs from "node:fs";
import path from "node:path";
import { projectRoot } from "../support/files.js";
import { must, run, scratch } from "./support.js";

export const git = (cwd, ...args) =>
  run(cwd, ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", ...args]);

export async function commitAll(directory) {
  for (const args of [["init"], ["add", "--all"], ["commit", "--message", "Start"]])
    await must(git(directory, ...args));
  return directory;
}

/** A new repository of the working tree as it is, whatever is committed or checked out in the project's own. */
export async function snapshotRepository() {
  const directory = scratch();
  const listed = await must(git(projectRoot, "ls-files", "-z", "--cached", "--others", "--exclude-standard"));
  for (const file of listed.split("\0")) {
    const source = path.join(projectRoot, file);
    if (file === "" || !fs.existsSync(source)) continue;
    fs.cpSync(source, path.join(directory, file), { verbatimSymlinks: true });
  }
  return commitAll(directory);
}

/** Without what `npm run` sets, which would steer another npm to this project, and with no working compiler. */
export const npmEnv = {
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^npm_(?:package|lifecycle|command|config_(?:local_|global_)?prefix)/.test(name))
      .map((name) => [name, undefined]),
  ),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  CC: "false",
  CXX: "false",
};
