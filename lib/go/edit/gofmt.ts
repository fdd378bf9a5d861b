// Go's own formatter, as WebAssembly.
import fs from "node:fs";
import { createRequire } from "node:module";
import { format } from "@wasm-fmt/gofmt/gofmt_binding.js";
import { requireWasmMemory } from "../../core/wasm.ts";

let compiled: WebAssembly.Module | undefined;
let running: WebAssembly.Instance | undefined;

function start(): WebAssembly.Instance {
  requireWasmMemory();
  compiled ??= new WebAssembly.Module(fs.readFileSync(createRequire(import.meta.url).resolve("@wasm-fmt/gofmt/wasm")));
  const instance = new WebAssembly.Instance(compiled);
  (instance.exports["_initialize"] as () => void)();
  return instance;
}

/** The formatted source, or why there is none. */
export function gofmt(source: string): string | Error {
  running ??= start();
  try {
    return format(running.exports, source);
  } catch (error) {
    // A syntax error is a plain one. Deep code overflows the instance's small stack, and then it fails on any text.
    if ((error as Error).name !== "Error") running = undefined;
    return error as Error;
  }
}
