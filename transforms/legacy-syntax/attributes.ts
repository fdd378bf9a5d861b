// References that lack a step since 0.12: the index of a counted resource, and `.outputs` of a remote state.
import type { Attribute, Block, Step } from "../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../lib/hcl/syntax/document.ts";
import { attributeOf, blocksOf } from "../../lib/hcl/syntax/query.ts";
import { walk } from "../../lib/hcl/syntax/walk.ts";
import { memoize } from "../../lib/core/memo.ts";
import { insert, replace } from "../../lib/core/source.ts";
import { addressOf, argumentOf, type Module } from "../../lib/terraform/module.ts";
import { type Referent, referentAt } from "../../lib/terraform/references.ts";
import { type Site, suspected, type Verdict } from "./site.ts";

const NOT_A_RESOURCE = /^(?:var|local|module|path|self|count|terraform)\./;
const REMOTE_STATE_ATTRIBUTES = new Set(["outputs", "backend", "config", "defaults", "workspace", "count"]);

const countedNamesIn = ({ body }: Document) =>
  blocksOf(body).flatMap((top) => (attributeOf(top.body, "count") ? (top.labels.at(-1)?.value ?? []) : []));

export const countedNames = memoize(({ files }: Module): ReadonlySet<string> => new Set(files.flatMap(countedNamesIn)));

export function attributeSites(
  file: Document,
  { name, value }: Attribute,
  [top]: readonly Block[],
  hasCount: (name: string) => boolean,
): Site[] {
  if (name === "depends_on" || name === "ignore_changes" || top?.type === "variable") return [];
  const sites: Site[] = [];
  walk(value, (visit) => {
    const referent = referentAt(visit);
    // A resource's own provisioner wants `self`, not the first instance.
    if (!referent || NOT_A_RESOURCE.test(referent.address) || (top && addressOf(top) === referent.address)) return;
    const { address, span, rest } = referent;
    if (rest[0]?.kind === "attribute" && hasCount(address.slice(address.lastIndexOf(".") + 1))) {
      const verdict = rest[0].name === "count" ? asLength(file, referent, rest[0]) : withIndex(file, referent);
      const isCounted = (module: Module) => argumentOf(module.definitions.get(address), "count") !== undefined;
      sites.push(suspected(span, ({ modules }) => (modules.every(isCounted) ? verdict : undefined)));
    }
    const output = remoteOutput(referent);
    if (output) {
      const verdict: Verdict = {
        code: "missing-step",
        message: "The outputs of a remote state are now under `.outputs`.",
        edits: [insert(file, output.start + 1, "outputs.")],
      };
      // With `for_each`, the name would be an instance's key.
      sites.push(suspected(output, ({ era }) => (era === "modern" ? undefined : verdict)));
    }
  });
  return sites;
}

function withIndex(file: Document, { address, span }: Referent): Verdict {
  return {
    code: "missing-step",
    message: `\`${address}\` has \`count\`, so a reference needs an index. 0.11 took the only instance.`,
    edits: [insert(file, span.end, "[0]")],
  };
}

function asLength(file: Document, { address, span }: Referent, step: Step): Verdict {
  return {
    code: "missing-step",
    message: `\`${address}.count\` is now written \`length(${address})\`.`,
    edits: [insert(file, span.start, "length("), replace(file, step, ")")],
  };
}

function remoteOutput({ address, rest }: Referent): Step | undefined {
  if (!address.startsWith("data.terraform_remote_state.")) return undefined;
  const step = rest.find((candidate) => candidate.kind === "attribute");
  return step && !REMOTE_STATE_ATTRIBUTES.has(step.name) ? step : undefined;
}
