import path from "node:path";

/** With `/` on every system, and `.` for the directory itself. */
export function relative(from: string, to: string): string {
  return path.relative(from, to).split(path.sep).join("/") || ".";
}

/** An absolute directory and all above it, innermost first. */
export function ancestry(directory: string): string[] {
  const parent = path.dirname(directory);
  return parent === directory ? [directory] : [directory, ...ancestry(parent)];
}

export function commonAncestor(a: string, b: string): string {
  const aboveB = new Set(ancestry(b));
  return ancestry(a).find((directory) => aboveB.has(directory)) ?? path.parse(a).root;
}
