// Plans one version of the code in the sandbox, on a copy of the state.
import fs from "node:fs";
import path from "node:path";
import { textAt } from "../../../disk/text-file.ts";
import { withoutTemplateData, withProviderSources } from "../../state/edit.ts";
import { itemsOf, parseJson } from "../../../core/json.ts";
import { parsePlan, type Plan } from "../plan.ts";
import { relocatedState, withRealPaths } from "./relocation.ts";
import { type Failure, isFailure } from "../result.ts";
import { providerSourceIn } from "../root-module.ts";
import type { Output, Sandbox } from "../sandbox.ts";
import { secretsOfState } from "../secrets.ts";
import { isProbe, type Probes } from "../sites/probes.ts";
import { DEFAULT_WORKSPACE, type Snapshot } from "../snapshot.ts";
import type { Version } from "../versions.ts";
import { removeTree } from "../../files.ts";

type Side = "original" | "migrated";

/** TF_CLI_ARGS_plan may ask for the detailed exit code, so it is always expected. */
const PLAN = ["plan", "-no-color", "-input=false", "-lock=false", "-detailed-exitcode"];

/** Override files are merged by name, and the last backend wins. */
const BACKEND_OVERRIDE = "~tfshift_override.tf.json";

/** A path shows only once the values before it are known, so a chain of resources takes a plan for each link. */
const MAX_RELOCATIONS = 4;

/** Terraform's plugin cache is not safe for two downloads at a time. */
let downloads: Promise<unknown> = Promise.resolve();

export class Planner {
  /** The template resources that are left out of the state. */
  forgotten: readonly string[] = [];
  private state: string;
  private readonly workspace: string;
  private readonly workspaces: string;

  constructor(
    private readonly sandbox: Sandbox,
    { text, workspace }: Snapshot,
    /** Gains those of the state and of every plan. */
    private readonly secrets: Set<string>,
  ) {
    this.state = text;
    this.workspace = workspace;
    this.workspaces = path.join(sandbox.scratch, "workspaces");
    for (const secret of secretsOfState(JSON.parse(text || "{}"))) secrets.add(secret);
  }

  async plan(side: Side, version: Version, probes?: Probes): Promise<Plan | Failure> {
    const initialised = await this.prepare(side, version);
    if (isFailure(initialised)) return initialised;
    if (!probes?.isNeeded) return this.planRelocated(side);

    const emptyState = path.join(this.sandbox.scratch, "empty.tfstate");
    fs.writeFileSync(emptyState, JSON.stringify({ version: 4, terraform_version: "0.12.0", serial: 1, outputs: {} }));
    const files = probes.files(emptyState);
    for (const [file, text] of files) this.sandbox.mirror.write(file, text);
    const probed = await this.planRelocated(side);
    if (!isFailure(probed)) return { ...probed, changes: probed.changes.filter(({ address }) => !isProbe(address)) };
    // A probe may be at fault, as with an ephemeral value. Terragrunt has a copy of them, so all is done anew.
    return this.plan(side, version);
  }

  /** Whether the state holds any template resource among `addresses`. Later plans go without those. */
  forget(addresses: readonly string[]): boolean {
    this.forgotten = addresses;
    return withoutTemplateData(this.state, addresses) !== withoutTemplateData(this.state);
  }

  private async prepare(side: Side, version: Version): Promise<Output | Failure> {
    const { sandbox } = this;
    const { mirror, root } = sandbox;
    await sandbox.load(version);
    const local = { path: this.stateFile(DEFAULT_WORKSPACE), workspace_dir: this.workspaces };
    mirror.write(path.join(root.directory, BACKEND_OVERRIDE), JSON.stringify({ terraform: { backend: { local } } }));
    this.writeState();
    const initialised = await this.initialise(side);
    // Only the program tells whether it still reads such a state.
    if (isFailure(initialised) && initialised.message.includes("Invalid legacy provider address")) {
      const upgraded = withProviderSources(this.state, (name) => providerSourceIn(root, name));
      if (upgraded === this.state) return initialised;
      this.state = upgraded;
      return this.prepare(side, version);
    }
    if (!isFailure(initialised) || !root.isUnit || !/backend/i.test(initialised.message)) return initialised;
    // A `remote_state` without `generate` passes the real backend's settings to init. A plan only reads that backend.
    await sandbox.load(version);
    sandbox.borrowLocalStates(root.directory);
    return this.initialise(side);
  }

  private async planRelocated(side: Side): Promise<Plan | Failure> {
    const { mirror } = this.sandbox;
    for (let round = 0; ; round++) {
      const shown = await this.planAndShow(side);
      if (isFailure(shown)) return shown;
      const relocated = relocatedState(this.state, shown.stdout, mirror.top);
      if (relocated === this.state || round === MAX_RELOCATIONS) return this.read(side, shown);
      this.state = relocated;
      this.writeState();
    }
  }

  private read(side: Side, { stdout }: Output): Plan {
    const plan = withRealPaths(parsePlan(stdout, `The plan of the ${side} code`), this.sandbox.mirror.top);
    for (const secret of plan.secrets) this.secrets.add(secret);
    const isPartial = plan.isPartial || /(?:^|\s)--?(?:target|exclude)/.test(process.env["TF_CLI_ARGS_plan"] ?? "");
    return { ...plan, isPartial, secrets: [...this.secrets] };
  }

  private stateFile(workspace: string): string {
    return path.join(this.workspaces, workspace, "terraform.tfstate");
  }

  /** Without the template data sources, the state itself does not call for a provider that may not install. */
  private writeState(): void {
    const file = this.stateFile(this.workspace);
    removeTree(this.workspaces);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (this.state !== "") fs.writeFileSync(file, withoutTemplateData(this.state, this.forgotten));
  }

  /** First from what the user has installed, which needs no network: a plain `init` always asks the registry. */
  private async initialise(side: Side): Promise<Output | Failure> {
    const { sandbox } = this;
    const init = ["init", "-no-color", "-input=false"];
    this.borrowModules();
    const installed = (sandbox.root.isUnit ? [] : installedProviders(sandbox.root.dataDirectory)).map(
      (directory) => `-plugin-dir=${directory}`,
    );
    if (installed.length > 0) {
      // With the user's settings, Terraform would fill their plugin cache with links to these directories.
      const noCache = { TF_CLI_CONFIG_FILE: path.join(sandbox.scratch, "cli.tfrc"), TF_PLUGIN_CACHE_DIR: undefined };
      fs.writeFileSync(noCache.TF_CLI_CONFIG_FILE, "disable_checkpoint = true\n");
      const offline = await this.terraform(side, [...init, ...installed], noCache);
      if (!isFailure(offline)) return offline;
      removeTree(path.join(sandbox.dataDirectory, "plugin_path"));
      sandbox.borrow("providers");
    }
    const download = downloads.then(() => this.terraform(side, init));
    downloads = download.catch(() => {});
    return download;
  }

  private borrowModules(): void {
    const { root, dataDirectory } = this.sandbox;
    this.sandbox.borrow("modules");
    // Its paths are absolute if TF_DATA_DIR is.
    const manifest = path.join(dataDirectory, "modules", "modules.json");
    const opening = (directory: string) => JSON.stringify(directory.replaceAll(path.sep, "/") + "/").slice(0, -1);
    if (fs.existsSync(manifest))
      fs.writeFileSync(
        manifest,
        fs.readFileSync(manifest, "utf8").replaceAll(opening(root.dataDirectory), () => opening(dataDirectory)),
      );
  }

  private async planAndShow(side: Side): Promise<Output | Failure> {
    const file = path.join(this.sandbox.scratch, "plan");
    const planned = await this.terraform(side, [...PLAN, `-out=${file}`]);
    return isFailure(planned) ? planned : this.terraform(side, ["show", "-json", file]);
  }

  private terraform(side: Side, args: readonly string[], env?: NodeJS.ProcessEnv): Promise<Output | Failure> {
    return this.sandbox.terraform(side, args, { ...env, TF_WORKSPACE: this.workspace });
  }
}

/** `.terraform/providers` is laid out as a mirror is. `plugin_path` lists those of an earlier `init -plugin-dir`. */
function installedProviders(dataDirectory: string): string[] {
  const list = path.join(dataDirectory, "plugin_path");
  const earlier = itemsOf(parseJson(textAt(list) || "[]", list)).map(String);
  return [path.join(dataDirectory, "providers"), ...earlier].filter((directory) => fs.existsSync(directory));
}
