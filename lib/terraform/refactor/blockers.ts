// What rules out touching a block, whichever way it would be rewritten.
import { groupBy, memoizePair } from "../../core/memo.ts";
import { encloses, locate } from "../../core/source.ts";
import type { Related } from "../../core/transform.ts";
import { denseText } from "../../hcl/edit/comments.ts";
import type { Block } from "../../hcl/syntax/ast.ts";
import { attributeOf, attributesOf, blocksOf, leadingNames } from "../../hcl/syntax/query.ts";
import { walkAttributes } from "../../hcl/syntax/walk.ts";
import { unitAt } from "../callers/terragrunt.ts";
import { unreadSource } from "../flow/unread.ts";
import { valueOf } from "../flow/value.ts";
import { brokenFilesWith, type Definition, type Module, nameOf, type PlacedBlock } from "../module.ts";
import type { Project } from "../project.ts";
import { impliedProviderOf, localNamesOf } from "../providers.ts";
import { type Reference, referencesFrom } from "../references.ts";
import { testsOf } from "../tests.ts";
import { mayLeadTo } from "./moved.ts";
import type { Member } from "./shared-files.ts";
import type { FixWithCodes } from "./terraform-fix.ts";

export type BlockerCode =
  "broken-neighbour" | "self-reference" | "broken-template" | "override-conflict" | "mocked-in-test";

/**
 * `inlined` is an argument whose value the fix may copy from the locals that it names. `isMoved` says that the block
 * stays a resource, which the module's own tests can still replace or target.
 */
export function refuseIfBlocked(
  fix: FixWithCodes<BlockerCode>,
  { module, definition }: Member,
  { inlined, isMoved }: { readonly inlined?: string | undefined; readonly isMoved?: boolean } = {},
): void {
  const { project } = fix;
  const { address, parts } = definition;
  const name = nameOf(definition);
  const [broken] = [
    ...brokenFilesWith(module, name),
    ...testsOf(project, module).broken.filter(({ text }) => text?.includes(name) ?? true),
  ];
  if (broken) {
    const { code, at, message } = broken.finding;
    const file = project.workspace.display(at.file);
    const related = [{ at, message }];
    if (code === "unit-code") fix.refuse(code, `${file} may refer to ${address}. ${message}`, { related });
    else fix.refuse("broken-neighbour", `${file} cannot be read and may refer to ${address}.`, { related });
  }
  const unit = unitAt(project.workspace, module.directory);
  if (unit?.hasUnseenModule) {
    const message = `${project.workspace.display(unit.path)} copies this file into a module that cannot be read, which may refer to ${address} or have the name that would replace it.`;
    const help = "Point the unit's source at a path on this machine for one run.";
    fix.refuse("unit-code", message, { help });
  }
  const unread = unreadInput(project, { module, definition });
  if (unread !== undefined) {
    const message = `${project.workspace.display(unread)} cannot be read and may give ${address} a value.`;
    const related = [{ at: { file: unread, start: 0, end: 0 }, message: "This file cannot be read." }];
    fix.refuse("broken-neighbour", message, { related });
  }
  const own = selfReference(module, address, inlined);
  if (own) {
    const related = [{ at: locate(own.file, own.node), message: "It does so here." }];
    fix.refuse("self-reference", `${address} refers to itself.`, { related });
  }
  if (parts.some(hasOpenHeredoc))
    fix.refuse("broken-template", `The marker that ends a heredoc of ${address} needs a line of its own.`);
  // The values of one part are copied to the others, whose files may parse today.
  if (parts.length > 1 && parts.some(hasOldValue)) {
    const help = "Mend that value and run again.";
    fix.refuse("override-conflict", `${address} is declared twice, and has a value that 1.x cannot parse.`, { help });
  }
  const mock = mocksOf(project, module).find(({ replaces }) => replaces(definition));
  if (mock) {
    const related = [{ at: mock.at, message: mock.message }];
    fix.refuse("mocked-in-test", `A test replaces ${address} with a mock, which the rewrite would undo.`, { related });
  }
  const option = planOptionsOf(project, module)
    .get(address)
    ?.find(({ isOwn }) => !isOwn || !isMoved);
  if (option) {
    const related = [{ at: option.at, message: "It is named here." }];
    const help = "Take the address out of `plan_options`, then run again.";
    fix.refuse("mocked-in-test", `A test targets or replaces ${address}, which would be gone.`, { related, help });
  }
}

function unreadInput(project: Project, { module, definition }: Member): string | undefined {
  let path: string | undefined;
  for (const { block } of definition.parts)
    walkAttributes(block.body, ({ name, value }, [outer]) => {
      if (name !== "depends_on" && name !== "provider" && !isProvisioning(outer))
        path ??= unreadSource(project, valueOf(module, value));
    });
  return path;
}

/** Such a block is evaluated once the object is there, and nothing in it is planned. */
function isProvisioning(block: Block | undefined): boolean {
  return block?.type === "provisioner" || block?.type === "connection";
}

function hasOpenHeredoc({ file, block }: PlacedBlock): boolean {
  return file.legacy.some((form) => form.kind === "marker-after-text" && encloses(block, form));
}

function hasOldValue({ file, block }: PlacedBlock): boolean {
  const values = attributesOf(block.body).map(({ value }) => value);
  return file.legacy.some((form) => values.some((value) => encloses(value, form)));
}

/** In the block, or in a local that the value of `inlined` may be taken from. */
function selfReference(module: Module, address: string, inlined: string | undefined): Reference | undefined {
  const owners = new Set([address]);
  for (const owner of owners) {
    for (const reference of referencesFrom(module, owner)) {
      if (isProvisioning(reference.blocks[1])) continue;
      if (reference.address === address) return reference;
      const isSource = owner !== address || reference.attribute.name === inlined;
      if (isSource && reference.address.startsWith("local.")) owners.add(reference.address);
    }
  }
  return undefined;
}

interface Mock extends Related {
  readonly replaces: (definition: Definition) => boolean;
}

const mocksOf = memoizePair((project: Project, module: Module) => {
  const mocks: Mock[] = [];
  for (const tested of project.withCallers(module)) {
    for (const { file, block } of testsOf(project, tested).blocks) {
      if (block.type === "mock_provider") {
        const replaces = ({ parts }: Definition) =>
          localNamesOf(tested, impliedProviderOf(parts[0].block)).has(block.labels[0]?.value ?? "");
        mocks.push({ at: locate(file, block), message: "The provider is mocked here.", replaces });
      }
      walkAttributes({ ...block.body, items: [block] }, (attribute, blocks) => {
        const parent = blocks.at(-1);
        if (!parent?.type.startsWith("override_") || attribute !== attributeOf(parent.body, "target")) return;
        // A caller's test reaches this module through `module.`, and the module's own test does not.
        if ((leadingNames(attribute.value)[0] === "module") === (tested === module)) return;
        const target = denseText(file, attribute.value).replace(/\[[^\]]*\]$/, "");
        const replaces = ({ address, parts }: Definition) =>
          parent.type === `override_${parts[0].block.type}` && target.endsWith(address);
        mocks.push({ at: locate(file, parent), message: "It is overridden here.", replaces });
      });
    }
  }
  return mocks;
});

/** What the `plan_options` of tests name in the module, by address. A caller's test does so through `module.`. */
const planOptionsOf = memoizePair((project: Project, module: Module) => {
  const named = project.withCallers(module).flatMap((tested) =>
    testsOf(project, tested).blocks.flatMap(({ file, block }) =>
      blocksOf(block.body, "plan_options")
        .flatMap(({ body }) => attributesOf(body))
        .flatMap(({ value }) => (value.kind === "tuple" ? value.items : []))
        .flatMap((item) => {
          const full = denseText(file, item).replace(/\[[^\]]*\]|"/g, "");
          const [, prefix = "", address = ""] = /^((?:module\.[\w-]+\.)*)(.*)$/s.exec(full) ?? [];
          const calls = prefix.match(/module\.[\w-]+/g) ?? [];
          return mayLeadTo(project, tested, calls, module) ? { address, isOwn: !prefix, at: locate(file, item) } : [];
        }),
    ),
  );
  return groupBy(named, ({ address }) => address);
});
