import type { Location } from "../../core/source.ts";

/** As in a dictionary, whatever the locale: case decides last, and `_` comes before other marks. */
function sortKey(path: string): string {
  return `${path.toLowerCase().replaceAll("_", " ")}\0${path}`;
}

export function byPlace(a: Location, b: Location): number {
  return a.file === b.file ? a.start - b.start : sortKey(a.file) < sortKey(b.file) ? -1 : 1;
}
