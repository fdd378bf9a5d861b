// What rules out touching a block, whichever way it would be rewritten.
import { denseText } from "../../lib/hcl/edit/comments.ts";
import { attributeOf, attributesOf, leadingNames } from "../../lib/hcl/syntax/query.ts";
import { walkAttributes } from "../../lib/hcl/syntax/walk.ts";
import { entry, mapPer } from "../../lib/core/memo.ts";
import { encloses, locate } from "../../lib/core/source.ts";
import { brokenFilesWith, type Module, nameOf, type PlacedBlock } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { localNamesOf } from "../../lib/terraform/providers.ts";
import { type Reference, referencesFrom } from "../../lib/terraform/references.ts";
import { TEMPLATE } from "../../lib/terraform/template-provider.ts";
import { testsOf } from "../../lib/terraform/tests.ts";
import type { Related } from "../../lib/core/transform.ts";
import type { Refusal } from "./refusal.ts";
import type { Member } from "./sharing.ts";

export function blockerOf(project: Project, { module, definition }: Member): Refusal | undefined {
  const { address } = definition;
  const name = nameOf(definition);
  const [broken] = [
    ...brokenFilesWith(module, name),
    ...testsOf(project, module).broken.filter(({ text }) => text?.includes(name) ?? true),
  ];
  if (broken) {
    const { at, message } = broken.finding;
    return {
      code: "broken-neighbour",
      message: `${project.workspace.display(at.file)} cannot be read and may refer to ${address}.`,
      related: [{ at, message }],
    };
  }
  const own = selfReference(module, address);
  if (own) {
    const related = [{ at: locate(own.file, own.node), message: "It does so here." }];
    return { code: "self-reference", message: `${address} refers to itself.`, related };
  }
  const hasOpenHeredoc = definition.parts.some(({ file, block }) =>
    file.legacy.some((form) => form.kind === "marker-after-text" && encloses(block, form)),
  );
  if (hasOpenHeredoc)
    return {
      code: "broken-template",
      message: `The marker that ends a heredoc of ${address} needs a line of its own.`,
    };
  // The values of one part are copied to the others, whose files may parse today.
  if (definition.parts.length > 1 && definition.parts.some(hasOldValue))
    return {
      code: "override-conflict",
      message: `${address} is declared twice, and has a value that 1.x cannot parse.`,
      help: "Mend that value and run again.",
    };
  const mock = mocksOf(project, module).find(
    ({ target }) => target === undefined || target.replace(/\[[^\]]*\]$/, "").endsWith(address),
  );
  return (
    mock && {
      code: "mocked-in-test",
      message: `A test replaces ${address} with a mock, which a local cannot be.`,
      related: [mock],
    }
  );
}

function hasOldValue({ file, block }: PlacedBlock): boolean {
  const values = attributesOf(block.body).map(({ value }) => value);
  return file.legacy.some((form) => values.some((value) => encloses(value, form)));
}

/** In the block, or in a local that its template may be taken from. */
function selfReference(module: Module, address: string): Reference | undefined {
  const owners = new Set([address]);
  for (const owner of owners) {
    for (const reference of referencesFrom(module, owner)) {
      if (reference.address === address) return reference;
      const isSource = owner !== address || reference.attribute.name === "template";
      if (isSource && reference.address.startsWith("local.")) owners.add(reference.address);
    }
  }
  return undefined;
}

/** A mock of the whole provider has no target. */
type Mock = Related & { readonly target: string | undefined };

const mocks = mapPer<Project, Module, Mock[]>();

function mocksOf(project: Project, module: Module): Mock[] {
  return entry(mocks(project), module, () =>
    project.withCallers(module).flatMap((tested) =>
      testsOf(project, tested).blocks.flatMap(({ file, block }) => {
        const found: Mock[] = [];
        const isOurs = localNamesOf(tested, TEMPLATE).has(block.labels[0]?.value ?? "");
        if (block.type === "mock_provider" && isOurs)
          found.push({ at: locate(file, block), message: "The provider is mocked here.", target: undefined });
        walkAttributes({ ...block.body, items: [block] }, (attribute, blocks) => {
          const parent = blocks.at(-1);
          if (parent?.type !== "override_data" || attribute !== attributeOf(parent.body, "target")) return;
          // A caller's test reaches this module through `module.`, and the module's own test does not.
          if ((leadingNames(attribute.value)[0] === "module") === (tested === module)) return;
          found.push({
            at: locate(file, parent),
            message: "It is overridden here.",
            target: denseText(file, attribute.value),
          });
        });
        return found;
      }),
    ),
  );
}
