// Which texts hold a name. One search serves all names of the same length and ending, so thousands of names stay cheap.
import { entry } from "./memo.ts";

const ENDING = 3;

/** Gives, for a name, the keys of the texts that hold it, in their order. */
export function mentionsIn(
  texts: readonly (readonly [key: string, text: string])[],
): (name: string) => ReadonlySet<string> {
  const searches = new Map<string, Map<string, Set<string>>>();
  const search = (ending: string, length: number) => {
    const found = new Map<string, Set<string>>();
    for (const [key, text] of texts) {
      for (let at = text.indexOf(ending, length - ending.length); at >= 0; at = text.indexOf(ending, at + 1)) {
        const end = at + ending.length;
        entry(found, text.slice(end - length, end), () => new Set()).add(key);
      }
    }
    return found;
  };
  return (name) => {
    const ending = name.slice(-ENDING);
    const found = entry(searches, `${name.length} ${ending}`, () => search(ending, name.length));
    return entry(found, name, () => new Set());
  };
}
