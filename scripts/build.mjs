// Bundles the command, the library and the jscodeshift transforms into dist/.
import fs from "node:fs";
import path from "node:path";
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

/** The two ways in which the bundle starts sooner than its sources would. */
const quickStart = {
  name: "quick-start",
  setup({ onResolve, onLoad }) {
    const standIn = path.resolve("bin/string-width.ts");
    onResolve({ filter: /^string-width$/ }, ({ importer }) => (importer === standIn ? undefined : { path: standIn }));

    // esbuild makes a chunk for each set of entry points that share code, and Node takes its time over each file.
    // If all that is loaded on demand imports the whole library, the library stays in one piece.
    onResolve({ filter: /\.ts$/ }, ({ kind, resolveDir, path: file }) =>
      kind === "dynamic-import"
        ? { namespace: "on-demand", path: path.relative(".", path.resolve(resolveDir, file)) }
        : undefined,
    );
    onLoad({ filter: /./, namespace: "on-demand" }, ({ path: file }) => ({
      contents: `import "./api/index.ts"; export * from ${JSON.stringify(`./${file}`)};`,
      resolveDir: ".",
    }));
  },
};

fs.rmSync("dist", { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...shared,
    // Names stay, so that a stack trace in a bug report can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 500,
    entryPoints: {
      tfshift: "bin/tfshift.ts",
      index: "api/index.ts",
      "jscodeshift-thread": "api/jscodeshift/thread.ts",
      ...Object.fromEntries(workers.map((name) => [path.basename(name, ".ts"), `bin/${name}`])),
    },
    format: "esm",
    // Chunks keep what a run does not need (Go, HTML) from loading.
    splitting: true,
    plugins: [quickStart],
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

fs.mkdirSync("dist/jscodeshift");
for (const [name, only] of [["all", []], ...transformIds.map((id) => [id, [id]])]) {
  const code = `module.exports = require("../jscodeshift.cjs").transformFor(${JSON.stringify(only)});\n`;
  fs.writeFileSync(`dist/jscodeshift/${name}.cjs`, code);
}

const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
fs.writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licenceNotices([...inputs, GRAMMAR]));
fs.copyFileSync(GRAMMAR, "dist/tree-sitter-go.wasm");
fs.chmodSync("dist/tfshift.js", 0o755);
