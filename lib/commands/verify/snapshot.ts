// Reads the state once. All plans run on copies of it, so they see the same state and cannot lock or write it.
import fs from "node:fs";
import path from "node:path";
import { textAt } from "../../disk/text-file.ts";
import { UsageError } from "../../core/errors.ts";
import { member, parseJson, stringIn } from "../../core/json.ts";
import { LOCK_FILE } from "../../terraform/file-kinds.ts";
import { type Failure, isFailure } from "./result.ts";
import { type Backend, backendSettingsIn, configFilesIn } from "./root-module.ts";
import type { Sandbox } from "./sandbox.ts";
import type { Version } from "./versions.ts";
import { orUsageError } from "../files.ts";

export interface Snapshot {
  readonly workspace: string;
  /** Empty if there is no state. */
  readonly text: string;
}

export const DEFAULT_WORKSPACE = "default";

/** In `.terraform`: the backend as `init` set it up, with all that `-backend-config` added. */
const BACKEND_RECORD = "terraform.tfstate";

/** `version` has to be code that Terraform can read. */
export async function takeSnapshot(
  sandbox: Sandbox,
  version: Version,
  backendConfig: readonly string[],
): Promise<Snapshot | Failure> {
  const { root } = sandbox;
  const workspace = selectedWorkspace(root.dataDirectory);
  const recorded = recordedBackend(root.dataDirectory);
  const declared = root.backend ?? recorded;
  if (!declared) return readLocal(root.directory, undefined, workspace);
  const isInitialised = backendConfig.length === 0 && recorded?.type === declared.type;
  if (declared.type === "local" && backendConfig.length === 0)
    return readLocal(root.directory, (isInitialised ? recorded : declared).config, workspace);

  await sandbox.load(version);
  keepOnlySettings(sandbox);
  sandbox.borrow("environment");
  if (isInitialised) sandbox.borrow(BACKEND_RECORD);
  else {
    const failure = await initialiseBackend(sandbox, backendConfig);
    if (failure) return failure;
  }
  const backend = recordedBackend(sandbox.dataDirectory);
  if (backend?.type === "local") return readLocal(root.directory, backend.config, workspace);
  // No state command runs while the lock file names a provider that is not installed.
  sandbox.mirror.vacate(path.join(root.directory, LOCK_FILE));
  return pull(sandbox, selectedWorkspace(sandbox.dataDirectory));
}

/** It may fail on a provider that the state names; what counts is that the backend is set up by then. */
async function initialiseBackend(sandbox: Sandbox, backendConfig: readonly string[]): Promise<Failure | undefined> {
  const settings = backendConfig.map(
    (given) => `-backend-config=${fs.existsSync(given) ? path.resolve(given) : given}`,
  );
  const outcome = await sandbox.terraform(
    "state",
    ["init", "-no-color", "-input=false", `-plugin-dir=${sandbox.dataDirectory}`, ...settings],
    { TF_CLI_ARGS_init: process.env["TF_CLI_ARGS_init"] },
  );
  return isFailure(outcome) && !recordedBackend(sandbox.dataDirectory) ? outcome : undefined;
}

/** Reaching the backend then takes no module and no provider. */
function keepOnlySettings({ root, mirror, directory }: Sandbox): void {
  for (const file of configFilesIn(directory)) {
    const settings = backendSettingsIn(file);
    if (settings !== undefined) mirror.write(path.join(root.directory, path.basename(file)), settings);
  }
}

async function pull(sandbox: Sandbox, workspace: string): Promise<Snapshot | Failure> {
  if (workspace !== DEFAULT_WORKSPACE) {
    // Several backends create a workspace on being asked for its state.
    const listed = await sandbox.terraform("state", ["workspace", "list", "-no-color"]);
    if (isFailure(listed)) return listed;
    const names = listed.stdout.split("\n").map((line) => line.replace(/^\*/, "").trim());
    if (!names.includes(workspace)) throw noSuchWorkspace(workspace);
  }
  const pulled = await sandbox.terraform("state", ["state", "pull", "-no-color"]);
  return isFailure(pulled) ? pulled : checked(workspace, pulled.stdout, "The pulled state");
}

function readLocal(directory: string, config: unknown, workspace: string): Snapshot {
  const workspaces = stringIn(config, "workspace_dir") || "terraform.tfstate.d";
  const file =
    workspace === DEFAULT_WORKSPACE
      ? path.resolve(directory, stringIn(config, "path") || "terraform.tfstate")
      : path.resolve(directory, workspaces, workspace, "terraform.tfstate");
  if (workspace !== DEFAULT_WORKSPACE && !fs.existsSync(path.dirname(file))) throw noSuchWorkspace(workspace);
  const read = () => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "");
  return checked(workspace, orUsageError(`${file}: The state cannot be read`, read), file);
}

function checked(workspace: string, text: string, name: string): Snapshot {
  if (text.trim() !== "") parseJson(text, name);
  return { workspace, text: text.trim() };
}

function selectedWorkspace(dataDirectory: string): string {
  return process.env["TF_WORKSPACE"] || textAt(path.join(dataDirectory, "environment"))?.trim() || DEFAULT_WORKSPACE;
}

function recordedBackend(dataDirectory: string): Backend | undefined {
  const file = path.join(dataDirectory, BACKEND_RECORD);
  const backend = member(parseJson(textAt(file) || "{}", file), "backend");
  const type = stringIn(backend, "type");
  return type === undefined ? undefined : { type, config: member(backend, "config") };
}

function noSuchWorkspace(workspace: string): UsageError {
  return new UsageError(`The workspace "${workspace}" does not exist. Select another, or correct TF_WORKSPACE.`);
}
