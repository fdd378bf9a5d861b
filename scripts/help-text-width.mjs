// Stands in for string-width in the bundle. yargs lays out the help on every run, and the Unicode tables of that
// package take longer to load than a small module takes to migrate. Our help has no wide characters and no colour.
export default function helpTextWidth(text) {
  return text.length;
}
