// Has Terraform evaluate many slices at once. A block that fails is taken out with what needs it, and the rest run again.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { member, stringIn } from "../../../core/json.ts";
import { entry } from "../../../core/memo.ts";
import { lastWhile } from "../../../core/source.ts";
import { parseConfig } from "../../../hcl/syntax/parser.ts";
import { type ProgramResult, runProgram } from "../../../system/program.ts";
import { inheritedEnvironment } from "../sandbox.ts";
import { closureOf, type Graph, type Node, type Provider } from "./slice/graph.ts";

export interface Programs {
  readonly terraform: string;
  /** A Terraform 0.11. */
  readonly legacy: string | undefined;
}

/** A failure without a `node` is the machine's, and says nothing of the code. */
export interface Failed {
  readonly message: string;
  readonly node?: Node;
}

export type Evaluated = { readonly value: unknown } | Failed;

/** Terraform's time grows faster than its graph. */
const BATCH_SIZE = { modern: 700, legacy: 400 };
const MOST_AT_ONCE = 8;

const NO_LEGACY = "The module is written for Terraform 0.11. Name one with --old-terraform-bin.";

export class Evaluator {
  private readonly values = new Map<Node, unknown>();
  private readonly failures = new Map<Node, Failed>();
  private readonly installed = new Map<Provider, Promise<Failed | undefined>>();
  private readonly env = isolatedEnvironment();
  private batches = 0;

  constructor(
    private readonly programs: Programs,
    private readonly scratch: string,
    private readonly signal: AbortSignal,
  ) {}

  resultOf(node: Node): Evaluated {
    return this.failureOf(node) ?? { value: this.values.get(node) };
  }

  async evaluate(graph: Graph, wanted: readonly Node[]): Promise<void> {
    const batches: Node[][] = [[]];
    const nodes = new Set<Node>();
    for (const node of new Set(wanted)) {
      if (this.values.has(node) || this.failureOf(node)) continue;
      batches.at(-1)?.push(node);
      if (closureOf([node], nodes).size < BATCH_SIZE[graph.dialect]) continue;
      batches.push([]);
      nodes.clear();
    }
    const queue = batches.values();
    const work = async () => {
      for (const batch of queue) await this.evaluateBatch(graph, batch);
    };
    // All have to end before the scratch directory is removed.
    const ends = await Promise.allSettled(
      Array.from({ length: Math.min(os.availableParallelism(), MOST_AT_ONCE) }, work),
    );
    for (const end of ends) if (end.status === "rejected") throw end.reason;
  }

  private failureOf(node: Node): Failed | undefined {
    for (const needed of closureOf([node])) if (this.failures.has(needed)) return this.failures.get(needed);
    return undefined;
  }

  private async evaluateBatch(graph: Graph, batch: readonly Node[]): Promise<void> {
    const isLegacy = graph.dialect === "legacy";
    const program = isLegacy ? this.programs.legacy : this.programs.terraform;
    if (batch.length === 0) return;
    if (program === undefined) return this.failAll(batch, NO_LEGACY);
    for (const node of closureOf(batch)) {
      const failure =
        (node.provider && (await this.install(node.provider))) ?? (isLegacy ? undefined : syntaxError(node));
      if (failure) this.failures.set(node, failure);
    }
    const directory = path.join(this.scratch, `batch-${this.batches++}`);
    const state = path.join(directory, "terraform.tfstate");
    fs.mkdirSync(directory);
    for (let left = batch, isFirst = true; ; isFirst = false) {
      left = left.filter((node) => !this.failureOf(node));
      if (left.length === 0) return;
      const nodes = [...closureOf(left)];
      if (isFirst && !isLegacy) this.borrowProviders(directory, nodes);
      const outputs = left.map(({ name }) => {
        return `output "${name}" {\nvalue = "\${${isLegacy ? `local.${name}` : `jsonencode(local.${name})`}}"\n}\n`;
      });
      const blocks = nodes.map(({ code }) => code);
      fs.writeFileSync(path.join(directory, "main.tf"), [...blocks, ...outputs].join(""));
      fs.rmSync(state, { force: true });
      const ready = isLegacy ? await this.run(program, directory, ["init", ...this.legacyPlugins()]) : undefined;
      const flags = ["-auto-approve", "-lock=false", ...(isLegacy ? [] : ["-json"])];
      const result = ready && ready.code !== 0 ? ready : await this.run(program, directory, ["apply", ...flags]);
      if (result.code === 0) return this.readOutputs(state, left, isLegacy);

      const owners = lineOwners([...blocks, ...outputs], [...nodes, ...left]);
      const errors = isLegacy ? legacyErrors(result.stderr) : modernErrors(result.stdout);

      for (const { message, line, address } of errors) {
        const node = graph.namedIn(address)[0] ?? lastWhile(owners, (owner) => owner.line <= (line ?? 0))?.node;
        if (node && !this.failures.has(node)) this.failures.set(node, { node, message: graph.translated(message) });
      }
      if (left.some((node) => this.failureOf(node))) continue;
      return this.failAll(left, `${path.basename(program)} failed: ${errors[0]?.message ?? firstLines(result.stderr)}`);
    }
  }

  private failAll(nodes: readonly Node[], message: string): void {
    for (const node of nodes) this.failures.set(node, { message });
  }

  private readOutputs(file: string, nodes: readonly Node[], isLegacy: boolean): void {
    const state: unknown = JSON.parse(fs.readFileSync(file, "utf8"));
    const modules = member(state, "modules");
    const outputs = member(Array.isArray(modules) ? modules[0] : state, "outputs");
    for (const node of nodes) {
      const value = member(outputs, node.name, "value");
      if (value === undefined) this.failures.set(node, { message: "Terraform gave no value for it." });
      else this.values.set(node, isLegacy ? value : JSON.parse(value as string));
    }
  }

  /** Each on its own, since the template provider is not built for every machine. */
  private install(provider: Provider): Promise<Failed | undefined> {
    return entry(this.installed, provider, async () => {
      const directory = path.join(this.scratch, provider);
      fs.mkdirSync(directory);
      fs.writeFileSync(path.join(directory, "main.tf"), `provider "${provider}" {}\n`);
      const { code, stderr } = await this.run(this.programs.terraform, directory, ["init"]);
      return code === 0
        ? undefined
        : { message: `The ${provider} provider cannot be installed: ${firstLines(stderr)}` };
    });
  }

  /** Spares each batch an `init`. */
  private borrowProviders(directory: string, nodes: readonly Node[]): void {
    for (const provider of new Set(nodes.flatMap((node) => node.provider ?? []))) {
      const from = path.join(this.scratch, provider);
      const lock = ".terraform.lock.hcl";
      fs.appendFileSync(path.join(directory, lock), fs.readFileSync(path.join(from, lock)));
      const place = this.placeOf(provider);
      fs.mkdirSync(path.dirname(path.join(directory, place)), { recursive: true });
      fs.symlinkSync(path.join(from, place), path.join(directory, place), "junction");
    }
  }

  /** The installed package of a provider, from its directory. */
  private placeOf(provider: Provider): string {
    let place = path.join(".terraform", "providers");
    for (const _level of ["host", "namespace", "type", "version", "platform"]) {
      const entries = fs.readdirSync(path.join(this.scratch, provider, place), { withFileTypes: true });
      place = path.join(place, entries.find((one) => !one.isFile())?.name ?? "");
    }
    return place;
  }

  /** The last template provider still speaks the protocol of 0.11, which cannot install it any more. */
  private legacyPlugins(): string[] {
    const home = path.join(this.scratch, "template");
    const isInstalled = fs.existsSync(path.join(home, ".terraform.lock.hcl"));
    return [`-plugin-dir=${isInstalled ? path.join(home, this.placeOf("template")) : this.scratch}`];
  }

  private run(program: string, cwd: string, args: readonly string[]): Promise<ProgramResult> {
    return runProgram(program, [...args, "-input=false", "-no-color"], { cwd, env: this.env, signal: this.signal });
  }
}

/** The user's settings for their own roots mean nothing to a slice, and could send its state elsewhere. */
function isolatedEnvironment(): NodeJS.ProcessEnv {
  const own = /^TF_(?:CLI_ARGS|VAR_|WORKSPACE$|DATA_DIR$|ENCRYPTION$|LOG|WARN_OUTPUT_ERRORS$)/;
  const dropped = Object.keys(process.env).filter((name) => own.test(name));
  const env = { ...inheritedEnvironment(), ...Object.fromEntries(dropped.map((name) => [name, undefined])) };
  return { ...env, TF_IN_AUTOMATION: "1", CHECKPOINT_DISABLE: "1", GOGC: "400" };
}

/** Terraform would blame the blocks that follow as well. */
function syntaxError(node: Node): Failed | undefined {
  const parsed = parseConfig(node.code);
  if (parsed.ok && parsed.legacy.length === 0) return undefined;
  return { node, message: `${node.address ?? "An expression"} is not in the syntax of Terraform 0.12 or later.` };
}

function lineOwners(blocks: readonly string[], nodes: readonly Node[]) {
  let next = 1;
  return blocks.map((block, index) => {
    const line = next;
    next += block.split("\n").length - 1;
    return { line, node: nodes[index] };
  });
}

interface Diagnostic {
  readonly message: string;
  readonly address: string;
  readonly line: number | undefined;
}

function modernErrors(stdout: string): Diagnostic[] {
  return stdout.split("\n").flatMap((line) => {
    const diagnostic = line.includes('"diagnostic"') ? member(JSON.parse(line), "diagnostic") : undefined;
    if (stringIn(diagnostic, "severity") !== "error") return [];
    const message = firstLines(
      [stringIn(diagnostic, "summary"), stringIn(diagnostic, "detail")].filter(Boolean).join(": "),
    );
    const isOwn = stringIn(diagnostic, "range", "filename") === "main.tf";
    const start = isOwn ? Number(member(diagnostic, "range", "start", "line")) : undefined;
    return [{ message, address: stringIn(diagnostic, "address") ?? "", line: start }];
  });
}

/** Each error starts with the address of its block, or else has a position. */
function legacyErrors(stderr: string): Diagnostic[] {
  const errors = stderr.split(/^(?:Error: |\s*\* )/m).filter((text) => text.trim() !== "");
  return errors
    .filter((text) => !/errors? occurred:\s*$/.test(text))
    .map((text) => {
      const [first = ""] = text.split("\n");
      const message = first.replace(/^(?:\S*tfshift_\d+\S*: )+/, "").replace(/ in:$/, "");
      return { message, address: first, line: Number(/main\.tf: At (\d+):/.exec(first)?.[1] ?? 0) };
    });
}

function firstLines(text: string): string {
  const joined = text.trim().replace(/\s+/g, " ");
  return joined.length > 300 ? `${joined.slice(0, 300)}...` : joined;
}
