// Regenerates lib/terraform/sensitive-attributes.json from real provider schemas. In a directory that requires the
// providers and has been initialised:
//   terraform providers schema -json | node scripts/sensitive-attributes.mjs
// Providers that are not in the input keep their entries.
import fs from "node:fs";
import { json } from "node:stream/consumers";

const target = new URL("../lib/terraform/sensitive-attributes.json", import.meta.url);

function sensitivePaths({ attributes = {}, block_types: blocks = {} }) {
  const below = (name, schema) => sensitivePaths(schema).map((path) => `${name}.${path}`);
  return [
    ...Object.entries(attributes).flatMap(
      ([name, { sensitive, nested_type: nested = {}, write_only: isWriteOnly }]) => {
        if (isWriteOnly) return [];
        return sensitive ? [name] : below(name, nested);
      },
    ),
    ...Object.entries(blocks).flatMap(([name, { block }]) => below(name, block)),
  ];
}

function entriesOf(schemas = {}, prefix = "") {
  return Object.entries(schemas)
    .map(([type, { block }]) => [prefix + type, sensitivePaths(block).join(" ")])
    .filter(([, paths]) => paths !== "");
}

const table = fs.existsSync(target) ? JSON.parse(fs.readFileSync(target, "utf8")) : {};
for (const [address, schema] of Object.entries((await json(process.stdin)).provider_schemas)) {
  const entries = [...entriesOf(schema.resource_schemas), ...entriesOf(schema.data_source_schemas, "data.")];
  table[address.split("/").at(-1)] = Object.fromEntries(entries);
}
fs.writeFileSync(target, `${JSON.stringify(table, undefined, 2)}\n`);
