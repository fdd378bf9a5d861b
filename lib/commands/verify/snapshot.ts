// Reads the state once. All plans run on copies of it, so they see the same state and cannot lock or write it.
import fs from "node:fs";
import path from "node:path";
import { textAt } from "../../disk/text-file.ts";
import { UsageError } from "../../core/errors.ts";
import { childrenOf, decodeOutput, member, parseJson, stringIn } from "../../core/json.ts";
import { LOCK_FILE } from "../../terraform/file-kinds.ts";
import { type Failure, isFailure } from "./result.ts";
import { type Backend, backendSettingsIn, configFilesIn } from "./root-module.ts";
import type { Output, Sandbox } from "./sandbox.ts";
import { NO_AUTO_INIT, workingDirectoryOf } from "./terragrunt.ts";
import { whyNotAState } from "../state/entries.ts";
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

/** The states of a root module, by workspace. */
export interface States {
  readonly selected: string;
  workspaces(): Promise<string[] | Failure>;
  read(workspace: string): Promise<Snapshot | Failure>;
}

/** `version` has to be code that Terraform can read. It stays in the sandbox for as long as the result is used. */
export async function openStates(
  sandbox: Sandbox,
  version: Version,
  backendConfig: readonly string[],
): Promise<States | Failure> {
  const { root } = sandbox;
  if (root.isUnit) return statesOfUnit(sandbox, version, backendConfig);
  const selected = selectedWorkspace(root.dataDirectory);
  const recorded = recordedBackend(root.dataDirectory);
  const declared = root.backend ?? recorded;
  if (!declared) return localStates(root.directory, undefined, selected);
  const isInitialised = backendConfig.length === 0 && recorded?.type === declared.type;
  if (declared.type === "local" && backendConfig.length === 0)
    return localStates(root.directory, (isInitialised ? recorded : declared).config, selected);

  await sandbox.load(version);
  keepOnlySettings(sandbox);
  sandbox.borrow("environment");
  if (isInitialised) sandbox.borrow(BACKEND_RECORD);
  else {
    const outcome = await initialiseBackend(sandbox, backendConfig);
    if (isFailure(outcome) && !recordedBackend(sandbox.dataDirectory)) return outcome;
  }
  const backend = recordedBackend(sandbox.dataDirectory);
  if (backend?.type === "local") return localStates(root.directory, backend.config, selected);
  // No state command runs while the lock file names a provider that is not installed.
  sandbox.mirror.vacate(path.join(root.directory, LOCK_FILE));
  return remoteStates(sandbox, selectedWorkspace(sandbox.dataDirectory));
}

async function statesOfUnit(sandbox: Sandbox, version: Version, backendConfig: readonly string[]): Promise<States> {
  const { root, mirror } = sandbox;
  await sandbox.load(version);
  sandbox.borrowLocalStates(root.directory);
  for (const directory of [root.directory, root.code]) mirror.vacate(path.join(directory, LOCK_FILE));
  // If the backend is not set up after this, the next command says why.
  await initialiseBackend(sandbox, backendConfig);
  const selected = selectedWorkspace(path.join(workingDirectoryOf(root.directory) ?? root.directory, ".terraform"));
  return remoteStates(sandbox, selected, NO_AUTO_INIT);
}

/** It may fail on a provider that the state names; what counts is that the backend is set up by then. */
function initialiseBackend(sandbox: Sandbox, backendConfig: readonly string[]): Promise<Output | Failure> {
  const settings = backendConfig.map(
    (given) => `-backend-config=${fs.existsSync(given) ? path.resolve(given) : given}`,
  );
  return sandbox.terraform(
    "state",
    ["init", "-no-color", "-input=false", `-plugin-dir=${sandbox.dataDirectory}`, ...settings],
    { TF_CLI_ARGS_init: process.env["TF_CLI_ARGS_init"] },
  );
}

/** Reaching the backend then takes no module and no provider. */
function keepOnlySettings({ root, mirror, directory }: Sandbox): void {
  for (const file of configFilesIn(directory)) {
    const settings = backendSettingsIn(file);
    if (settings !== undefined) mirror.write(path.join(root.directory, path.basename(file)), settings);
  }
}

function remoteStates(sandbox: Sandbox, selected: string, env: NodeJS.ProcessEnv = {}): States {
  const workspaces = async () => {
    const listed = await sandbox.terraform("state", ["workspace", "list", "-no-color"], env);
    // A backend without workspaces has the one state.
    if (isFailure(listed)) return /workspaces not supported/i.test(listed.message) ? [selected] : listed;
    return listed.stdout.match(/(?<=^[* ] )\S+(?=\r?$)/gm) ?? [selected];
  };
  const read = async (workspace: string) => {
    // Several backends create a workspace on being asked for its state.
    const names = workspace === DEFAULT_WORKSPACE ? [workspace] : await workspaces();
    if (isFailure(names)) return names;
    if (!names.includes(workspace)) throw noSuchWorkspace(workspace);
    const choice = workspace === selected && !sandbox.root.isUnit ? {} : { TF_WORKSPACE: workspace };
    const pulled = await sandbox.terraform("state", ["state", "pull", "-no-color"], { ...env, ...choice });
    return isFailure(pulled) ? pulled : checked(workspace, pulled.stdout, "The pulled state");
  };
  return { selected, workspaces, read };
}

function localStates(directory: string, config: unknown, selected: string): States {
  const folder = path.resolve(directory, stringIn(config, "workspace_dir") || "terraform.tfstate.d");
  const named = orUsageError(`${folder}: The workspaces cannot be listed`, () =>
    fs.existsSync(folder)
      ? fs.readdirSync(folder).filter((name) => fs.statSync(path.join(folder, name)).isDirectory())
      : [],
  );
  const names = [...new Set([DEFAULT_WORKSPACE, ...named])];
  const read = (workspace: string) => {
    if (!names.includes(workspace)) throw noSuchWorkspace(workspace);
    const file =
      workspace === DEFAULT_WORKSPACE
        ? path.resolve(directory, stringIn(config, "path") || "terraform.tfstate")
        : path.join(folder, workspace, "terraform.tfstate");
    const text = () => (fs.existsSync(file) ? decodeOutput(fs.readFileSync(file)) : "");
    return Promise.resolve(checked(workspace, orUsageError(`${file}: The state cannot be read`, text), file));
  };
  return { selected, workspaces: () => Promise.resolve(names), read };
}

/** Whether the state holds no resource and no output. */
export function isEmpty({ text }: Snapshot): boolean {
  const state: unknown = JSON.parse(text || "{}");
  return (
    ["resources", "outputs", "modules"].every((part) => childrenOf(member(state, part)).length === 0) &&
    !isEncrypted(state)
  );
}

function isEncrypted(state: unknown): boolean {
  return member(state, "encrypted_data") !== undefined;
}

function checked(workspace: string, text: string, name: string): Snapshot {
  const state = text.trim() === "" ? undefined : parseJson(text, name);
  const problem = state === undefined || isEncrypted(state) ? undefined : whyNotAState(state);
  if (problem !== undefined) throw new UsageError(`${name}: ${problem}`);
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
