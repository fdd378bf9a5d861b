// Under `ulimit -v`, WebAssembly needs an option that Node takes only when it starts, so the command starts again.
import { once } from "node:events";
import fs from "node:fs";
import { SMALL_WASM_OPTION } from "../lib/core/wasm.ts";

/** Room for Node itself and for the memories of HashiCorp's parser, the Go parser and gofmt. */
const AMPLE_BYTES = 64 * 2 ** 30;

const LIMITS = "/proc/self/limits";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** An argument that names an open file, as the shell's `<(command)` does. */
const DESCRIPTOR = /(?:^|=)\/(?:dev|proc\/self)\/fd\/(\d+)$/;

export function needsRestart(): boolean {
  if (!fs.existsSync(LIMITS) || process.execArgv.includes(SMALL_WASM_OPTION)) return false;
  return Number(/^Max address space +(\d+)/m.exec(fs.readFileSync(LIMITS, "utf8"))?.[1]) < AMPLE_BYTES;
}

/** Resolves to the exit code of the second process. If a signal ends that one, it ends this one too. */
export async function restart(): Promise<number> {
  const { spawn } = await import("node:child_process");
  const args = [...process.execArgv, SMALL_WASM_OPTION, ...process.argv.slice(1)];
  const child = spawn(process.execPath, args, { stdio: [...inheritedBy(args), "ipc"] });
  const forward = (signal: NodeJS.Signals) => {
    // A terminal sends Ctrl-C to both processes.
    if (signal !== "SIGINT" || !process.stdin.isTTY) child.kill(signal);
  };
  for (const signal of SIGNALS) process.on(signal, forward);
  const [code, endedBy] = (await once(child, "exit")) as [number, NodeJS.Signals | null];
  for (const signal of SIGNALS) process.off(signal, forward);
  if (endedBy) process.kill(process.pid, endedBy);
  return code;
}

/** Node closes other descriptors for a child, where their numbers would then name files of Node's own. */
function inheritedBy(args: readonly string[]): (number | "ignore")[] {
  const named = args.flatMap((arg) => DESCRIPTOR.exec(arg)?.[1] ?? []).map(Number);
  const kept = [0, 1, 2, ...named.filter((fd) => fs.existsSync(`/proc/self/fd/${fd}`))];
  return Array.from({ length: Math.max(...kept) + 1 }, (_, fd) => (kept.includes(fd) ? fd : "ignore"));
}

/** SIGKILL cannot be passed on, and the second process must not go on to write once the first is gone. */
export function endWithFirstProcess(): void {
  if (!process.channel || !process.execArgv.includes(SMALL_WASM_OPTION)) return;
  process.once("disconnect", () => process.kill(process.pid, "SIGTERM"));
  process.channel.unref();
}
