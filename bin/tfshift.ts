#!/usr/bin/env node
// Starts the bundled command from the bytecode that the build keeps beside it, since compiling it takes longer than
// planning a small module. Any Node but the one that made the bytecode compiles the source.
import { createRequire } from "node:module";
import type * as Program from "./program.ts";

// An import of a built-in module would also load all of its lazy parts.
const require = createRequire(import.meta.url);
const fs = require("node:fs") as typeof import("node:fs");
const { Script } = require("node:vm") as typeof import("node:vm");

const filename = require.resolve("./program.js");
const bytecode = filename.replace(/js$/, `${process.version}-${process.arch}.bytecode`);
const script = new Script(fs.readFileSync(filename, "utf8"), {
  filename,
  cachedData: fs.existsSync(bytecode) ? fs.readFileSync(bytecode) : undefined,
});
const load = script.runInThisContext() as (require: NodeJS.Require, url: string) => typeof Program;

process.exitCode = await load(require, import.meta.url).run(process.argv.slice(2));
