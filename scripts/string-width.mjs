// Stands for string-width in the bundle. That package sets up Unicode's tables as it loads, which takes a tenth of a
// small run, so it is loaded only for a text that needs them.
export default function stringWidth(text, options) {
  return /^[ -~]*$/.test(text) ? text.length : require("string-width").default(text, options);
}
