// Stands for string-width in the bundle. That package sets up Unicode's tables as it loads, which takes a tenth of a
// small run, so it is loaded only for a text that needs them.
import type * as library from "string-width";

export default function stringWidth(text: string, options?: library.Options): number {
  return /^[ -~]*$/.test(text) ? text.length : (require("string-width") as typeof library).default(text, options);
}
