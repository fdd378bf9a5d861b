// Makes everything that the package ships. npm runs it after `npm ci`, before packing, and for an install from git.
// It prints nothing: pre-commit takes all that `npm pack` prints for the name of the tarball.
import { execFileSync, execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

// For a global install from git, npm runs this in a clone where it has installed nothing.
if (!fs.existsSync("node_modules/esbuild")) {
  execSync("npm ci --global=false --location=project --include=dev --ignore-scripts", { stdio: ["ignore", 2, 2] });
}

await import("./build.mjs");

const tsc = (...args) =>
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...args], { encoding: "utf8" });
tsc("--project", "tsconfig.types.json");

// A transform's options join `TransformOptions` by declaration merging, in a file that no type has to import.
for (const id of fs.readdirSync("transforms").filter((name) => fs.existsSync(`transforms/${name}/options.ts`)))
  fs.appendFileSync("dist/types/api/index.d.ts", `import "../transforms/${id}/options.ts";\n`);

// tsc declares every module that the library's code imports. Only those that its types import are shipped.
const needed = tsc("--ignoreConfig", "--listFilesOnly", "--module", "nodenext", "dist/types/api/index.d.ts");
const kept = new Set(needed.split(/\r?\n/).map((file) => path.resolve(file)));
for (const name of fs.readdirSync("dist/types", { recursive: true })) {
  const file = path.resolve("dist/types", name);
  if (file.endsWith(".d.ts") && !kept.has(file)) fs.rmSync(file);
}
