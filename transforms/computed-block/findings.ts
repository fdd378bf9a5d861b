// Decides what happens to each computed-only block of a module, and words it.
import path from "node:path/posix";
import type { GoModule } from "../../lib/go/module.ts";
import type { GoNode } from "../../lib/go/syntax.ts";
import { groupBy } from "../../lib/memo.ts";
import { locate, type Location } from "../../lib/source.ts";
import type { Finding, Related } from "../../lib/transform.ts";
import { nameOf, subtree, type Block } from "./blocks.ts";
import type { Conversion, Objection } from "./conversion.ts";
import { convert, isBorrowed, styleFor, type Style } from "./convert.ts";
import { protocolOf } from "./protocol.ts";
import { typeNameOf } from "./schemas.ts";
import { findSites, groupSharing } from "./sites.ts";

export function findingsIn(module: GoModule): Finding[] {
  const { computed, unknown, unreached } = findSites(module);
  const isWaiting = (site: Block) =>
    subtree(site)
      .slice(1)
      .some((inner) => isBorrowed(inner) && computed.some(({ entry }) => entry.node === inner.entry.node));
  const waiting = computed.filter(isWaiting);
  // The blocks that a waiting block borrows are converted first, with an eye on its methods too.
  const ready = [
    ...computed.filter((site) => !waiting.includes(site)),
    ...waiting.flatMap((site) => subtree(site).filter(isBorrowed)),
  ];
  const literalsOf = (site: Block) => subtree(site).flatMap(({ term, body }) => [term.node, body.term.node]);
  const notFollowed = (at: GoNode, message: string): Finding => ({
    code: "schema-not-followed",
    at: locationOf(at),
    message,
  });

  const findings = [
    ...groupSharing(ready, literalsOf).flatMap((group) => findingsFor(module, group)),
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
      notFollowed(
        literal.field("type") ?? literal,
        "This block has computed children, but the schema that holds it was not found.",
      ),
    ),
    ...[...module.problems].map(([file, problem]) => ({
      code: "parse-error",
      at: locate(file, problem),
      message: problem.message,
    })),
  ];
  const distinct = groupBy(findings, ({ at }) => `${at.file}:${at.start}`);
  return [...distinct.values()]
    .flatMap((same) => same[0] ?? [])
    .toSorted((a, b) => a.at.file.localeCompare(b.at.file) || a.at.start - b.at.start);
}

/** Nested attributes need every shared part to change. Typed ones leave the parts alone, so they are the fallback. */
function findingsFor(module: GoModule, group: readonly Block[]): Finding[] {
  if (group.every(({ schema }) => schema.isPrior)) return [];
  const style = styleFor(module, group);
  if (style === "nested") {
    const conversion = convert(module, group, style);
    const isAlone = groupSharing(group, ({ term }) => [term.node]).length === 1;
    if (!conversion.refusal || (isAlone && !/^(shared-schema|schema-not-followed)$/.test(conversion.refusal.code)))
      return describe(conversion, group, style);
  }
  return groupSharing(group, ({ term }) => [term.node])
    .filter((sharers) => sharers.some(({ schema }) => !schema.isPrior))
    .flatMap((sharers) => {
      const conversion = convert(module, sharers, "typed");
      const { version, isGuess } = protocolOf(module);
      if (isGuess)
        conversion.notes.add(
          "The serving code was not found, so the attribute suits both protocols. --protocol 6 gives a nested one.",
        );
      if (version === 6 && styleFor(module, sharers) === "nested")
        conversion.notes.add(
          "It is not a nested attribute, since its children are shared with code that cannot change.",
        );
      if (styleFor(module, sharers) === "typed" && version === 6)
        conversion.notes.add(
          "It is not a nested attribute, since in a set block that keeps the plan from being empty.",
        );
      return describe(conversion, sharers, "typed");
    });
}

function describe(conversion: Conversion, group: readonly Block[], style: Style): Finding[] {
  const { refusal, doubts, module } = conversion;
  const sites = group
    .filter(({ schema }) => !schema.isPrior)
    .toSorted((a, b) => Number(isBorrowed(a)) - Number(isBorrowed(b)));
  if (refusal) return sites.map((site) => skipped(site, refusal));
  const fix = { edits: conversion.draft.finish(), unsafe: doubts.length > 0 };
  const nextSteps = [...sites.map((site) => changelogLine(module, site)), ...upkeep(conversion)];
  return sites.map((site) => ({
    code: doubts[0]?.code ?? `${style}-attribute`,
    at: locationOf(site.entry.keyNode),
    message: [`"${nameOf(site)}" is a computed-only block.`, ...doubts.map(({ message }) => message)].join(" "),
    notes: [...conversion.notes],
    related: doubts.flatMap(relatedTo),
    fix,
    nextSteps,
  }));
}

function skipped(site: Block, objection: Objection): Finding {
  return {
    code: objection.code,
    at: locationOf(site.entry.keyNode),
    message: objection.message,
    related: relatedTo(objection),
  };
}

function relatedTo({ at }: Objection): Related[] {
  return at ? [{ at: "type" in at ? locationOf(at) : at, message: "The cause is here." }] : [];
}

function locationOf(node: GoNode): Location {
  const lineEnd = node.text.search(/\r?\n/);
  return locate(node.file, { start: node.start, end: lineEnd < 0 ? node.end : node.start + lineEnd });
}

function changelogLine(module: GoModule, site: Block): string {
  const label = { resource: "resource", datasource: "data-source", ephemeral: "ephemeral" }[site.schema.mode];
  const provider = /terraform-provider-([\w-]+)/.exec(module.importPathOf(module.root) ?? "")?.[1];
  const known = typeNameOf(module, site.schema)?.replace(/^_/, "");
  const type = known && provider && !known.startsWith(`${provider}_`) ? `${provider}_${known}` : known;
  return `Add to the changelog: ${label}${type ? `/${type}` : ""}: \`${nameOf(site)}\` is now a read-only attribute; remove any such block from configurations.`;
}

function upkeep({ module, draft }: Conversion): string[] {
  const { workspace, root } = module;
  const has = (...parts: string[]) => workspace.exists(path.join(root, ...parts));
  const where = workspace.display(root) === "." ? "" : ` in ${workspace.display(root)}`;
  const isUnvendored = (imported: string) => module.directoryFor(imported) === undefined && !has("vendor", imported);
  return [
    ...(has("vendor") && draft.imported.some(isUnvendored)
      ? [`Run \`go mod vendor\`${where}: a newly imported package is not vendored.`]
      : []),
    ...(has("docs") || has("website", "docs")
      ? [`Regenerate or update the provider's docs${where}: the converted blocks are now read-only attributes.`]
      : []),
  ];
}
