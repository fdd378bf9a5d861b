// Steps in before each call by which a write alters the disk.
import fs from "node:fs";
// Loaded now, since jest writes to its cache when it first compiles a module.
import "../../lib/disk/guard.ts";
import "../../lib/disk/recovery.ts";
import "../../lib/disk/write.ts";
import { systemError } from "./support.js";

const STEPS = ["openSync", "writeFileSync", "fchownSync", "fchmodSync", "fsyncSync", "renameSync", "unlinkSync"];

/** `before(step, call, args)` may throw, or use the disk itself. Resolves to the result and the calls made. */
export async function intercepted(work, before) {
  const originals = Object.fromEntries(STEPS.map((call) => [call, fs[call]]));
  const calls = [];
  let isInside = false;
  for (const call of STEPS) {
    fs[call] = (...args) => {
      if (isInside || (call === "openSync" && args[1] !== "wx")) return originals[call](...args);
      isInside = true;
      try {
        before(calls.push(call) - 1, call, args);
        return originals[call](...args);
      } finally {
        isInside = false;
      }
    };
  }
  try {
    return { result: await work(), calls };
  } finally {
    Object.assign(fs, originals);
  }
}

/** Fails a call, and leaves half of what it was to write. */
export function fail(call, [file, text], code = "EIO") {
  if (call === "writeFileSync") fs.writeFileSync(file, text.slice(0, text.length / 2));
  throw systemError(code, code === "ENOSPC" ? "no space left on device" : "i/o error");
}

/** Nothing reaches the disk from the first step that `isLast` picks, as if the process had died there. */
export function stopped(work, isLast) {
  let isDead = false;
  return intercepted(work, (step, call, args) => {
    if (isDead) throw systemError("EIO", "i/o error");
    isDead = isLast(step, call, args);
    if (isDead) fail(call, args);
  });
}
