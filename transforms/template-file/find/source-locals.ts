// A template that a local holds is taken from there, and the local goes if that was all it was for.
import type { BodyItem } from "../../../lib/hcl/syntax/ast.ts";
import { commentsIn, type Document } from "../../../lib/hcl/syntax/document.ts";
import { keyOf, stepName, unwrap } from "../../../lib/hcl/syntax/query.ts";
import { removeItems } from "../../../lib/hcl/edit/removal.ts";
import { groupBy } from "../../../lib/core/memo.ts";
import { type Edit, encloses, replace, textOf } from "../../../lib/core/source.ts";
import type { Argument } from "../../../lib/terraform/module.ts";
import { ownerOf, referencesTo, referentOf } from "../../../lib/terraform/references.ts";
import { testsOf } from "../../../lib/terraform/tests.ts";
import { asNative } from "../json.ts";
import { referencesInTests } from "../references.ts";
import type { Code, Site } from "./site.ts";

/** Ends a cycle of locals. */
const MAX_HOPS = 20;

export interface Loan {
  readonly local: Argument;
  /** Whether nothing else reads the local, so that it can go. */
  readonly isSpent: boolean;
}

export interface Borrowed extends Code {
  readonly loans: readonly Loan[];
  /** Whether nothing else reads the locals that led here. */
  readonly isUnshared: boolean;
}

/** The expression behind `local.x` or `local.x.key`, or `given` itself. */
export function borrow(site: Site, given: Code, mayRemove: boolean): Borrowed {
  let borrowed: Borrowed = { file: given.file, node: unwrap(given.node), loans: [], isUnshared: mayRemove };
  for (let hops = 0, lender; hops < MAX_HOPS && (lender = lenderOf(site, borrowed)); hops++) {
    const { local, code, isWhole } = lender;
    const isSpent: boolean = borrowed.isUnshared && isWhole && isOnlyReadOnce(site, local);
    borrowed = { ...code, loans: [...borrowed.loans, { local, isSpent }], isUnshared: isSpent };
  }
  return borrowed;
}

function lenderOf({ module }: Site, { node }: Code): { local: Argument; code: Code; isWhole: boolean } | undefined {
  const { address = "", rest = [] } = referentOf(node) ?? {};
  const [local, override] = address.startsWith("local.")
    ? (module.locals.get(address.slice("local.".length)) ?? [])
    : [];
  // What an override sets has to keep its say.
  if (!local || override) return undefined;
  const { value } = local.attribute;
  const { file, node: whole } = local.file.syntax === "json" ? asNative(local.file, value) : { ...local, node: value };
  let part = unwrap(whole);
  for (const step of rest) {
    const items = part.kind === "object" && part.items.every((item) => keyOf(item) !== undefined) ? part.items : [];
    const item = items.findLast((candidate) => keyOf(candidate) === stepName(step));
    if (!item) return undefined;
    part = unwrap(item.value);
  }
  return { local, code: { file, node: part }, isWhole: rest.length === 0 };
}

function blockOf({ file, attribute }: Argument): BodyItem {
  return file.body.items.find((item) => encloses(item, attribute)) ?? attribute;
}

function isOnlyReadOnce({ project, module }: Site, local: Argument): boolean {
  const { file, attribute } = local;
  return (
    file.syntax === "native" &&
    referencesTo(module, `local.${attribute.name}`).length === 1 &&
    module.broken.length === 0 &&
    referencesInTests(project, module, `local.${attribute.name}`).length === 0 &&
    testsOf(project, module).broken.length === 0 &&
    project.modulesHolding(file).length === 1 &&
    commentsIn(file, blockOf(local)).length === 0
  );
}

/** Removes the locals that are spent, with any block that they leave empty, and holds the others. */
export function loanEdits(site: Site, loans: readonly Loan[]): Edit[] {
  const spent = loans.filter(({ isSpent }) => isSpent).map(({ local }) => local);
  const isEmptied = (local: Argument) =>
    itemsBeside(local).every((item) => spent.some(({ attribute }) => attribute === item));
  const removals = [...groupBy(spent, ({ file }) => file)].flatMap(([file, locals]) =>
    removeItems(file, [...new Set(locals.map((local) => (isEmptied(local) ? blockOf(local) : local.attribute)))]),
  );
  const thinned = groupBy(
    spent.filter((local) => !isEmptied(local)),
    blockOf,
  );
  return [
    ...removals,
    ...[...thinned.values()].flatMap(holdBlock),
    ...loans.filter(({ isSpent }) => !isSpent).map(({ local }) => holdLocal(site, local)),
  ];
}

function itemsBeside(local: Argument): readonly BodyItem[] {
  const block = blockOf(local);
  return block.kind === "block" ? block.body.items : [];
}

/** Text written back unchanged. Fixes that hold the same span go together; any other overlap makes one of them wait. */
function hold(file: Document, start: number, end: number): Edit {
  return replace(file, { start, end }, textOf(file, { start, end }));
}

/** No fix may edit the value while it is copied. Its last reader waits for the others, and can then remove it. */
function holdLocal({ module, address }: Site, { file, attribute }: Argument): Edit {
  const last = referencesTo(module, `local.${attribute.name}`).at(-1);
  return hold(file, last && ownerOf(last) === address ? attribute.start : attribute.value.start, attribute.value.end);
}

/** The fix that removes a block's last local waits for those that remove others, so that no empty block is left. */
function holdBlock(removed: readonly Argument[]): Edit[] {
  const takesLast = removed.some((local) => local.attribute === itemsBeside(local).at(-1));
  return removed.slice(0, 1).map((local) => {
    const { start } = blockOf(local);
    return hold(local.file, start, start + (takesLast ? "locals".length : 1));
  });
}
