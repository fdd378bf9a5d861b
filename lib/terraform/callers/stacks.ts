// The components of Terraform Stacks. Each runs a module, and hands it inputs and every provider that it uses.
import { posix } from "node:path";
import { entry, groupBy, memoize } from "../../core/memo.ts";
import { locate, type Location } from "../../core/source.ts";
import type { Workspace } from "../../core/transform.ts";
import { attributeOf } from "../../hcl/syntax/query.ts";
import { sourcesIn } from "../directories.ts";
import { type BrokenFile, loadModule } from "../module.ts";
import { constantsIn, type Field, fieldsOf, textsOf } from "./constants.ts";
import { UNKNOWN } from "../patterns.ts";
import { fittingDirectories, followSource } from "./sources.ts";

export interface Component {
  /** Such as `component.app`. */
  readonly address: string;
  readonly at: Location;
  readonly inputs: ReadonlyMap<string, Field>;
  /** By the name that the module has for each. */
  readonly providers: ReadonlyMap<string, Field>;
}

interface Stacks {
  readonly components: Component[];
  /** Files that cannot be read, and may hold such a component. */
  readonly broken: BrokenFile[];
}

/** What runs the module in a directory. No fix edits a Stack, so the first tree shows it. */
export function stacksRunning({ original }: Workspace, directory: string): Stacks {
  return stacksByModule(original).get(directory) ?? { components: [], broken: [] };
}

/** The directories of all the modules that a component may run. */
export function stackModules({ original }: Workspace): Iterable<string> {
  return stacksByModule(original).keys();
}

const stacksByModule = memoize((workspace: Workspace) => {
  const stacks = new Map<string, Stacks>();
  const paths = workspace.files.filter((path) => /\.tf(?:component|stack)\.(?:hcl|json)$/.test(path));
  for (const [directory, own] of groupBy(paths, posix.dirname)) {
    const module = loadModule(workspace, directory, own);
    const running = (sources: readonly string[]) =>
      sources
        .flatMap(
          (source) => followSource(workspace, directory, source) ?? fittingDirectories(workspace, directory, source),
        )
        .map((callee) => entry(stacks, callee, () => ({ components: [], broken: [] })));
    for (const { file, block } of [...module.blocksOfType("component"), ...module.blocksOfType("removed")]) {
      const fields = (name: string) => {
        const attribute = attributeOf(block.body, name);
        return new Map(attribute && fieldsOf(constantsIn(module, { file, attribute })));
      };
      const address = [block.type, ...block.labels.map(({ value }) => value)].join(".");
      const component = { address, at: locate(file, block), inputs: fields("inputs"), providers: fields("providers") };
      const source = attributeOf(block.body, "source");
      for (const { components } of running(source ? textsOf(constantsIn(module, { file, attribute: source })) : []))
        components.push(component);
    }
    for (const file of module.broken)
      for (const { broken } of running(file.text === undefined ? [UNKNOWN] : sourcesIn(file.text))) broken.push(file);
  }
  return stacks;
});
