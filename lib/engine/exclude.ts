import picomatch from "picomatch";

/** As in .gitignore: a pattern with no slash matches at any depth, and one that names a directory covers all of it. */
export function excluder(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.flatMap((given) => {
    const pattern = given.replace(/\\(?=[\w.*-])/g, "/").replace(/\/+$/, "");
    const glob = pattern.includes("/") ? pattern.replace(/^\.?\//, "") : `**/${pattern}`;
    return pattern === "" ? [] : [glob, `${glob}/**`];
  });
  if (globs.length === 0) return () => false;
  const matches = picomatch(globs, { dot: true });
  return (path) => matches(path);
}
