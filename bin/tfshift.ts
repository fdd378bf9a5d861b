#!/usr/bin/env node
// Starts the bundled command from the bytecode that the build keeps beside it, since compiling it takes longer than
// planning a small module. Any Node but the one that made the bytecode compiles the source.
import { createRequire } from "node:module";
import type * as Program from "./program.ts";

// An import of a built-in module would also load all of its lazy parts.
const require = createRequire(import.meta.url);
const fs = require("node:fs") as typeof import("node:fs");
const { Script } = require("node:vm") as typeof import("node:vm");
const { crc32 } = require("node:zlib") as typeof import("node:zlib");

/** The file ends with a checksum of the source and the rest, since V8 checks neither and crashes on a damaged one. */
function bytecodeFor(source: Buffer, file: string): Buffer | undefined {
  const bytes = fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file) : Buffer.alloc(0);
  const bytecode = bytes.subarray(0, -4);
  return bytes.length > 4 && crc32(bytecode, crc32(source)) === bytes.readUInt32LE(bytecode.length)
    ? bytecode
    : undefined;
}

const filename = require.resolve("./program.js");
const source = fs.readFileSync(filename);
const cachedData = bytecodeFor(source, filename.replace(/js$/, `${process.version}-${process.arch}.bytecode`));
const script = new Script(source.toString(), { filename, cachedData });
const load = script.runInThisContext() as (require: NodeJS.Require, url: string) => typeof Program;

process.exitCode = await load(require, import.meta.url).run(process.argv.slice(2));
