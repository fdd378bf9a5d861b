// Node reserves some 10 GB of address space for each WebAssembly memory, which `ulimit -v` may not allow.
import { UsageError } from "./errors.ts";

/** Node's own option to do without that reservation. */
export const SMALL_WASM_OPTION = "--disable-wasm-trap-handler";

/** Call it before a package sets up its WebAssembly: some of them fail where no caller can catch it. */
export function requireWasmMemory(): void {
  try {
    new WebAssembly.Memory({ initial: 1 }).grow(0);
  } catch (cause) {
    throw new UsageError(
      `Node cannot reserve memory for WebAssembly, so nothing was written. Raise \`ulimit -v\`, or set NODE_OPTIONS=${SMALL_WASM_OPTION}.`,
      { cause },
    );
  }
}
