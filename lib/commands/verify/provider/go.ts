// The go command at work in a mirror of the provider. Both versions get the same path, which is part of the key of
// Go's build cache: what they share is compiled once, and the dependencies are those that the user's own builds left.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { UsageError } from "../../../core/errors.ts";
import { parseJson, stringIn } from "../../../core/json.ts";
import { textAt } from "../../../disk/text-file.ts";
import { GIT_ENVIRONMENT } from "../../../system/git.ts";
import { type ProgramResult, runProgram } from "../../../system/program.ts";
import { findProgram } from "../find-terraform.ts";
import { Mirror } from "../mirror.ts";
import type { Failure } from "../result.ts";
import { failureOf, type Output } from "../sandbox.ts";
import type { Version } from "../versions.ts";
import type { Provider } from "./locate.ts";

export type Side = "original" | "migrated";

/** A directory in a `replace` or a `use` directive, quoted or not. */
const LOCAL_PATH = /(?<=(?:=>|^[ \t]*(?:use[ \t(])?)[ \t]*)(?:"((?:\.|\/|\w:)[^"]*)"|((?:\.|\/(?!\/)|\w:)[^\s)]*))/gm;

export class GoSandbox {
  readonly mirror: Mirror;
  /** The real directories of the provider's module and of those that go.mod and go.work take from this disk. */
  readonly modules: readonly string[];
  private readonly env: NodeJS.ProcessEnv;
  private readonly linkFlags: readonly string[];
  private readonly manifests: readonly string[];

  static async open(provider: Provider, scratch: string, signal: AbortSignal): Promise<GoSandbox> {
    const binary = findProgram(["go"]);
    if (binary === undefined)
      throw new UsageError("Verifying a provider builds it, and go is not on the PATH. Install Go: https://go.dev/dl.");
    const args = ["env", "-json", "GOWORK", "GOFLAGS", "GOHOSTOS", "GOHOSTARCH"];
    const { code, stdout, stderr } = await runProgram(binary, args, { cwd: provider.module, signal });
    if (code !== 0) throw new UsageError(`\`go env\` said: ${stderr.trim()}`);
    const settings = parseJson(stdout, "The output of `go env`");
    return new GoSandbox(provider, scratch, binary, signal, (name) => stringIn(settings, name) ?? "");
  }

  private constructor(
    readonly provider: Provider,
    scratch: string,
    private readonly binary: string,
    private readonly signal: AbortSignal,
    setting: (name: string) => string,
  ) {
    const { module, repository } = provider;
    const workFile = fs.existsSync(setting("GOWORK")) ? fs.realpathSync.native(setting("GOWORK")) : undefined;
    const used = workFile === undefined ? [] : localPathsIn(workFile);
    const goMods = [...new Set([module, ...used])].map((directory) => path.join(directory, "go.mod"));
    this.manifests = [...goMods, ...(workFile === undefined ? [] : [workFile])];
    this.modules = [...new Set([module, ...used, ...goMods.flatMap(localPathsIn)])];
    const project = repository === undefined || repository === os.homedir() ? [] : [repository];
    // Go adds to the sums of a workspace unasked, and would write through a link.
    const workspace = workFile === undefined ? [] : [workFile, `${workFile}.sum`];
    this.mirror = new Mirror(path.join(scratch, "mirror"), {
      copied: [...this.modules, ...project, ...workspace],
      withPackages: [],
      omitted: [scratch],
    });

    // A module with no go.sum builds only once Go has written one, which in the copy it may.
    const lacksSums =
      workFile === undefined && !["go.sum", "vendor"].some((name) => fs.existsSync(path.join(module, name)));
    this.env = {
      ...GIT_ENVIRONMENT,
      GOFLAGS: `${lacksSums ? "-mod=mod " : ""}${setting("GOFLAGS")} -buildvcs=false`,
      GOWORK: workFile === undefined ? "off" : this.mirror.pathOf(workFile),
      GOOS: setting("GOHOSTOS"),
      GOARCH: setting("GOHOSTARCH"),
    };
    // Debug information is much of the linker's work.
    this.linkFlags = setting("GOFLAGS").includes("-ldflags") ? [] : ["-ldflags=-s -w"];
  }

  async load(version: Version): Promise<void> {
    const { mirror } = this;
    mirror.reset();
    await version(mirror);
    // An absolute path would lead Go back to the work tree.
    for (const manifest of this.manifests) {
      const text = textAt(mirror.pathOf(manifest));
      const moved = text?.replace(LOCAL_PATH, (whole, quoted?: string) => {
        const place = quoted ?? whole;
        return path.isAbsolute(place) && fs.existsSync(place)
          ? JSON.stringify(mirror.pathOf(fs.realpathSync.native(place)))
          : whole;
      });
      if (moved !== undefined) mirror.write(manifest, moved);
    }
  }

  build(side: Side, target: string): Promise<Output | Failure> {
    const main = `./${path.relative(this.provider.module, this.provider.main)}`;
    return this.go(side, ["build", ...this.linkFlags, "-o", target, main]);
  }

  /** The standard output, or what Go said of its failure. */
  async go(side: Side, args: readonly string[]): Promise<Output | Failure> {
    const outcome = await this.run(args);
    const command = ["go", ...args.slice(0, args[0] === "mod" ? 2 : 1)].join(" ");
    return outcome.code === 0 ? { stdout: outcome.stdout } : failureOf(side, command, outcome, this.mirror);
  }

  run(args: readonly string[]): Promise<ProgramResult> {
    const cwd = this.mirror.pathOf(this.provider.module);
    return runProgram(this.binary, args, { cwd, env: this.env, signal: this.signal });
  }
}

function localPathsIn(manifest: string): string[] {
  return Array.from((textAt(manifest) ?? "").matchAll(LOCAL_PATH), ([whole, quoted]) =>
    path.resolve(path.dirname(manifest), quoted ?? whole),
  )
    .filter((directory) => fs.existsSync(path.join(directory, "go.mod")))
    .map((directory) => fs.realpathSync.native(directory));
}
