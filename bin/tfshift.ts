#!/usr/bin/env node
import { main } from "./cli.ts";

// A reader such as `head` may close the pipe early, which is no failure of ours.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

process.exitCode = await main(process.argv.slice(2));
