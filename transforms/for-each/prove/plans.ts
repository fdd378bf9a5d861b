// Checks a saved plan against the counts that are still to convert. No message holds a value of the plan.
import { childOf, entriesOf, itemsOf, member, stringIn } from "../../../lib/core/json.ts";
import { entry, groupBy } from "../../../lib/core/memo.ts";
import { plural } from "../../../lib/core/wording.ts";
import { isDeclared } from "../../../lib/terraform/module-calls.ts";
import { argumentOf, argumentsOf, type Module, nameOf } from "../../../lib/terraform/module.ts";
import { projectOf } from "../../../lib/terraform/project.ts";
import { knownNumber } from "../../../lib/terraform/symbolic/amount.ts";
import type { Instance } from "../../../lib/terraform/symbolic/instance.ts";
import { mayIgnoreChanges, VERBATIM } from "../../../lib/terraform/symbolic/resources.ts";
import {
  amountOf,
  constant,
  hasMark,
  mapFrom,
  Mark,
  type SymbolicValue,
} from "../../../lib/terraform/symbolic/value.ts";
import { viewsOf } from "../../../lib/terraform/views.ts";
import { type CountedBlock, isInState } from "../find/counted-blocks.ts";
import type { Group } from "../find/families.ts";
import type { ForEachFix } from "../reasons.ts";
import type { PlannedInstance, SavedPlan } from "../states/saved-plan.ts";
import { callsDownTo, prefixesOf, stateOf } from "../states/state.ts";

export function checkPlans(fix: ForEachFix, group: Group, instances: readonly Instance[]): void {
  for (const [top, own] of groupBy(instances, (instance) => instance.top)) {
    const plan = stateOf(top)?.evidence.plan;
    if (!plan || (top.program ?? plan.program) !== plan.program) continue;
    const check = new PlanCheck(fix, plan, group);
    const paths = groupBy(own, (instance) =>
      callsDownTo(instance)
        .map(({ call }) => call.name)
        .join("."),
    );
    for (const alike of paths.values()) check.instancesAtOnePath(alike);
  }
}

class PlanCheck {
  private readonly compared = new Map<Module, Set<unknown>>();

  constructor(
    private readonly fix: ForEachFix,
    private readonly plan: SavedPlan,
    private readonly group: Group,
  ) {}

  private differs(cause: string): void {
    this.plan.reject(
      `This plan is of other code, or is not of everything: ${cause}. Save a new plan of the code as it stands.`,
    );
  }

  instancesAtOnePath(instances: readonly Instance[]): void {
    const [first] = instances;
    if (!first) return;
    const calls = callsDownTo(first);
    const names = calls.map(({ call }) => call.name);
    this.variables(first.top);
    for (const [depth, { call, parent, repetition }] of calls.entries()) {
      const configuration = this.plan.configurationOf(names.slice(0, depth));
      this.declarations(parent.module, configuration, names.slice(0, depth));
      const planned = member(configuration, "module_calls", call.name);
      // The call was converted by an earlier fix, so the plan has other addresses.
      if (member(planned, "count_expression") && argumentOf(call.definition, "for_each")) return;
      for (const [name, { file, attribute }] of argumentsOf(call.definition)) {
        const written = member(planned, "expressions", name, "constant_value");
        if (written !== undefined && !fits(parent.evaluate(file, attribute.value, repetition.symbols), written))
          this.differs(`it gives ${name} of module.${call.name} another value`);
      }
    }
    const configuration = this.plan.configurationOf(names);
    this.declarations(first.module, configuration, names);
    const path = names.map((name) => `module.${name}`).join(".");
    const written = instances.map((instance) => prefixesOf(instance, instance.top));
    const prefixes = new Set(written.flat());
    const extra = this.plan.modules.get(path)?.find((steps) => !prefixes.has(`${steps.join(".")}.`));
    if (extra && !prefixes.has(undefined)) this.differs(`it has ${extra.join(".")}, which the code does not make`);

    for (const block of this.group.blocks.filter(
      (one) => isInState(one) && first.module.definitions.has(one.address),
    )) {
      const planned = block.address.startsWith("module.")
        ? member(configuration, "module_calls", nameOf(block.definition))
        : itemsOf(member(configuration, "resources")).find((one) => member(one, "address") === block.address);
      if (!member(planned, "count_expression"))
        this.differs(`it has no count for ${path && `${path}.`}${block.address}`);
      for (const [at, instance] of instances.entries()) {
        const isSure = callsDownTo(instance).every(({ repetition: { key } }) => !key || key.constant !== undefined);
        if (isSure) this.instancesOf(block, instance, written[at]?.[0] ?? "", path);
      }
    }
  }

  private variables({ module }: Instance): void {
    for (const variable of module.definitions.ofType("variable").values()) {
      const isGenerated = !this.fix.project.directories.get(module.directory)?.includes(variable.parts[0].file.path);
      if (!isGenerated && !isDeclared("ephemeral", variable) && !this.plan.variable(nameOf(variable)))
        this.differs(`it has no ${variable.address}`);
    }
  }

  /** By name alone and in the code before this run, since another transform may have changed a type. */
  private declarations({ directory }: Module, configuration: unknown, path: readonly string[]): void {
    const module = projectOf(this.fix.project.workspace.original).module(directory);
    const seen = entry(this.compared, module, () => new Set());
    if (seen.has(configuration) || module.broken.length > 0) return;
    seen.add(configuration);
    const planned = [
      ...itemsOf(member(configuration, "resources"))
        .filter((one) => member(one, "mode") === "managed")
        .map((one) => [stringIn(one, "name"), stringIn(one, "address")] as const),
      ...entriesOf(member(configuration, "module_calls")).map(([name]) => [name, `module.${name}`] as const),
    ];
    const causes = viewsOf(module).map(({ definitions }) => {
      const written = ["resource", "module"].flatMap((type) => [...definitions.ofType(type).values()]);
      const [names, plannedNames] = [new Set<unknown>(written.map(nameOf)), new Set(planned.map(([name]) => name))];
      const prefix = path.map((name) => `module.${name}.`).join("");
      const lacking = written.find((one) => !plannedNames.has(nameOf(one)));
      const extra = planned.find(([name]) => !names.has(name));
      return lacking
        ? `it has no ${prefix}${lacking.address}`
        : extra && `it has ${prefix}${extra[1]}, which the code lacks`;
    });
    if (causes[0] && causes.every(Boolean)) this.differs(causes[0]);
  }

  private instancesOf(block: CountedBlock, instance: Instance, prefix: string, path: string): void {
    const address = `${prefix}${block.address}`;
    const value = instance.evaluate(block.file, block.count.value);
    const count = knownNumber(amountOf(value));
    if (count === undefined || hasMark(value, Mark.sensitive)) return;
    if (block.address.startsWith("module.")) {
      // An instance without resources does not show in a plan.
      const planned = this.plan.modules.get(`${path && `${path}.`}${block.address}`) ?? [];
      if (planned.some((steps) => steps.join(".") === `${address}[${count}]`))
        this.differs(`it has more instances of ${address} than the ${count} that the code makes`);
      if (this.plan.existing.has(`${address}[${count}]`)) this.refusePending(address);
      return;
    }
    const all = this.plan.instances.get(address) ?? [];
    const kept = all.filter(({ after }) => after !== null);
    if (kept.length !== count)
      this.differs(`it has ${plural(kept.length, "instance")} of ${address}, and the code makes ${count}`);
    if (kept.length < all.length) this.refusePending(address);
    if (!mayIgnoreChanges(block.definition)) for (const one of kept) this.entryOf(block, instance, one, address);
  }

  /** A provider may respell a value, so there only the entry itself counts, and a difference is no error. */
  private entryOf(
    block: CountedBlock,
    instance: Instance,
    { index, before, after }: PlannedInstance,
    address: string,
  ): void {
    if (typeof index !== "number") return;
    const symbols = new Map([["count", mapFrom([["index", constant(index)]])]]);
    for (const [name, { file, attribute }] of argumentsOf(block.definition)) {
      const reads = this.group.reads.filter((read) => read.index.attribute === attribute);
      if (reads.length === 0) continue;
      const written = file.text.slice(attribute.value.start, attribute.value.end).replace(/^"\$\{|\}"$/g, "");
      const isEntry = reads.some(({ span }) => file.text.slice(span.start, span.end) === written);
      if (!isEntry && !VERBATIM.test(block.address)) continue;
      const value = instance.evaluate(file, attribute.value, symbols);
      if (!VERBATIM.test(block.address) && value.constant === undefined) continue;
      if (VERBATIM.test(block.address) && !fits(value, member(after, name)))
        this.differs(`it gives ${name} of ${address}[${index}] another value`);
      const isShown = [before, after].every((side) => fits(value, member(side, name)));
      if (isEntry && value.constant !== undefined && !isShown) this.refusePending(address);
    }
  }

  private refusePending(address: string): void {
    this.fix.refuse(
      "plan-pending",
      `${this.plan.path} shows other entries in the state of ${address} than the list has.`,
    );
  }
}

/** False only if both are known and differ. */
function fits(value: SymbolicValue, json: unknown): boolean {
  if (json === undefined || json === null) return true;
  const spelling = (scalar: unknown) => String(scalar).normalize().toLowerCase().replace(/\.$/, "");
  if (value.constant !== undefined) return typeof json === "object" || spelling(value.constant) === spelling(json);
  if (value.fields) return [...value.fields].every(([key, part]) => fits(part, childOf(json, key)));
  if (!value.items || value.type !== "list" || !Array.isArray(json)) return true;
  return value.items.length === json.length && value.items.every((item, index) => fits(item, json[index]));
}
