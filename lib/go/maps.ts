// The entries of a map with string keys: those of its literal, and those that are assigned or copied in later.
import type { GoModule } from "./module.ts";
import { bodyOf, callOf, elementsOf } from "./syntax/query.ts";
import type { GoNode } from "./syntax/node.ts";
import { follow, stringValue } from "./follow.ts";
import { termOf, type Term } from "./terms.ts";

export interface MapEntry {
  /** Undefined if it is known only at run time. */
  readonly key: string | undefined;
  readonly keyNode: GoNode;
  /** Not yet followed. */
  readonly value: Term;
  /** The element of a literal, or the assignment. */
  readonly node: GoNode;
  /** Whether the map always holds it. */
  readonly certain: boolean;
  /** Whether it came from another map. */
  readonly copied: boolean;
}

export interface MapContent {
  readonly entries: readonly MapEntry[];
  /** Whether the map can hold nothing else. */
  readonly complete: boolean;
}

const MAX_COPIES = 8;

/** Takes a term that has been followed. */
export function contentOf(module: GoModule, map: Term, depth = 0): MapContent {
  const copyOf = (source: Term): MapContent => {
    if (depth > MAX_COPIES) return { entries: [], complete: false };
    const content = contentOf(module, follow(module, source), depth + 1);
    return { ...content, entries: content.entries.map((one) => ({ ...one, copied: true })) };
  };
  let { entries, complete } = initialContent(module, map, copyOf);
  const add = (added: MapEntry) => {
    const replaces = added.certain && added.key !== undefined;
    entries = [...entries.filter(({ key }) => !replaces || key !== added.key), added];
  };

  for (const { kind, path, value, statement, certain } of map.changes) {
    const [step, ...deeper] = path;
    if (kind === "copy" && !step) {
      const source = copyOf(value);
      complete &&= source.complete;
      for (const one of source.entries) add({ ...one, certain: certain && one.certain });
    } else if (kind === "delete" && !step) {
      const gone = stringValue(module, value);
      entries = entries
        .filter(({ key }) => !certain || gone === undefined || key !== gone)
        .map((one) => (gone === undefined || one.key === gone ? { ...one, certain: false } : one));
    } else if (kind === "assign" && typeof step === "object" && deeper.length === 0) {
      add({ key: stringValue(module, step), keyNode: step.node, value, node: statement, certain, copied: false });
    } else complete = false;
  }
  return { entries, complete };
}

function initialContent(module: GoModule, map: Term, copyOf: (source: Term) => MapContent): MapContent {
  if (map.state) return { entries: [], complete: map.state === "zero" };
  const call = callOf(map.node);
  const library = module.qualifiedName(call?.callee);
  const isClone = library?.name === "Clone" && /(^|\/)maps$/.test(library.package);
  if (isClone && call?.args[0]) return copyOf(termOf(call.args[0], map.frame));
  const entries = elementsOf(map.node).flatMap(({ node, key, value }): MapEntry[] => {
    if (!key) return [];
    const name = stringValue(module, termOf(key, map.frame));
    return [{ key: name, keyNode: key, value: termOf(value, map.frame), node, certain: true, copied: false }];
  });
  return { entries, complete: bodyOf(map.node) !== undefined || call?.callee.text === "make" };
}
