// What a resource waited for and no longer does. A plan does not show the order of an apply.
import type { Changes, Pair } from "./changes.ts";
import { type Code, reach, type Vertex } from "./code.ts";

/** Of what both versions have. */
export function lostDependencies(changes: Changes): Map<Pair, Pair[]> {
  const [old, now] = [nearestIn(changes.before), nearestIn(changes.after)];
  const lost = new Map<Pair, Pair[]>();
  for (const pair of changes.pairs.values()) {
    const { before, after } = pair;
    if (!before || !after || !isApplied(changes.before, before) || !isApplied(changes.after, after)) continue;
    const missingFrom = (found: ReadonlySet<Vertex>) =>
      changes
        .pairsOf([...old(before)])
        .filter((other) => other.after && isApplied(changes.after, other.after) && !found.has(other.after));
    const missing = missingFrom(now(after)).length > 0 ? missingFrom(reach([after], now)) : [];
    if (missing.length > 0) lost.set(pair, missing);
  }
  return lost;
}

function isApplied(code: Code, vertex: Vertex): boolean {
  return vertex.type === "resource" || (vertex.type === "module" && code.isRemote(vertex));
}

/** For a vertex, the resources and remote modules that it waits for with no other in between. */
function nearestIn(code: Code): (vertex: Vertex) => ReadonlySet<Vertex> {
  const known = new Map<Vertex, Set<Vertex>>();
  const nearest = (vertex: Vertex): ReadonlySet<Vertex> => {
    const cached = known.get(vertex);
    if (cached) return cached;
    const found = new Set<Vertex>();
    known.set(vertex, found);
    const caller = code.callerOf(vertex);
    for (const source of [...code.sourcesOf(vertex), ...(caller ? [caller] : [])]) {
      for (const other of isApplied(code, source) ? [source] : nearest(source)) if (other !== vertex) found.add(other);
    }
    return found;
  };
  return nearest;
}
