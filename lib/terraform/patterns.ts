// Text of which only parts are known.

/** Stands for text that the code does not show. */
export const UNKNOWN = "\0";

/** Starts a path that is relative to the workspace's root rather than to where Terraform runs. */
export const ANCHOR = "\u0001";

const MAX_STRINGS = 64;

/** Every text that takes one alternative of each piece. */
export function concatenations(pieces: readonly (readonly string[])[]): string[] {
  return pieces.reduce<string[]>(
    (heads, tails) =>
      heads.flatMap((head) =>
        (heads.length * tails.length > MAX_STRINGS ? [UNKNOWN] : tails).map((tail) => head + tail),
      ),
    [""],
  );
}

export function pathMatcher(pattern: string): (path: string) => boolean {
  const pieces = pattern.replace(/^\.\/(?=.)/, "").split(UNKNOWN);
  return (path) => {
    if (pieces.length === 1) return path === pattern;
    let at = 0;
    for (const [index, piece] of pieces.slice(0, -1).entries()) {
      const found = path.indexOf(piece, at);
      if (found < 0 || (index === 0 && found > 0)) return false;
      at = found + piece.length;
    }
    return path.slice(at).endsWith(pieces.at(-1) ?? "");
  };
}
