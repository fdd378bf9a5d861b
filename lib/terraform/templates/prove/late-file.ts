// The data source could wait for a file that is made during the apply. A local reads it while planning.
import { posix } from "node:path";
import { memoizePair } from "../../../core/memo.ts";
import type { Expression, Template } from "../../../hcl/syntax/ast.ts";
import { unwrap } from "../../../hcl/syntax/query.ts";
import { callsIn, walkAttributes } from "../../../hcl/syntax/walk.ts";
import { isOfCloud } from "../../flow/identifiers.ts";
import { pathMatcher, pathsNamedBy, possiblePaths, possibleStrings, UNKNOWN } from "../../flow/possible-strings.ts";
import { valueOf } from "../../flow/value.ts";
import { argumentOf, type Module } from "../../module.ts";
import { concatenations } from "../../patterns.ts";
import type { Project } from "../../project.ts";
import { waitsForResource } from "../../refactor/to-local/ordering.ts";
import { ownerOf } from "../../references.ts";
import { isTemplateFile, type Site } from "../find/site.ts";
import type { Texts } from "../find/texts.ts";
import { entryOf } from "../find/var-entries.ts";
import { PLACEHOLDER } from "../parse/literal.ts";
import { freeNames } from "../parse/usage.ts";
import { readsFiles } from "./functions.ts";

const PATH_ARGUMENT = /(?:^|_)(?:file|filename|path|dir|directory|destination)$/;

/** Providers that run any program. */
const RUNS_PROGRAM = /^(?:data\.)?(?:external\.|(?:shell|ansible|exec|command)_)/;

export function refuseLateFile(site: Site, { templates }: Texts): void {
  const { fix, project, module, address } = site;
  const reads = templates.flatMap(({ tree }) =>
    callsIn(tree)
      .filter(readsFiles)
      .map((call) => ({ tree, call })),
  );
  if (reads.length === 0 || !waitsForResource(project, module, [address])) return;
  const late = reads.find(({ tree, call: { name, args } }) => {
    const paths = args[0] && name !== "fileset" ? pathsNamedBy(project, stringsIn(site, tree, args[0]), module) : [];
    return paths.length === 0 || !paths.every((path) => isSourceFile(site, path));
  });
  if (!late) return;
  const message = `The template calls ${late.call.name}() and the block waits for a resource, which may be what makes that file.`;
  fix.refuse("late-file", message);
}

/** What an expression in a template can be, given the block's `vars`. */
function stringsIn(site: Site, tree: Template, wrapped: Expression): string[] {
  const node = unwrap(wrapped);
  const { vars } = site.args;
  if (node.kind === "template")
    return concatenations(
      node.parts.map((part) => {
        if (part.kind === "text") return [part.value.replace(PLACEHOLDER, UNKNOWN)];
        const isPlain = part.kind === "interpolation" && !part.stripsBefore && !part.stripsAfter;
        return isPlain ? stringsIn(site, tree, part.expression) : [UNKNOWN];
      }),
    );
  const free = freeNames(tree).find((name) => name.node === node);
  return free && vars ? possibleStrings(site.project, entryOf(site, vars, free.name)) : [UNKNOWN];
}

/** Whether the file is part of the tree, and no run that holds the module can write it. */
function isSourceFile({ project, module }: Site, path: string): boolean {
  const { workspace } = project;
  if (path.includes(UNKNOWN) || !workspace.exists(path) || workspace.isIgnoredOrVendored(path)) return false;
  return project
    .withCallers(module)
    .flatMap((caller) => project.withCallees(caller))
    .every((other) => !writesOf(project, other).some((mayWrite) => mayWrite(path)));
}

const ANYTHING = () => true;

/** A test for each thing in a module that may write a file. */
const writesOf = memoizePair((project: Project, module: Module) => {
  const isUnseen = module.broken.length > 0 || project.callsIn(module).some((call) => !project.calleeOf(call));
  const tests: ((path: string) => boolean)[] = isUnseen ? [ANYTHING] : [];
  for (const file of module.files) {
    walkAttributes(file.body, (attribute, blocks) => {
      const address = ownerOf({ blocks, attribute });
      if (!/^(?:resource|data|action)$/.test(blocks[0]?.type ?? "")) return;
      if (RUNS_PROGRAM.test(address) || blocks.some(({ type }) => type === "provisioner")) tests.push(ANYTHING);
      if (isOfCloud({ address }) || !PATH_ARGUMENT.test(attribute.name) || isTemplateFile(address)) return;
      const each = argumentOf(module.definitions.get(address), "for_each")?.attribute.value;
      for (const written of possiblePaths(project, valueOf(module, attribute.value, each)))
        tests.push(pathMatcher(written), pathMatcher(posix.join(written, UNKNOWN)));
    });
  }
  return tests;
});
