// Which blocks the migration changed, and whether each of them was compared.
import path from "node:path";
import { groupBy } from "../../../core/memo.ts";
import { positionOf } from "../../../core/source.ts";
import { listOf } from "../../../core/wording.ts";
import { relative } from "../../../disk/paths.ts";
import type { Comparison } from "../compare.ts";
import { type Change, isNew, type Plan, type Reading, withoutInstanceKeys } from "../plan.ts";
import type { Sites, UncomparedSite } from "../result.ts";
import { hasMark } from "../values.ts";
import { CAUSES } from "./causes.ts";
import type { Changes, Pair } from "./changes.ts";
import { reach, type Vertex } from "./code.ts";
import { lostDependencies } from "./ordering.ts";
import { type Probe, Probes } from "./probes.ts";
import { namesOf, type Sink, sinksOf } from "./sinks.ts";
import { changesById, isMarkedAt, probedIn, readingsOf, renderedIn, textsOfLocal, valueChange } from "./values.ts";

/** What is known of both versions. */
export interface Evidence {
  /** Undefined if the original cannot be planned. */
  readonly before: Plan | undefined;
  readonly after: Plan;
  /** The data sources in the state. */
  readonly stored: readonly Reading[];
}

interface Values {
  readonly before: readonly Change[];
  readonly after: readonly Change[];
}

/** Arguments that often hold a credential which nothing marks as one. */
const CREDENTIALS = /(?:^|\.)connection\b|_wo$/;

export class ChangedSites {
  readonly probes: { readonly before: Probes; readonly after: Probes };
  private readonly sinks: readonly Sink[];
  private readonly locals = new Map<Pair, Probe>();
  private readonly hidden = new Map<Sink, { before: Probe; after: Probe }>();

  constructor(private readonly changes: Changes) {
    const probes = (this.probes = { before: new Probes(changes.before), after: new Probes(changes.after) });
    this.sinks = sinksOf(changes);
    for (const [template, replacement] of changes.templates)
      if (replacement?.type === "locals") this.locals.set(template, probes.after.ofLocal(replacement));
    for (const sink of this.sinks) {
      const { pair, at, kind, isAffected } = sink;
      if (kind === "hidden" && isAffected && pair.before && pair.after)
        this.hidden.set(sink, {
          before: probes.before.ofArgument(pair.before, at),
          after: probes.after.ofArgument(pair.after, at),
        });
    }
  }

  get forgotten(): readonly string[] {
    return this.changes.after.forgotten;
  }

  /** Whether the code shows a data source, given by its address without keys. */
  knows(id: string): boolean {
    return this.changes.pairs.has(id);
  }

  /** The old and the new values of all that can be compared by itself. */
  values(evidence: Evidence): Values {
    const all = [
      ...Array.from(this.changes.templates.keys(), (template) => this.textsOf(template, evidence)),
      ...Array.from(this.hidden.keys(), (sink) => this.valuesOf(sink, evidence)),
    ];
    return { before: all.flatMap((one) => one?.before ?? []), after: all.flatMap((one) => one?.after ?? []) };
  }

  /** `comparison` is that of the plans with the `values` added. */
  judge(evidence: Evidence, comparison: Comparison): Sites {
    const { changes } = this;
    const causes = new Map<Pair, string>();
    const open = openIn(comparison);
    const whyOpen = (values: Values) =>
      values.before.map(({ address }) => open.get(withoutInstanceKeys(address))?.[0]).find(Boolean)?.reason;
    const blame = (pair: Pair, cause: string) => causes.has(pair) || causes.set(pair, cause);

    // What a compared template is made from needs no other comparison.
    const visited = new Set<Pair>();
    const unsettled = new Map<Pair, string>();
    for (const [template, replacement] of changes.templates) {
      const texts = this.textsOf(template, evidence);
      const reason = texts && whyOpen(texts);
      if (reason) unsettled.set(template, `Its text ${CAUSES[reason]}`);
      else if (texts)
        for (const pair of [template, ...changes.pairsOf(replacement ? [replacement] : [])]) visited.add(pair);
    }
    const settled = new Set(visited);
    const blameSources = (first: readonly Pair[], cause: string) => {
      const pending = [...first];
      for (const pair of pending) {
        if (visited.has(pair) || pair.either.type === "resource") continue;
        visited.add(pair);
        for (const site of this.sitesOf(pair)) blame(site, cause);
        for (const source of changes.sourcesOf(pair)) pending.push(source);
      }
    };
    for (const [template, cause] of unsettled) blameSources([template], cause);

    for (const sink of this.sinks) {
      const { pair, at } = sink;
      const values = this.valuesOf(sink, evidence);
      const reason = values ? whyOpen(values) : this.whyNotShown(sink, evidence, open);
      if (!reason) continue;
      const cause = `${at} of ${pair.either.prefix}${pair.either.address} ${CAUSES[reason]}`;
      if (pair.changed.has(at)) for (const site of this.sitesOf(pair, [at])) blame(site, cause);
      blameSources(changes.sourcesOf(pair, at), cause);
    }

    const used = reach(
      this.sinks.flatMap(({ pair, at }) => changes.sourcesOf(pair, at)),
      (pair) => changes.sourcesOf(pair),
    );
    for (const [template, replacement] of changes.templates)
      if (replacement && !settled.has(template) && !used.has(template))
        blame(template, `Its text ${CAUSES[evidence.before ? "unprobed" : "unplanned"]}`);
    for (const pair of changes.pairs.values()) {
      const { before, after } = pair;
      if (changes.templates.has(pair) && before?.type === "resource") blame(pair, `Its provisioner ${CAUSES.setting}`);
      // Only a state shows whether the triggers keep their type.
      if (evidence.after.isStateless && before?.address.startsWith("null_resource.") && after?.id !== before.id)
        blame(pair, `The migration ${CAUSES.stateless}`);
    }
    for (const [pair, lost] of lostDependencies(changes))
      blame(
        pair,
        `It no longer waits for ${listOf(lost.map(({ id }) => id))}, and no plan shows whether it has to. Add a depends_on.`,
      );
    return this.tally(causes);
  }

  /** A block that only takes a template's text from its new place belongs to the site of that template. */
  private sitesOf(pair: Pair, paths: Iterable<string> = pair.changed): Pair[] {
    if (this.changes.templates.has(pair)) return [pair];
    return [...paths].flatMap((at) => {
      const templates = this.changes.templatesIn(pair, at);
      return templates.length > 0 ? templates : [pair];
    });
  }

  private tally(causes: ReadonlyMap<Pair, string>): Sites {
    const changed = [...this.changes.pairs.values()].flatMap((pair) =>
      pair.isRespelled ? [pair] : this.sitesOf(pair),
    );
    const keyOf = ({ either }: Pair) => `${path.dirname(either.file.path)} ${either.address}`;
    const all = groupBy([...changed, ...causes.keys()], keyOf);
    const uncompared = [
      ...new Map(Array.from(causes, ([pair, cause]) => [keyOf(pair), siteOf(pair.either, cause)])).values(),
    ];
    const unread = [...new Set([...this.changes.before.unread, ...this.changes.after.unread])].map((file) => ({
      file: relative(process.cwd(), file),
      line: 1,
      address: path.basename(file),
      cause: "tfshift cannot parse this file, so it cannot tell what changed there.",
    }));
    return {
      changed: all.size + unread.length,
      compared: all.size - uncompared.length,
      uncompared: [...uncompared, ...unread],
    };
  }

  private hasProbes(side: "before" | "after", plan: Plan | undefined): plan is Plan {
    return plan !== undefined && readingsOf(plan.readings, this.probes[side].witness.address).length > 0;
  }

  private textsOf(template: Pair, { before, after, stored }: Evidence): Values | undefined {
    const replacement = this.changes.templates.get(template);
    const probe = this.locals.get(template);
    const { prefix, address } = template.either;
    if (!replacement || after.isPartial || (probe && !this.hasProbes("after", after))) return undefined;
    const old = renderedIn(readingsOf(before?.readings ?? stored, template.id));
    const addresses = new Set(old.map((change) => change.address));
    // A state need not show that the switch is on.
    const isCounted = template.either.args.has("count") && (before !== undefined || old.length > 0);
    const now = probe
      ? probedIn(after, prefix, probe, address).flatMap((local) => textsOfLocal(local, addresses, isCounted))
      : renderedIn(readingsOf(after.readings, replacement.id), (one) =>
          one.replace(replacement.address, () => address),
        );
    // A state need not have seen every instance.
    return !before && now.some((change) => !addresses.has(change.address)) ? undefined : { before: old, after: now };
  }

  private valuesOf(sink: Sink, { before, after }: Evidence): Values | undefined {
    const probes = this.hidden.get(sink);
    if (!probes || !this.hasProbes("before", before) || !this.hasProbes("after", after)) return undefined;
    const { pair, at } = sink;
    const { prefix, address, type } = pair.either;
    const changes = changesById(before).get(pair.id) ?? [];
    const isSecret =
      type !== "resource" ||
      CREDENTIALS.test(at) ||
      changes.some(({ prior, planned }) =>
        [prior, planned].some(({ sensitive }) => isMarkedAt(sensitive, namesOf(pair, at))),
      );
    const formerAddresses = new Map(
      (changesById(after).get(pair.after?.id ?? "") ?? []).map((change) => [change.address, change.movedFrom]),
    );
    const valuesIn = (plan: Plan, probe: Probe, owner: string) =>
      probedIn(plan, prefix, probe, owner).map((reading) => {
        const instance =
          (plan === after && formerAddresses.get(reading.address)) || reading.address.replace(owner, () => address);
        return valueChange(`${instance} (${at})`, reading, isSecret);
      });
    return {
      before: valuesIn(before, probes.before, address),
      after: valuesIn(after, probes.after, pair.after?.address ?? address),
    };
  }

  private whyNotShown(sink: Sink, { before, after }: Evidence, open: Open): keyof typeof CAUSES | undefined {
    const { pair, at, kind } = sink;
    const { type } = pair.either;
    const instances = changesById(after).get(pair.after?.id ?? pair.id) ?? [];
    if (after.isPartial && instances.length === 0) return "omitted";
    if (type === "resource" && instances.length === 0) return undefined;
    if (kind === "setting") return settingOf(pair.before, at) === settingOf(pair.after, at) ? undefined : "setting";
    if (kind === "hidden") return before ? "unprobed" : "unplanned";
    if (!before && after.isStateless) return "unplanned";

    if (type === "module") {
      if (!pair.changed.has(at)) return undefined;
      const inside = after.changes.filter(({ address }) => withoutInstanceKeys(address).startsWith(`${pair.id}.`));
      const isRekeyed = (at === "count" || at === "for_each") && hasOtherKeys(pair);
      if (isRekeyed && inside.some(isNew) && after.isStateless) return "stateless";
      return at === "source" || at === "version"
        ? inside.flatMap(({ address }) => open.get(withoutInstanceKeys(address)) ?? [])[0]?.reason
        : undefined;
    }
    if (at === "count" || at === "for_each") return after.isStateless && hasOtherKeys(pair) ? "stateless" : undefined;
    const names = type === "output" ? [] : namesOf(pair, at);
    const planned = [...instances, ...((before && changesById(before).get(pair.id)) ?? [])];
    if (planned.some((change) => hasMark(change.planned.unknown) && isMarkedAt(change.planned.unknown, names)))
      return "unknown";
    const isWithin = ({ path: inner }: { path: string }) => names.length === 0 || inner.split(/[.[]/)[0] === names[0];
    return open.get(pair.after?.id ?? pair.id)?.find((one) => one.reason === "unstable" && isWithin(one))?.reason;
  }
}

type Open = ReturnType<typeof openIn>;

/** What the comparison left open, by the address without its keys. */
function openIn({ uncompared }: Comparison) {
  return groupBy(uncompared, ({ address }) => withoutInstanceKeys(address));
}

function hasOtherKeys({ before, after }: Pair): boolean {
  return ["count", "for_each"].some((name) => before?.args.has(name) !== after?.args.has(name));
}

/** Terraform 0.11 had quotes round keywords and bools. */
function settingOf(vertex: Vertex | undefined, at: string): string | undefined {
  const argument = vertex?.args.get(at);
  return argument?.file.text.slice(argument.attribute.value.start, argument.attribute.value.end).replaceAll('"', "");
}

function siteOf({ file, start, address }: Vertex, cause: string): UncomparedSite {
  return { file: relative(process.cwd(), file.path), line: positionOf(file, start).line, address, cause };
}
