// Has Terraform print the schema that a provider's binary serves.
import fs from "node:fs";
import path from "node:path";
import { childrenOf, member, parseJson } from "../../../core/json.ts";
import { runProgram } from "../../../system/program.ts";
import type { Mirror } from "../mirror.ts";
import type { Failure } from "../result.ts";
import { failureOf, inheritedEnvironment } from "../sandbox.ts";
import type { Side } from "./go.ts";

/** With `dev_overrides` and no resources any address will do, and there is no `init` that would look it up. */
const ADDRESS = "tfshift.invalid/verify/provider";

export interface Served {
  readonly schema: unknown;
}

/** A directory with the binary of one version, and a configuration that requires it. */
export class SchemaPrinter {
  readonly binary: string;
  private readonly directory: string;
  private readonly env: NodeJS.ProcessEnv;

  constructor(
    private readonly side: Side,
    private readonly terraform: string,
    scratch: string,
    private readonly mirror: Mirror,
    private readonly signal: AbortSignal,
  ) {
    this.directory = path.join(scratch, side);
    this.binary = path.join(this.directory, `terraform-provider-provider${process.platform === "win32" ? ".exe" : ""}`);
    const settings = path.join(this.directory, "terraformrc");
    fs.mkdirSync(this.directory);
    fs.writeFileSync(
      settings,
      `provider_installation {\n  dev_overrides {\n    "${ADDRESS}" = ${JSON.stringify(this.directory)}\n  }\n}\n`,
    );
    fs.writeFileSync(
      path.join(this.directory, "main.tf.json"),
      JSON.stringify({ terraform: { required_providers: { built: { source: ADDRESS } } } }),
    );
    this.env = {
      ...inheritedEnvironment(),
      TF_CLI_CONFIG_FILE: settings,
      CHECKPOINT_DISABLE: "1",
      TF_DATA_DIR: undefined,
      TF_WORKSPACE: undefined,
      TF_REATTACH_PROVIDERS: undefined,
    };
  }

  async print(): Promise<Served | Failure> {
    const { side, terraform, directory: cwd, env, signal } = this;
    const command = `${path.basename(terraform)} providers schema`;
    const outcome = await runProgram(terraform, ["providers", "schema", "-json", "-no-color"], { cwd, env, signal });
    if (outcome.code !== 0) return failureOf(side, command, outcome, this.mirror);
    // OpenTofu prints its warnings to standard output too.
    const json = /^\{.*/m.exec(outcome.stdout)?.[0] ?? outcome.stdout;
    const [schema] = childrenOf(member(parseJson(json, `The output of \`${command}\``), "provider_schemas"));
    return schema === undefined ? { side, command, message: outcome.stdout.trim() } : { schema };
  }
}
