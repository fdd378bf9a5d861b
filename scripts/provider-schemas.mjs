// Regenerates lib/terraform/schemas/built-in.json from real provider schemas. In a directory that requires the
// providers and has been initialised:
//   terraform providers schema -json | node scripts/provider-schemas.mjs
// Providers that are not in the input keep their entries.
import fs from "node:fs";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

// The table is made by the same code that reads `--schema`.
const entryPoints = [fileURLToPath(new URL("../lib/terraform/schemas/kinds.ts", import.meta.url))];
const { outputFiles } = buildSync({ entryPoints, bundle: true, format: "esm", external: ["*.json"], write: false });
const { compactSchemas } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

const target = new URL("../lib/terraform/schemas/built-in.json", import.meta.url);
const table = fs.existsSync(target) ? JSON.parse(fs.readFileSync(target, "utf8")) : {};
Object.assign(table, compactSchemas({ path: "-", text: await text(process.stdin) }));
fs.writeFileSync(target, `${JSON.stringify(table, undefined, 2)}\n`);
