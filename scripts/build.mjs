// Bundles the command, the library and the jscodeshift transforms into dist/.
import fs from "node:fs";
import path from "node:path";
import v8 from "node:v8";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { build } from "esbuild";
import { licenceNotices } from "./licence-notices.mjs";

const GRAMMAR = "node_modules/tree-sitter-go/tree-sitter-go.wasm";

const workers = fs.readdirSync("bin").filter((name) => name.endsWith("-worker.ts"));
const transformIds = fs.readdirSync("transforms").filter((name) => fs.existsSync(`transforms/${name}/index.ts`));

const shared = {
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  // These find their WebAssembly beside their own files. Everything else is bundled.
  external: ["@cdktf/hcl2json", "web-tree-sitter"],
  metafile: true,
  logLevel: "warning",
};

const compact = {
  ...shared,
  // Names stay, so that a stack trace in a bug report can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  alias: { "string-width": "./scripts/lazy-string-width.mjs" },
};

fs.rmSync("dist", { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...compact,
    entryPoints: {
      tfshift: "bin/tfshift.ts",
      index: "api/index.ts",
      "jscodeshift-thread": "api/jscodeshift/thread.ts",
      ...Object.fromEntries(workers.map((name) => [path.basename(name, ".ts"), `bin/${name}`])),
    },
    format: "esm",
    // Chunks keep what a run does not need (Go, HTML) from loading.
    splitting: true,
  }),
  // One function, as bin/tfshift.ts loads it: Node 20 takes bytecode for a script, and not for a module.
  build({
    ...compact,
    entryPoints: { program: "bin/program.ts" },
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "importMetaUrl" },
    banner: { js: '(function (require, importMetaUrl) { "use strict"; const module = {};' },
    footer: { js: "return module.exports; })" },
  }),
  // jscodeshift loads a transform with require().
  build({
    ...shared,
    entryPoints: { jscodeshift: "api/jscodeshift/transform.ts" },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    define: { "import.meta.dirname": "__dirname" },
  }),
]);

// With every function compiled. The flag is put back first, since V8 takes only bytecode that was saved under its flags.
v8.setFlagsFromString("--no-lazy");
const source = fs.readFileSync("dist/program.js", "utf8");
const program = new Script(source, { filename: "tfshift/dist/program.js" });
v8.setFlagsFromString("--lazy");
const bytecode = program.createCachedData();
const checksum = Buffer.alloc(4);
checksum.writeUInt32LE(crc32(bytecode, crc32(source)));
fs.writeFileSync(`dist/program.${process.version}-${process.arch}.bytecode`, Buffer.concat([bytecode, checksum]));

fs.mkdirSync("dist/jscodeshift");
for (const [name, only] of [["all", []], ...transformIds.map((id) => [id, [id]])]) {
  const code = `module.exports = require("../jscodeshift.cjs").transformFor(${JSON.stringify(only)});\n`;
  fs.writeFileSync(`dist/jscodeshift/${name}.cjs`, code);
}

const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
fs.writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licenceNotices([...inputs, GRAMMAR]));
fs.copyFileSync(GRAMMAR, "dist/tree-sitter-go.wasm");
fs.chmodSync("dist/tfshift.js", 0o755);
