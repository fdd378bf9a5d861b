// The hooks of .pre-commit-hooks.yaml, installed and run by the real pre-commit.
import { namedBlocks } from "../api/doc-blocks.js";
import { readTree, writeTree } from "../support/files.js";
import { commitAll, git, npmEnv, snapshotRepository } from "./package-support.js";
import { must, run, scratch } from "./support.js";

const OLD = 'variable "a" {\n  type = "string"\n}\n';
const NEW = 'variable "a" {\n  type = string\n}\n';

const env = { ...npmEnv, PRE_COMMIT_HOME: scratch() };
let config;

beforeAll(async () => {
  const repository = await snapshotRepository();
  const commit = (await must(git(repository, "rev-parse", "HEAD"))).trim();
  const documented = namedBlocks("docs/automation.md", "yaml")[".pre-commit-config.yaml"];
  // The Node of the machine, wherever it is installed: pre-commit would otherwise download one.
  config = `${documented.replace("URL", repository).replace("COMMIT", commit)}default_language_version: { node: system }\n`;
});

/** A repository with an old pattern committed in one module and staged in another. */
async function repositoryWith(hook) {
  const files = { ".pre-commit-config.yaml": config.replace("tfshift-check", hook), "untouched/main.tf": OLD };
  const cwd = await commitAll(scratch(files));
  writeTree(cwd, { "web/main.tf": OLD, "vendor/module/main.tf": OLD });
  await must(git(cwd, "add", "--all"));
  return cwd;
}

const preCommit = (cwd) => run(cwd, ["pre-commit", "run"], { env });

test("tfshift-check fails until the staged module is migrated", async () => {
  const cwd = await repositoryWith("tfshift-check");
  const { code, stdout } = await preCommit(cwd);
  expect(stdout).toContain("web/main.tf:2");
  expect(code).toBe(1);
  expect(readTree(cwd)["web/main.tf"]).toBe(OLD);

  writeTree(cwd, { "web/main.tf": NEW });
  await must(git(cwd, "add", "--all"));
  expect(await must(preCommit(cwd))).toContain("Passed");
});

test("tfshift-migrate rewrites the staged module and no other", async () => {
  const cwd = await repositoryWith("tfshift-migrate");
  expect(await preCommit(cwd)).toMatchObject({ code: 1, stdout: expect.stringContaining("files were modified") });
  expect(readTree(cwd)).toMatchObject({ "web/main.tf": NEW, "untouched/main.tf": OLD, "vendor/module/main.tf": OLD });
});
