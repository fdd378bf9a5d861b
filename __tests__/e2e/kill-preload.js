// Loaded with `node --import`. The process sends itself KILL_SIGNAL just before the KILL_STEP-th change that it makes
// to the disk, counting only the calls that KILL_CALLS matches.
import fs from "node:fs";

const { KILL_STEP, KILL_CALLS = "", KILL_SIGNAL = "SIGKILL" } = process.env;
let steps = 0;

for (const call of ["openSync", "writeFileSync", "renameSync", "unlinkSync"]) {
  const original = fs[call];
  fs[call] = (...args) => {
    const counts = new RegExp(KILL_CALLS).test(call) && (call !== "openSync" || args[1] === "wx");
    if (counts && ++steps === Number(KILL_STEP)) process.kill(process.pid, KILL_SIGNAL);
    return original(...args);
  };
}
