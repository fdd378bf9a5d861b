// What the rewrite does to Terraform's graph: whatever waited for the count waits for the list instead.
import { entry, groupBy } from "../../../lib/core/memo.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import { ownerOf } from "../../../lib/terraform/references.ts";
import {
  dependenciesOf,
  isManagedResource,
  leadsTo,
  reachesResource,
  stuckVertices,
  type Vertex,
  vertexAt,
} from "../../../lib/terraform/symbolic/graph.ts";
import { lazy } from "../../../lib/core/lazy.ts";
import type { Pair } from "../find/candidates.ts";
import { callerOf, placesOf } from "./inputs.ts";
import type { Explanation } from "../../../lib/core/transform.ts";
import type { Code } from "../reasons.ts";
import type { Proof } from "./length.ts";

type Replacement = Pick<Proof, "pair" | "instances" | "uses">;

/** From the vertex of each count to that of its list. */
type Links = Map<Vertex, Vertex>;

function linksOf({ pair, instances }: Replacement): [Vertex, Vertex][] {
  return instances.map((instance) => [vertexAt(instance, pair.count.address), vertexAt(instance, pair.list.address)]);
}

function usersOf({ pair, instances, uses }: Replacement): [Vertex, Vertex[]][] {
  const owners = [...new Set(uses.map(({ reference }) => ownerOf(reference)))].filter(
    (owner) => owner !== pair.count.address,
  );
  return instances.map((instance) => [
    vertexAt(instance, pair.count.address),
    owners.map((owner) => vertexAt(instance, owner)),
  ]);
}

/** For the vertex of each list, its count and the other variables that the count's validations bring along. */
function movedValidationReads(links: Links): Map<Vertex, { count: Vertex; read: Vertex }[]> {
  const all = [...links].flatMap(([count, list]) =>
    dependenciesOf(count)
      .filter((read) => read.instance === count.instance && read.address.startsWith("var.") && read !== list)
      .map((read) => ({ list, count, read })),
  );
  return groupBy(all, ({ list }) => list);
}

/** The graph with the links added. A list's validation that mentions the count comes to mention the list itself. */
function edgesWith(
  links: Links,
  inherited: ReturnType<typeof movedValidationReads>,
): (vertex: Vertex) => readonly Vertex[] {
  return (vertex) => {
    const edges = dependenciesOf(vertex).filter((next) => links.get(next) !== vertex);
    const moved = inherited.get(vertex)?.filter(({ count }) => links.has(count)) ?? [];
    const list = links.get(vertex);
    return [...edges, ...moved.map(({ read }) => read), ...(list ? [list] : [])];
  };
}

/** Judges the rewrites together, since two that are harmless alone may close a cycle between them. */
export function orderingFaults(replacements: readonly Replacement[]): Map<Pair, Explanation<Code>> {
  const faults = new Map<Pair, Explanation<Code>>();
  const all: Links = new Map(replacements.flatMap(linksOf));
  const inherited = movedValidationReads(all);
  const mayBeInCycle = stuckVertices(all.keys(), edgesWith(all, inherited));
  const lostBy = lostDependencies(all, new Map(replacements.flatMap(usersOf)));
  const accepted: Links = new Map();
  for (const replacement of replacements) {
    const { pair } = replacement;
    const [countName, listName] = [nameOf(pair.count), nameOf(pair.list)];
    const links = linksOf(replacement);
    for (const [count, list] of links) accepted.set(count, list);
    const isInCycle = (vertex: Vertex) =>
      mayBeInCycle.has(vertex) && leadsTo(vertex, vertex, edgesWith(accepted, inherited));
    const [cyclic] = links.find(([count, list]) => isInCycle(count) || (inherited.has(list) && isInCycle(list))) ?? [];
    const [early] = links.find(([count]) => lostBy(count)) ?? [];
    const instance = (cyclic ?? early)?.instance;
    if (!instance) continue;
    for (const [count] of links) accepted.delete(count);
    const [caller, related] = [callerOf(instance), placesOf(pair, instance)];
    const resource = early && lostBy(early)?.address;
    const message = cyclic
      ? `${caller} builds ${listName} from something that uses ${countName}.`
      : `${caller} waits for ${resource} through ${countName}, but not through ${listName}.`;
    faults.set(pair, { code: cyclic ? "length-cycle" : "count-orders", message, related });
  }
  return faults;
}

/** For each count, a resource that one of its users waits for through the count alone. */
function lostDependencies(
  links: Links,
  users: ReadonlyMap<Vertex, readonly Vertex[]>,
): (count: Vertex) => Vertex | undefined {
  const cells = new Map<Vertex, () => Vertex | undefined>();
  const lostBy = (count: Vertex) => entry(cells, count, () => lazy(() => search(count), undefined))();
  const search = (count: Vertex): Vertex | undefined => {
    const list = links.get(count) ?? count;
    const shared = new Set([list, ...dependenciesOf(list)]);
    const reached = new Set(dependenciesOf(count));
    for (const vertex of reached) {
      if (shared.has(vertex) || !reachesResource(vertex)()) continue;
      if (isManagedResource(vertex)) {
        const edgesAfter = (from: Vertex) => dependenciesOf(links.get(from) ?? from);
        const stillWaits = (user: Vertex) => !user.address.startsWith("module.") && leadsTo(user, vertex, edgesAfter);
        if (leadsTo(list, vertex, dependenciesOf) || users.get(count)?.every(stillWaits)) continue;
        return vertex;
      }
      // An outer count that waits for no more than its list can be judged by that list.
      const outerList = links.get(vertex);
      if (outerList && shared.has(outerList) && !lostBy(vertex)) continue;
      for (const next of dependenciesOf(vertex)) reached.add(next);
    }
    return undefined;
  };
  return lostBy;
}
