// Stands in front of string-width in the bundle. yargs measures its help on every run, and that package's Unicode
// tables take longer to load than a small module takes to plan. So they are loaded only for text that needs them.
export default function stringWidth(text, options) {
  if (/^[\t\n -~\u2026]*$/.test(text)) return text.replace(/[\t\n]/g, "").length;
  // esbuild runs a module that is bundled by `require` when it is first asked for.
  return require("../node_modules/string-width/index.js").default(text, options);
}
