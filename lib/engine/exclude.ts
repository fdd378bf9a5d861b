import picomatch from "picomatch";

/**
 * As in .gitignore: a pattern with no slash matches at any depth, and one that names a directory covers all of it.
 * An absolute pattern under `cwd` stands for the relative one.
 */
export function excluder(patterns: readonly string[], cwd?: string): (path: string) => boolean {
  const globs = patterns.flatMap((given) => {
    const isUnderCwd = cwd !== undefined && given.startsWith(cwd) && /^[/\\]/.test(given.slice(cwd.length));
    const typed = isUnderCwd ? `.${given.slice(cwd.length)}` : given;
    const pattern = withLiteralParentheses(typed.replace(/\\(?![[\]{}()?!])/g, "/").replace(/\/+$/, ""));
    const glob = pattern.includes("/") ? pattern.replace(/^\.?\//, "") : `**/${pattern}`;
    return glob === "" || pattern === "" ? [] : [glob, `${glob}/**`];
  });
  if (globs.length === 0) return () => false;
  const matches = picomatch(globs, { dot: true, nonegate: true });
  return (path) => matches(path);
}

/** In `copy (1)` they are part of a name, while in `@(a|b)` they are a pattern. */
function withLiteralParentheses(pattern: string): string {
  return /[@?!+*\\]\(/.test(pattern) ? pattern : pattern.replace(/[()]/g, "\\$&");
}
