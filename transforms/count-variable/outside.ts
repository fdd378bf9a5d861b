// Why a module may be given values that the tree does not show.
import { posix } from "node:path";
import { tokenPattern } from "../../lib/hcl/comments.ts";
import { blocksOf } from "../../lib/hcl/query.ts";
import { entry, groupBy, mapPer, memoize } from "../../lib/memo.ts";
import type { SourceFile } from "../../lib/source.ts";
import { moduleDirectories } from "../../lib/terraform/directories.ts";
import { isConfigFile, isExampleDirectory } from "../../lib/terraform/file-kinds.ts";
import type { Module } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import type { Workspace } from "../../lib/transform.ts";

export interface Exposure {
  /** Completes "The module …". */
  readonly cause: string;
  /** Whether `--no-outside-callers` would settle it. */
  readonly isPresumed: boolean;
}

const exposures = mapPer<Project, Module, Exposure | undefined>();

/** Undefined if the tree holds every caller. */
export function exposureOf(project: Project, module: Module): Exposure | undefined {
  return entry(exposures(project), module, () => {
    const certain = whyRoot(project, module) ?? uneditableCallers(project.workspace.original).get(module.directory);
    if (certain) return { cause: certain, isPresumed: false };
    const presumed = project.workspace.options.outsideCallers ? whyShared(project, module) : undefined;
    return presumed === undefined ? undefined : { cause: presumed, isPresumed: true };
  });
}

function whyRoot(project: Project, module: Module): string | undefined {
  const { workspace } = project;
  if (project.callsTo(module).length === 0) return "has no caller in the tree, so its values come from elsewhere";
  const settings = module.blocks.filter(({ block }) => block.type === "terraform");
  if (settings.some(({ block }) => blocksOf(block.body).some(({ type }) => type === "backend" || type === "cloud"))) {
    return "has a backend, so it also runs as a root module";
  }
  const values = workspace
    .filesIn(module.directory)
    .find((path) => /\.tfvars(?:\.json)?$|(?:^|\/)terragrunt\.hcl$/.test(path));
  if (values) return `also runs as a root module, with ${workspace.display(values)}`;
  const isTop = project.callsTo(module).every(({ caller }) => isInside(caller.directory, module.directory));
  return isTop ? "is a top-level module, which only its own examples call" : undefined;
}

function whyShared(project: Project, module: Module): string | undefined {
  const isShowcase = (caller: Module) =>
    isExampleDirectory(posix.relative(`/${module.directory}`, `/${caller.directory}`));
  if (project.callsTo(module).every(({ caller }) => isShowcase(caller)))
    return "is called only from examples and tests";
  const { root, names } = project.workspace.repositoryOf(module.files[0]?.path ?? module.directory);
  const name = names.find((candidate) => /^terraform-[a-z\d]+-./.test(candidate));
  if (name) return `is published: its repository is named ${name}`;
  for (const top of ancestorsOf(module.directory, root)) {
    const sign = isExampleDirectory(posix.relative(`/${top}`, `/${module.directory}`))
      ? undefined
      : signOfPublishing(project, top);
    if (sign) return `is published: ${sign}`;
  }
  return undefined;
}

function isInside(directory: string, ancestor: string): boolean {
  return ancestor === "." || directory.startsWith(`${ancestor}/`);
}

/** The directory itself, and each above it as far as `top`. */
function ancestorsOf(directory: string, top = "."): string[] {
  const ancestors = [directory];
  for (let at = directory; at !== top && at !== ".";) ancestors.push((at = posix.dirname(at)));
  return ancestors;
}

const filesByRole = memoize(({ files }: Workspace) => {
  const docs = files.filter((path) => /\.(?:md|markdown|adoc|rst)$/i.test(path));
  return {
    withExamples: new Set(files.filter(isConfigFile).flatMap(parentOfExamples)),
    docsUnder: groupBy(
      docs.flatMap((path) => ancestorsOf(posix.dirname(path)).map((top) => ({ top, path }))),
      ({ top }) => top,
    ),
    terragrunt: files.filter(
      (path) => path.endsWith(".hcl") && !/\.(?:tftest|tofutest|tfmock|lock|pkr)\.hcl$/.test(path),
    ),
  };
});

function parentOfExamples(path: string): string[] {
  const parts = path.split("/");
  return parts.flatMap((part, index) => (/^_?examples?$/.test(part) ? [parts.slice(0, index).join("/") || "."] : []));
}

const signs = mapPer<Workspace, string, string | undefined>();

/** What shows that `top` is the top of a published repository, wherever it is checked out. */
function signOfPublishing({ workspace, directories }: Project, top: string): string | undefined {
  return entry(signs(workspace.original), top, () => {
    const { withExamples, docsUnder } = filesByRole(workspace.original);
    const isCalledModule = /(?:^|\/)modules\//.test(top);
    if (directories.has(top) && withExamples.has(top) && !isCalledModule)
      return "examples stand beside the top-level .tf files";
    for (const { path } of docsUnder.get(top) ?? []) {
      const file = workspace.read(path);
      const offered = file && remoteSourcesIn(file).find(({ folder }) => directories.has(posix.join(top, folder)));
      if (offered) return `${workspace.display(path)} gives a source that ends in //${offered.folder}`;
    }
    return undefined;
  });
}

const REMOTE_SOURCE = tokenPattern(/source"? [=:] "([^"\s]*[^"\s:/])\/\/([\w.-][\w./-]*?)\/?[?"]/g);

const remoteSourcesIn = memoize(({ text }: SourceFile) =>
  Array.from(text.matchAll(REMOTE_SOURCE), ([, address = "", folder = ""]) => ({ address, folder })),
);

const TERRAGRUNT_SOURCE = tokenPattern(/\bsource = "(.*)"/g);
const COMMENT_AFTER_STRING = /"(?:\s*(?:#|\/\*)|\s+\/\/).*/;

/** By the module's directory, a file that sets it up in a way that cannot be rewritten. No fix changes that. */
const uneditableCallers = memoize((workspace: Workspace) => {
  const directories = moduleDirectories(workspace);
  const callers = new Map<string, string>();
  const endings = [...directories.keys()].flatMap((directory) =>
    directory.split("/").map((_, index, parts) => ({ directory, ending: parts.slice(index).join("/") })),
  );
  const byEnding = groupBy(endings, ({ ending }) => ending);
  for (const path of filesByRole(workspace).terragrunt) {
    for (const [, written = ""] of workspace.read(path)?.text.matchAll(TERRAGRUNT_SOURCE) ?? []) {
      const source = written.replace(COMMENT_AFTER_STRING, "");
      // Only the end of a source that is computed or remote can be compared with the tree.
      const literal = source.replace(/\?.*/, "").replace(/^.*\}|^[^.].*\/\//, "");
      const exact = posix.join(posix.dirname(path), literal, ".");
      const ending = posix.join(".", literal, ".").replace(/^(?:\.\.\/)+/, "");
      const matches = literal === source && directories.has(exact) ? [{ directory: exact }] : byEnding.get(ending);
      for (const { directory } of matches ?? [])
        callers.set(directory, `is run by Terragrunt, from ${workspace.display(path)}`);
    }
  }
  for (const path of [...directories.values()].flat()) {
    const file = workspace.read(path);
    for (const { address, folder } of file?.text.includes("//") ? remoteSourcesIn(file) : []) {
      const { root, names } = workspace.repositoryOf(path);
      const isOwn = !address.startsWith(".") && names.includes(posix.basename(address, ".git"));
      if (isOwn) callers.set(posix.join(root, folder), `is called by its remote address in ${workspace.display(path)}`);
    }
  }
  return callers;
});
