// Decides what happens to each computed-only block of a module.
import type { GoModule } from "../../../lib/go/module.ts";
import { byPlace } from "../../../lib/go/edit/order.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { groupBy } from "../../../lib/core/memo.ts";
import { locate } from "../../../lib/core/source.ts";
import type { Finding, Fix } from "../../../lib/core/transform.ts";
import { nameOf, subtree, type Block } from "../find/blocks.ts";
import { convert, isBorrowed, styleFor, type Style } from "./convert.ts";
import { protocolOf } from "../find/protocol.ts";
import { findSites, groupSharing } from "../find/sites.ts";
import { describe, locationOf, skipped, type Decision } from "./next-steps.ts";

export function findingsIn(module: GoModule): Finding[] {
  const { computed, unknown, unreached } = findSites(module);
  const entries = new Set(computed.map(({ entry }) => entry.node));
  const borrowedBy = (site: Block) =>
    subtree(site)
      .slice(1)
      .filter((inner) => isBorrowed(inner) && entries.has(inner.entry.node));
  // What a block borrows from another schema is converted first, with an eye on the methods of both.
  const waiting = computed.filter((site) => borrowedBy(site).length > 0);
  const ready = [...computed.filter((site) => !waiting.includes(site)), ...waiting.flatMap(borrowedBy)];
  const literalsOf = (site: Block) => subtree(site).flatMap(({ term, body }) => [term.node, body.term.node]);
  const decisions = groupSharing(ready, literalsOf).flatMap((group) => decide(module, group));

  const findings = [
    ...batched(module, decisions).flatMap(describe),
    ...waiting.map((site) =>
      skipped(site, {
        code: "shared-schema",
        message: `"${nameOf(site)}" holds blocks of another schema, which have to be converted first.`,
      }),
    ),
    ...unknown.map((site) =>
      notFollowed(
        site.entry.keyNode,
        `"${nameOf(site)}" has computed children, and a part that could not be followed.`,
      ),
    ),
    ...unreached.map((literal) =>
      notFollowed(literal, "This block has computed children, but the schema that holds it was not found."),
    ),
    ...[...module.problems].map(([file, problem]) => ({
      code: "parse-error",
      at: locate(file, problem),
      message: problem.message,
    })),
  ];
  return [...groupBy(findings, ({ at }) => `${at.file}:${at.start}`).values()]
    .flatMap(([first]) => first ?? [])
    .toSorted((a, b) => byPlace(a.at, b.at));
}

function notFollowed(at: GoNode, message: string): Finding {
  return { code: "schema-not-followed", at: locationOf(at), message };
}

function attempt(module: GoModule, sites: readonly Block[], style: Style): Decision {
  const conversion = convert(module, sites, style);
  return { sites, style, conversion, fix: { edits: conversion.editor.finish(), unsafe: conversion.doubts.length > 0 } };
}

/** Nested attributes need every shared part to change. Typed ones leave the parts alone, so they are the fallback. */
function decide(module: GoModule, group: readonly Block[]): Decision[] {
  const isLive = (sites: readonly Block[]) => sites.some(({ schema }) => !schema.isPrior);
  if (!isLive(group)) return [];
  const nested = styleFor(module, group) === "nested" ? attempt(module, group, "nested") : undefined;
  if (nested && !nested.conversion.refusal) return [nested];
  const subgroups = groupSharing(group, ({ term }) => [term.node]);
  const isForSharing = /^(shared-schema|schema-not-followed)$/.test(nested?.conversion.refusal?.code ?? "");
  if (nested && subgroups.length === 1 && !isForSharing) return [nested];

  return subgroups.filter(isLive).map((sites) => {
    const decision = attempt(module, sites, "typed");
    const note = whyTyped(module, sites);
    if (note) decision.conversion.notes.add(note);
    return decision;
  });
}

function whyTyped(module: GoModule, sites: readonly Block[]): string | undefined {
  const { version, isGuess } = protocolOf(module);
  if (isGuess)
    return "The serving code was not found, so the attribute suits both protocols. --protocol 6 gives a nested one.";
  if (version === 5) return undefined;
  return styleFor(module, sites) === "nested"
    ? "It is not a nested attribute, since its children are shared with code that cannot change."
    : "It is not a nested attribute, since in a set block that keeps the plan from being empty.";
}

/** Blocks that move into one map would take a round each, so they share a fix. */
function batched(module: GoModule, decisions: readonly Decision[]): Decision[] {
  const placeOf = ({ style, sites: [site] }: Decision) =>
    `${style} ${site?.container.term.node.file.path} ${site?.container.term.node.start}`;
  const combine = (members: readonly Decision[]) => {
    const fixes = new Map<Decision, Fix>();
    for (const [first, ...others] of groupBy(members, placeOf).values()) {
      if (!first || others.length === 0) continue;
      const all = attempt(
        module,
        [first, ...others].flatMap(({ sites }) => sites),
        first.style,
      );
      if (!all.conversion.refusal) for (const member of [first, ...others]) fixes.set(member, all.fix);
    }
    return members.map((member) => fixes.get(member));
  };
  return decisions.map((member) => ({ ...member, fix: { ...member.fix, batch: { member, combine } } }));
}
