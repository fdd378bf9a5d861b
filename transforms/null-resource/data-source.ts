// A `null_data_source` becomes a local that holds its inputs as a map of strings.
import { locate, type Splice } from "../../lib/core/source.ts";
import type { Explanation } from "../../lib/core/transform.ts";
import { endsInHeredoc } from "../../lib/hcl/edit/layout.ts";
import { unwrap } from "../../lib/hcl/syntax/query.ts";
import { whyPublished } from "../../lib/terraform/callers/outside.ts";
import { sensitiveSource, unmarkingCalls } from "../../lib/terraform/flow/sensitivity.ts";
import { type FlowValue, partOf } from "../../lib/terraform/flow/value.ts";
import { usesOf } from "../../lib/terraform/refactor/attribute-reads.ts";
import { isDependency } from "../../lib/terraform/refactor/live-references.ts";
import type { Member } from "../../lib/terraform/refactor/shared-files.ts";
import { convertToLocals } from "../../lib/terraform/refactor/to-local/convert.ts";
import { type DataSourceSchema, valueAt } from "../../lib/terraform/refactor/to-local/data-block.ts";
import { consumersOf, waitsForResource } from "../../lib/terraform/refactor/to-local/ordering.ts";
import type { LocalsWriter } from "../../lib/terraform/refactor/to-local/writer.ts";
import { ownerOf } from "../../lib/terraform/references.ts";
import { needsMap } from "./map-readers.ts";
import { APPLY_STEP } from "./next-steps.ts";
import type { Code, NullFix } from "./reasons.ts";
import { isDeclared, mapWrapper, type Strings, wrap } from "./strings.ts";

type Argument = "inputs" | "has_computed_default";

const SCHEMA: DataSourceSchema<Argument> = {
  arguments: ["inputs", "has_computed_default"],
  map: "inputs",
  mainRole: "outputs",
  attributes: new Map([
    ["inputs", { role: "outputs" }],
    ["outputs", { role: "outputs" }],
    ["id", { role: "id" }],
    ["has_computed_default", { role: "default" }],
  ]),
};

const CONSTANTS = { id: '"static"', default: '"default"' };

export function convertDataSource(fix: NullFix, group: readonly Member[], strings: Strings): Explanation<Code> {
  const address = group[0]?.definition.address;
  const uses = group.flatMap((member) => usesOf(fix.project, member));
  const read = new Set(uses.flatMap(({ reads = [] }) => reads.map(({ name }) => name)));
  // The inputs were known while the read was still to come.
  if ([...read].some((name) => name !== "inputs")) for (const member of group) refuseIfBarrier(fix, member, read);

  // Only what takes the whole map can tell of which type an empty one is.
  const isTypeSeen = group.some((member) =>
    usesOf(fix.project, member).some((use) =>
      use.reads?.some(
        (one) => SCHEMA.attributes.get(one.name)?.role === "outputs" && needsMap(strings, member.module, use, one),
      ),
    ),
  );

  const local = convertToLocals(fix, group, SCHEMA, (writer, roles) => {
    const { count, has_computed_default: given } = writer.source.args;
    if (roles.has("object"))
      fix.refuse("whole-resource", `${address} is read in a way that needs its \`random\`, which no local can give.`);
    if (given) fix.refuse("unknown-argument", `${address} sets has_computed_default, which is only meant for tests.`);
    const calls = count ? unmarking(fix, valueAt(writer.source, count.node)) : [];
    writer.count &&= calls.reduceRight((code, name) => writer.call(name, code), writer.count);
    writer.define("outputs", mapCode(fix, writer, strings, read, isTypeSeen));
    for (const [role, code] of Object.entries(CONSTANTS)) if (roles.has(role)) writer.define(role, code);
    return undefined;
  });
  fix.nextStep(APPLY_STEP);
  return { code: "to-local", message: `\`${address}\` becomes \`local.${local}\`.` };
}

function mapCode(
  fix: NullFix,
  writer: LocalsWriter<Argument>,
  strings: Strings,
  read: ReadonlySet<string>,
  isTypeSeen: boolean,
): string {
  const { source } = writer;
  const { inputs } = source.args;
  if (!inputs) return mapWrapper(!isTypeSeen).join("null");
  const bare = { ...inputs, node: unwrap(inputs.node) };
  const { file, node } = bare;
  const value = valueAt(source, node);

  // `outputs` lost the marks that `inputs` kept.
  const secret = read.has("outputs") ? sensitiveSource(fix.project, value) : undefined;
  if (secret !== undefined && (node.kind !== "object" || read.has("inputs")))
    fix.refuse("sensitive-inputs", `The inputs of ${source.address} hold ${secret}, which may be sensitive.`);
  const unmarkings = (secret !== undefined && node.kind === "object" ? node.items : []).map((item): Splice[] => {
    const calls = unmarking(fix, partOf(value, item.value));
    if (calls.length === 0) return [];
    const end = (endsInHeredoc(item.value) ? writer.newline(1) : "") + ")".repeat(calls.length);
    return wrap(item.value, `${calls.join("(")}(`, end);
  });
  if (isDeclared(value, "map")) return writer.copy(bare);

  const copy = (inner: typeof node) => writer.copy({ file, node: inner });
  const conversions = strings.holdsStrings(value) ? [] : strings.toObject(file, value, copy);
  const code = writer.copy(bare, [...unmarkings.flat(), ...conversions]);
  return mapWrapper(!isTypeSeen || strings.hasEntry(value)).join(code);
}

function unmarking(fix: NullFix, value: FlowValue): readonly string[] {
  const secret = sensitiveSource(fix.project, value);
  if (secret === undefined) return [];
  fix.note(`nonsensitive() keeps ${secret} exactly as visible in plans as it was.`);
  return unmarkingCalls(fix.project, value.module, [value]);
}

/**
 * While the block waits for a resource, all of its results are unknown, and so a data source or a provider that reads
 * one waits too. A local is known as soon as its own value is, and a constant waits for nothing.
 */
function refuseIfBarrier(fix: NullFix, { module, definition: { address } }: Member, read: ReadonlySet<string>): void {
  const { project } = fix;
  if (!waitsForResource(project, module, [address])) return;
  const isRoot = project.possibleCallsTo(module).length === 0 && !whyPublished(project, module);
  const hasConstant = read.has("id") || read.has("has_computed_default");
  const reader = consumersOf(module, address).find((reference) => {
    const type = reference.blocks[0]?.type;
    return !isDependency(reference) && (hasConstant || (type !== "resource" && (type !== "output" || !isRoot)));
  });
  if (!reader) return;
  const related = [{ at: locate(reader.file, reader.node), message: "It is read here." }];
  const message = `${address} waits for a resource, and may be there to make ${ownerOf(reader)} wait too.`;
  fix.refuse("read-barrier", message, { related });
}
