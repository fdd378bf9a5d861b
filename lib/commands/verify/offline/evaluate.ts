// Has Terraform evaluate many slices at once. A block that fails is taken out with what needs it, and the rest run again.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { member, stringIn } from "../../../core/json.ts";
import { entry, groupBy } from "../../../core/memo.ts";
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
/** One failure has a whole batch run again. Blocks that earlier batches had do not count: the next may need them too. */
const NEW_IN_A_BATCH = 250;
const MOST_AT_ONCE = 8;

/** Terraform parses a whole file again for each error that it reports in it. */
const BLOCKS_IN_A_FILE = 40;

const APPLY = ["apply", "-auto-approve", "-lock=false"];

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
    const open = [...new Set(wanted)].filter((node) => !this.values.has(node) && !this.failureOf(node));
    const queue = batchesOf(open, BATCH_SIZE[graph.dialect]).values();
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
    for (let left = batch; ;) {
      left = left.filter((node) => !this.failureOf(node));
      if (left.length === 0) return;
      const nodes = [...closureOf(left)];
      const directory = path.join(this.scratch, `batch-${this.batches++}`);
      const ownerOf = writeConfiguration(directory, nodes, left, isLegacy);
      if (!isLegacy) this.borrowProviders(directory, nodes);
      const result = await (isLegacy ? this.runLegacy(program, directory) : this.runModern(program, directory, left));
      if (result.code === 0) return this.readOutputs(directory, left, isLegacy);

      const errors = isLegacy ? legacyErrors(result.stderr) : modernErrors(result.stdout);
      for (const { message, address, file, line } of errors) {
        const node = graph.namedIn(address)[0] ?? ownerOf(file, line);
        if (node && !this.failures.has(node)) this.failures.set(node, { node, message: graph.translated(message) });
      }
      if (left.some((node) => this.failureOf(node))) continue;
      return this.failAll(left, `${path.basename(program)} failed: ${errors[0]?.message ?? firstLines(result.stderr)}`);
    }
  }

  private async runLegacy(program: string, directory: string): Promise<ProgramResult> {
    const ready = await this.run(program, directory, ["init", ...this.legacyPlugins()]);
    return ready.code === 0 ? this.run(program, directory, APPLY) : ready;
  }

  /** `apply` evaluates everything once more, which only a template that calls the likes of `timestamp` needs. */
  private async runModern(program: string, directory: string, wanted: readonly Node[]): Promise<ProgramResult> {
    const refreshed = await this.run(program, directory, ["refresh", "-lock=false", "-json"]);
    if (refreshed.code !== 0) return refreshed;
    const outputs = outputsIn(directory);
    const areKnown = wanted.every(({ name }) => stringIn(outputs, name, "value") !== undefined);
    return areKnown ? refreshed : this.run(program, directory, [...APPLY, "-json"]);
  }

  private failAll(nodes: readonly Node[], message: string): void {
    for (const node of nodes) this.failures.set(node, { message });
  }

  private readOutputs(directory: string, nodes: readonly Node[], isLegacy: boolean): void {
    const outputs = outputsIn(directory);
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

function outputsIn(directory: string): unknown {
  const file = path.join(directory, "terraform.tfstate");
  const state: unknown = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : undefined;
  const modules = member(state, "modules");
  return member(Array.isArray(modules) ? modules[0] : state, "outputs");
}

function batchesOf(wanted: readonly Node[], size: number): Node[][] {
  const batches: Node[][] = [[]];
  const [needed, everNeeded] = [new Set<Node>(), new Set<Node>()];
  let neededEarlier = 0;
  for (const node of wanted) {
    batches.at(-1)?.push(node);
    closureOf([node], needed);
    closureOf([node], everNeeded);
    if (needed.size < size && everNeeded.size - neededEarlier < NEW_IN_A_BATCH) continue;
    batches.push([]);
    needed.clear();
    neededEarlier = everNeeded.size;
  }
  return batches;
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

/** Writes the nodes, and an output for each that is wanted. Returns a function that finds the node on a line. */
function writeConfiguration(directory: string, nodes: readonly Node[], wanted: readonly Node[], isLegacy: boolean) {
  const outputs = wanted.map((node) => {
    const value = isLegacy ? `local.${node.name}` : `jsonencode(local.${node.name})`;
    return { node, code: `output "${node.name}" {\nvalue = "\${${value}}"\n}\n` };
  });
  const blocks = [...nodes.map((node) => ({ node, code: node.code })), ...outputs];
  // Terraform sorts errors by the name of their file.
  const nameOf = (index: number) => `part-${String(Math.floor(index / BLOCKS_IN_A_FILE)).padStart(6, "0")}.tf`;
  const files = groupBy(blocks.entries(), ([index]) => nameOf(index));
  fs.mkdirSync(directory);
  for (const [name, own] of files)
    fs.writeFileSync(path.join(directory, name), own.map(([, { code }]) => code).join(""));
  return (file: string, line: number): Node | undefined => {
    let last = 0;
    return files.get(file)?.find(([, { code }]) => (last += code.split("\n").length - 1) >= line)?.[1].node;
  };
}

interface Diagnostic {
  readonly message: string;
  readonly address: string;
  readonly file: string;
  readonly line: number;
}

function modernErrors(stdout: string): Diagnostic[] {
  return stdout.split("\n").flatMap((line) => {
    const diagnostic = line.includes('"diagnostic"') ? member(JSON.parse(line), "diagnostic") : undefined;
    if (stringIn(diagnostic, "severity") !== "error") return [];
    const message = firstLines(
      [stringIn(diagnostic, "summary"), stringIn(diagnostic, "detail")].filter(Boolean).join(": "),
    );
    const file = stringIn(diagnostic, "range", "filename") ?? "";
    const start = Number(member(diagnostic, "range", "start", "line"));
    return [{ message, address: stringIn(diagnostic, "address") ?? "", file, line: start }];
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
      const [, file = "", line] = /(part-\d+\.tf): At (\d+):/.exec(first) ?? [];
      return { message, address: first, file, line: Number(line) };
    });
}

function firstLines(text: string): string {
  const joined = text.trim().replace(/\s+/g, " ");
  return joined.length > 300 ? `${joined.slice(0, 300)}...` : joined;
}
