// Bundles the command into dist/. Chunks keep what a run does not need (Go, HTML, verify) from loading.
import fs from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const require = createRequire(import.meta.url);

const workers = fs.readdirSync("bin").filter((name) => name.endsWith("-worker.ts"));

fs.rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["tfshift.ts", ...workers].map((name) => `bin/${name}`),
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  // These find their WebAssembly beside their own files.
  external: ["@cdktf/hcl2json", "@wasm-fmt/gofmt", "web-tree-sitter"],
  logLevel: "warning",
});
fs.copyFileSync(require.resolve("tree-sitter-go/tree-sitter-go.wasm"), "dist/tree-sitter-go.wasm");
fs.chmodSync("dist/tfshift.js", 0o755);
