// Old state keeps asking for the provider, however complete the rewrite.
import { posix } from "node:path";
import { groupBy } from "../../core/memo.ts";
import type { Workspace } from "../../core/transform.ts";
import { listOf, shellWord } from "../../core/wording.ts";
import { type Root, rootsRunning } from "../callers/roots.ts";
import { isBelow } from "../constraints.ts";
import { LOCK_FILE } from "../file-kinds.ts";
import { addressOf, argumentOf, type Module } from "../module.ts";
import { type Project, projectOf } from "../project.ts";
import { describeUses, TEMPLATE_PROVIDER } from "../provider-uses.ts";
import { providerMentions } from "../refactor/mentions/documents.ts";
import { declaredOldestVersion, oldestVersion } from "../versions.ts";

/** Beyond this many in one root, reading them from the state is the better way. */
const MAX_ADDRESSES = 8;
const MAX_MODULES = 100;

/** More roots than this share one step, or one command. */
const MAX_ROOTS = 2;

const FIRST_OPENTOFU = "1.6";

/** Where the steps are run, and what they may use there. */
interface State {
  readonly directory: string;
  readonly program: Root["program"];
  readonly oldest: string;
  readonly mayBeLegacy: boolean;
  /** Whether it is a unit whose own lock file, which no fix has edited, names the provider. */
  readonly isLocked: boolean;
  readonly addresses: readonly string[] | undefined;
  /** Whether it has managed objects to forget, which a refresh does not do. */
  readonly forgets: boolean;
}

export function nextSteps(before: Workspace, after: Workspace): string[] {
  if (before === after) return [];
  const [old, current] = [projectOf(before), projectOf(after)];
  const migrated = TEMPLATE_PROVIDER.modulesIn(old).filter(
    (module) =>
      TEMPLATE_PROVIDER.blocksIn(current.module(module.directory)).length < TEMPLATE_PROVIDER.blocksIn(module).length,
  );
  if (migrated.length === 0) return [];
  const modules = [...new Set(migrated.flatMap((module) => old.withCallers(module)))];
  const usesIn = ({ directory }: Module) => TEMPLATE_PROVIDER.needsBelow(current, current.module(directory));
  const needing = modules
    .filter((module) => old.callsTo(module).length === 0 || rootsRunning(old, module).length > 0)
    .filter((module) => usesIn(module).length > 0);
  const kindOf = (module: Module) => (rootsRunning(old, module).length > 0 ? "root module" : "module");
  const blocked = [...groupBy(needing, kindOf)].flatMap(([kind, own]) =>
    (own.length > MAX_ROOTS ? [own] : own.map((module) => [module])).map((some) => {
      const names = listOf(some.map(({ directory }) => after.display(directory)));
      const subject = some.length > 1 ? `${kind}s ${names} still need` : `${kind} ${names} still needs`;
      return `The ${subject} the template provider for ${describeUses(after, some.flatMap(usesIn))}.`;
    }),
  );
  // The fix that removes a declaration has a note of its own.
  const undeclared = modules.filter(
    (module) => usesIn(module).length + TEMPLATE_PROVIDER.declarationsIn(module).length === 0,
  );
  const mentions = providerMentions(old, undeclared, TEMPLATE_PROVIDER.type, blocked.length === 0);
  const holding = new Set(TEMPLATE_PROVIDER.modulesIn(old).flatMap((module) => old.withCallers(module)));
  const hasResource = (module: Module) =>
    TEMPLATE_PROVIDER.blocksIn(module).some(({ block }) => block.type === "resource");
  const managing = new Set(migrated.filter(hasResource).flatMap((module) => old.withCallers(module)));
  const states = modules
    .filter((module) => usesIn(module).length === 0)
    .flatMap((module) =>
      rootsRunning(old, module).map((root) => ({
        directory: after.display(root.directory),
        program: root.program,
        oldest: root.program === "tofu" ? FIRST_OPENTOFU : oldestVersion(current, current.module(module.directory)),
        mayBeLegacy: mayHaveLegacyState(old, root, module),
        isLocked: root.unit !== undefined && TEMPLATE_PROVIDER.isLockedIn(after, root.directory),
        addresses: addressesIn(old, module, holding),
        forgets: managing.has(module),
      })),
    );
  if (states.length === 0) return [...blocked, ...mentions];
  const byProgram = groupBy(states, ({ program }) => program);
  const forgets = states.some((state) => state.forgets);
  const outcome = forgets ? "the plan changes nothing but what it forgets" : "the plan shows no change";
  const refreshes = [...byProgram].flatMap(([program, own]) => [
    byProgram.size > 1
      ? `Where it can be installed, run this in each workspace of ${listOf(own.map(({ directory }) => directory))}; ${outcome}:`
      : `Where it can be installed, run this in each ${program === "terragrunt" ? "unit" : "root module"} and workspace; ${outcome}:`,
    ...[
      "init",
      "plan",
      own.some((state) => state.forgets || isBelow(state.oldest, "0.15.4")) ? "apply" : "apply -refresh-only",
      "init",
    ].map((command) => `  ${program} ${command}`),
  ]);
  const legacy = states.some(({ mayBeLegacy }) => mayBeLegacy) ? ", or if Terraform 0.12 wrote the state last" : "";
  return [
    ...blocked,
    [
      `Existing state still lists the old ${forgets ? "templates" : "data sources"}, so Terraform keeps asking for the template provider.`,
      ...refreshes,
    ].join("\n"),
    [
      `Where it cannot be installed (Apple Silicon)${legacy}, take them out of each state instead.`,
      ...(states.length > MAX_ROOTS ? oneScript(states) : rootByRoot(states)),
    ].join("\n"),
    ...mentions,
  ];
}

function rootByRoot(states: readonly State[]): string[] {
  return [
    "The first init fails but sets up the backend; .terraform.lock.hcl must no longer list the provider:",
    ...states.flatMap(stateCommands),
    ...(states.length > 1
      ? ["`tfshift state-steps --all` prints one script for all of them, with every workspace."]
      : []),
  ];
}

function oneScript(states: readonly State[]): string[] {
  const directories = states.map(({ directory }) => directory);
  return [
    `This does it in every workspace of ${listOf(directories, 3)}, and of any other root there:`,
    `  ${scriptCommand(commonDirectory(directories))}`,
  ];
}

function scriptCommand(directory: string): string {
  return `tfshift state-steps --all ${shellWord(directory)} | sh`;
}

/** Of relative paths, which may start with `..`. */
function commonDirectory(directories: readonly string[]): string {
  const paths = directories.map((directory) => directory.split("/"));
  const climb = paths.reduce((most, path) => Math.max(most, path.lastIndexOf("..") + 1), 0);
  const [first = []] = paths;
  const differs = first.findIndex((name, index) => paths.some((path) => path[index] !== name));
  const shared = differs < 0 ? first : first.slice(0, differs);
  return (shared.length < climb ? Array<string>(climb).fill("..") : shared).join("/") || ".";
}

/** Such a state names its providers without a source, and only the state tells which they are. */
function mayHaveLegacyState(project: Project, { directory }: Root, module: Module): boolean {
  const { workspace } = project;
  const state = workspace.read(posix.join(directory, "terraform.tfstate"))?.text;
  if (state) return /"provider": ?"(?:[^"]*\.)?provider(?:\.|[^/]*\/-\/)/.test(state);
  // A lock file is from 0.14 or later.
  return isBelow(declaredOldestVersion(project, module), "0.13") && !workspace.exists(posix.join(directory, LOCK_FILE));
}

function stateCommands({ directory, program, oldest, mayBeLegacy, isLocked, addresses }: State): string[] {
  if (isLocked) return [`  ${scriptCommand(directory)}`];
  const within = (command: string) => (directory === "." ? command : `(cd ${shellWord(directory)} && ${command})`);
  const hasChdir = directory !== "." && program !== "terragrunt" && !isBelow(oldest, "0.14");
  const run = (words: string) =>
    hasChdir ? `${program} ${shellWord(`-chdir=${directory}`)} ${words}` : within(`${program} ${words}`);
  // Terragrunt would first run the init that fails.
  const state = program === "terragrunt" ? "run --no-auto-init -- state" : "state";
  // The script that state-steps prints ends with an init of its own.
  const rest =
    addresses && !mayBeLegacy
      ? [run(`${state} rm ${addresses.map(shellWord).join(" ")}`), run("init")]
      : [within(`${program} ${state} pull | tfshift state-steps | sh`)];
  return [run("init"), ...rest].map((command) => `  ${command}`);
}

/** Undefined where only the state knows them: under a module call with `count` or `for_each`. */
function addressesIn(project: Project, root: Module, holding: ReadonlySet<Module>): string[] | undefined {
  const addresses = new Set<string>();
  const pending = [{ module: root, prefix: "" }];
  for (const { module, prefix } of pending) {
    for (const { block } of TEMPLATE_PROVIDER.blocksIn(module)) addresses.add(prefix + addressOf(block));
    for (const call of project.callsIn(module)) {
      const callee = project.calleeOf(call);
      if (!callee || !holding.has(callee)) continue;
      if (argumentOf(call.definition, "count") ?? argumentOf(call.definition, "for_each")) return undefined;
      pending.push({ module: callee, prefix: `${prefix}module.${call.name}.` });
    }
    if (addresses.size > MAX_ADDRESSES || pending.length > MAX_MODULES) return undefined;
  }
  return [...addresses];
}
