// Plans one version of the code in the sandbox, on a copy of the state.
import fs from "node:fs";
import path from "node:path";
import { textAt } from "../../disk/text-file.ts";
import { withoutTemplateData } from "../state/edit.ts";
import { itemsOf, parseJson } from "../../core/json.ts";
import { parsePlan, type Plan } from "./plan.ts";
import { relocatedState, withRealPaths } from "./relocation.ts";
import { type Failure, isFailure } from "./result.ts";
import type { Output, Sandbox } from "./sandbox.ts";
import { secretsOfState, withoutSecrets } from "./secrets.ts";
import { DEFAULT_WORKSPACE, type Snapshot } from "./snapshot.ts";
import type { Version } from "./versions.ts";
import { removeTree } from "../files.ts";

type Side = "original" | "migrated";

/** TF_CLI_ARGS_plan may ask for the detailed exit code, so it is always expected. */
const PLAN = ["plan", "-no-color", "-input=false", "-lock=false", "-detailed-exitcode"];

/** Override files are merged by name, and the last backend wins. */
const BACKEND_OVERRIDE = "~tfshift_override.tf.json";

/** A path shows only once the values before it are known, so a chain of resources takes a plan for each link. */
const MAX_RELOCATIONS = 4;

export class Planner {
  private state: string;
  private readonly workspace: string;
  private readonly workspaces: string;
  /** Those of the state and of every plan so far. */
  private readonly secrets: Set<string>;

  constructor(
    private readonly sandbox: Sandbox,
    { text, workspace }: Snapshot,
  ) {
    this.state = text;
    this.workspace = workspace;
    this.workspaces = path.join(sandbox.scratch, "workspaces");
    this.secrets = new Set(secretsOfState(JSON.parse(text || "{}")));
  }

  masked(failure: Failure): Failure {
    return { ...failure, message: withoutSecrets(failure.message, [...this.secrets]) };
  }

  async plan(side: Side, version: Version): Promise<Plan | Failure> {
    const { mirror, root } = this.sandbox;
    await this.sandbox.load(version);
    const local = { path: this.stateFile(DEFAULT_WORKSPACE), workspace_dir: this.workspaces };
    mirror.write(path.join(root.directory, BACKEND_OVERRIDE), JSON.stringify({ terraform: { backend: { local } } }));
    this.writeState();
    const initialised = await this.initialise(side);
    if (isFailure(initialised)) return initialised;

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
    return { ...plan, secrets: [...this.secrets] };
  }

  private stateFile(workspace: string): string {
    return path.join(this.workspaces, workspace, "terraform.tfstate");
  }

  /** Without the template data sources, the state itself does not call for a provider that may not install. */
  private writeState(): void {
    const file = this.stateFile(this.workspace);
    removeTree(this.workspaces);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (this.state !== "") fs.writeFileSync(file, withoutTemplateData(this.state));
  }

  /** First from what the user has installed, which needs no network: a plain `init` always asks the registry. */
  private async initialise(side: Side): Promise<Output | Failure> {
    const { sandbox } = this;
    const init = ["init", "-no-color", "-input=false"];
    this.borrowModules();
    const installed = installedProviders(sandbox.root.dataDirectory).map((directory) => `-plugin-dir=${directory}`);
    if (installed.length > 0) {
      // With the user's settings, Terraform would fill their plugin cache with links to these directories.
      const noCache = { TF_CLI_CONFIG_FILE: path.join(sandbox.scratch, "cli.tfrc"), TF_PLUGIN_CACHE_DIR: undefined };
      fs.writeFileSync(noCache.TF_CLI_CONFIG_FILE, "disable_checkpoint = true\n");
      const offline = await this.terraform(side, [...init, ...installed], noCache);
      if (!isFailure(offline)) return offline;
      removeTree(path.join(sandbox.dataDirectory, "plugin_path"));
      sandbox.borrow("providers");
    }
    return this.terraform(side, init);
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
