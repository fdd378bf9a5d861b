// A template that a local holds is taken from there, and the local goes if that was all it was for.
import { commentsIn } from "../../lib/hcl/document.ts";
import { keyOf, stepName, unwrap } from "../../lib/hcl/query.ts";
import { removeItems } from "../../lib/hcl/removal.ts";
import { type Edit, encloses, replace, textOf } from "../../lib/source.ts";
import type { Argument } from "../../lib/terraform/module.ts";
import { ownerOf, referencesTo, referentOf } from "../../lib/terraform/references.ts";
import { testsOf } from "../../lib/terraform/tests.ts";
import { asNative } from "./json.ts";
import { referencesInTests } from "./references.ts";
import type { Code, Site } from "./site.ts";

/** Ends a cycle of locals. */
const MAX_HOPS = 20;

export interface Borrowed extends Code {
  /** For having taken the expression from where it was. */
  readonly edits: readonly Edit[];
  /** Whether nothing else reads the locals that led here. */
  readonly isUnshared: boolean;
}

/** The expression behind `local.x` or `local.x.key`, or `given` itself. */
export function borrow(site: Site, given: Code, mayRemove: boolean): Borrowed {
  let borrowed: Borrowed = { ...given, node: unwrap(given.node), edits: [], isUnshared: mayRemove };
  for (let hops = 0, lender; hops < MAX_HOPS && (lender = lenderOf(site, borrowed)); hops++) {
    const { local, code, isWhole } = lender;
    const isUnshared: boolean = borrowed.isUnshared && isWhole && isOnlyReadOnce(site, local);
    borrowed = {
      ...code,
      edits: [...borrowed.edits, ...(isUnshared ? removal(local) : hold(site, local))],
      isUnshared,
    };
  }
  return borrowed;
}

function lenderOf({ module }: Site, { node }: Code): { local: Argument; code: Code; isWhole: boolean } | undefined {
  const { address = "", rest = [] } = referentOf(node) ?? {};
  const [local, override] = (address.startsWith("local.") && module.locals.get(address.slice("local.".length))) || [];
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

function blockOf({ file, attribute }: Argument) {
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

function removal(local: Argument): Edit[] {
  const block = blockOf(local);
  const isAlone = block.kind === "block" && block.body.items.length === 1;
  return removeItems(local.file, [isAlone ? block : local.attribute]);
}

/**
 * Writing the value back unchanged makes a fix that edits it wait, or this one wait for it. The last block that reads
 * the local holds more of it, and so waits for the other readers: then it is the only one, and the local can go.
 */
function hold({ module, address }: Site, { file, attribute }: Argument): Edit[] {
  const last = referencesTo(module, `local.${attribute.name}`).at(-1);
  const start = last && ownerOf(last) === address ? attribute.start : attribute.value.start;
  const span = { start, end: attribute.value.end };
  return [replace(file, span, textOf(file, span))];
}
