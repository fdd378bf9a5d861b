// Goes through the resources and data sources of one provider, with one fix for each.
import { locate } from "../../core/source.ts";
import type { Explanation, Finding } from "../../core/transform.ts";
import type { Block } from "../../hcl/syntax/ast.ts";
import { isName } from "../../hcl/syntax/scanner.ts";
import { addressOf, type Definition, nameOf } from "../module.ts";
import type { Project } from "../project.ts";
import type { Provider } from "../provider-uses.ts";
import { testsOf } from "../tests.ts";
import { type Member, sharingGroup } from "./shared-files.ts";
import { TerraformFix } from "./terraform-fix.ts";

/** Gives the words for the fix, or refuses it. The group is empty for a block that has no address in its module. */
type Convert<Code extends string> = (
  fix: TerraformFix<Code>,
  group: readonly Member[],
) => Explanation<Code> | undefined;

/** `converterFor` passes over a block by giving nothing. Files that cannot be read are reported too. */
export function convertEachBlock<Code extends string>(
  project: Project,
  provider: Provider,
  converterFor: (found: { block: Block; isInCheck: boolean }) => Convert<Code> | undefined,
): Finding<Code>[] {
  const planned = new Set<Definition>();
  return provider.modulesIn(project).flatMap((module) => [
    ...provider.blocksIn(module).flatMap(({ file, block, isInCheck }) => {
      const convert = converterFor({ block, isInCheck });
      const definition = isInCheck ? undefined : module.definitions.get(addressOf(block) ?? "");
      if (!convert || (definition && planned.has(definition))) return [];
      const fix = new TerraformFix<Code>(project, locate(file, block));
      const group = definition ? sharingGroup(project, { module, definition }) : [];
      // The modules that can load the block have its finding.
      if (definition && !group.some((member) => member.definition === definition)) return [];
      for (const member of group) planned.add(member.definition);
      if (definition && block.type === "resource" && !isName(nameOf(definition))) {
        const message = `The label ${JSON.stringify(nameOf(definition))} is no valid name, so no moved or removed block can hold it.`;
        fix.refuse("cannot-move", message, { help: "Rename the resource, move it in the state, and run again." });
      }
      const words = convert(fix, group);
      if (!words) return fix.refused();
      // One finding for each distinct block, all with the same fix.
      const bases = new Map(group.map(({ definition: { parts } }) => [parts[0].block, parts[0].file]));
      return Array.from(bases, ([base, holder]) =>
        fix.finding(words.code, words.message, { at: locate(holder, base) }),
      );
    }),
    ...[...module.broken, ...testsOf(project, module).broken]
      .map(({ finding }) => finding)
      .filter(({ code }) => code !== "unit-code"),
  ]);
}
