// V8's defaults suit a server. A run of the command is too short to repay eager optimising.
import v8 from "node:v8";
import vm from "node:vm";

/** Not every flag may change in a running process: `--no-regexp-tier-up`, for one, makes it crash now and then. */
const FLAGS = ["--no-turbo-inlining", "--liftoff-only"];

/** Later versions complain of flags that they lack. */
const FLAGS_OF_NODE_20 = [
  "--interrupt-budget=600000",
  "--interrupt-budget-factor-for-feedback-allocation=2",
  "--semi-space-growth-factor=16",
  "--no-reset-ticks-on-ic-update",
  "--no-reset-interrupt-on-ic-update",
  "--no-turbo-loop-peeling",
  "--no-turbo-inline-array-builtins",
  "--no-allocation-site-pretenuring",
];

export function tuneV8(): void {
  for (const flag of FLAGS) v8.setFlagsFromString(flag);
  if (!process.version.startsWith("v20.")) return;
  for (const flag of FLAGS_OF_NODE_20) v8.setFlagsFromString(flag);
  postponeFullCollection();
}

/**
 * The first 150 MB or so are files and their trees, which stay, so collecting them frees nothing. Each full collection
 * sets the size at which the next one starts: this one, of a heap that is still small, sets it that high.
 */
function postponeFullCollection(): void {
  v8.setFlagsFromString("--expose-gc --heap-growing-percent=2000");
  vm.runInNewContext("gc()");
  v8.setFlagsFromString("--no-expose-gc --heap-growing-percent=0");
}
