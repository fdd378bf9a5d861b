// A Go module as one round of fixes sees it. Files are parsed only when a name leads into them.
import path from "node:path/posix";
import { entry, groupBy, memoize } from "../core/memo.ts";
import type { Problem, SourceFile } from "../core/source.ts";
import type { Workspace } from "../core/transform.ts";
import { defaultName, importsOf, type ImportSpec } from "./edit/imports.ts";
import { nameNodeOf } from "./syntax/query.ts";
import type { GoParser } from "./syntax/parser.ts";
import { declaredBy, isFieldKey, isLocal, localNamed, localUses } from "./syntax/scope.ts";
import type { GoNode } from "./syntax/node.ts";
import { hasWord, isTestFile, likelyDeclarations, likelyImports, packageNameOf } from "./syntax/text.ts";

export interface QualifiedName {
  /** The import path. */
  readonly package: string;
  readonly name: string;
}

const PREDECLARED =
  /^(_|any|append|bool|byte|cap|copy|delete|error|false|float(32|64)|u?int\d*|iota|len|make|max|min|new|nil|panic|rune|string|true)$/;

const topLevelNames = memoize(
  (root: GoNode) => new Map(root.children.flatMap(declaredBy).map((name) => [name.text, name])),
);

const byDirectory = memoize((paths: readonly string[]) => groupBy(paths, path.dirname));

/** By import path, in its quotes. */
const importersAmong = memoize((files: readonly SourceFile[]) => {
  const importers = new Map<string, SourceFile[]>();
  for (const file of files) for (const quoted of likelyImports(file)) entry(importers, quoted, () => []).push(file);
  return importers;
});

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

export function directoryOf(node: GoNode): string {
  return path.dirname(node.file.path);
}

export class GoModule {
  /** The files that were needed and did not parse. */
  readonly problems = new Map<SourceFile, Problem>();
  readonly #importPath: string | undefined;
  readonly #directories: ReadonlyMap<string, string[]>;
  readonly #declarations = new Map<string, GoNode | undefined>();
  readonly #sources = new Map<string | undefined, SourceFile[]>();
  readonly #tests = new Map<string, SourceFile[]>();
  readonly #files = new Map<string | undefined, SourceFile[]>();

  constructor(
    readonly workspace: Workspace,
    /** The directory of go.mod. */
    readonly root: string,
    readonly paths: readonly string[],
    private readonly parse: GoParser,
  ) {
    this.#directories = byDirectory(paths);
    this.#importPath = /^\s*module\s+"?([^\s"]+)/m.exec(this.read("go.mod")?.text ?? "")?.[1];
  }

  /** A file by its path from the module's root. */
  read(relative: string): SourceFile | undefined {
    return this.workspace.read(path.join(this.root, relative));
  }

  /** The Go files of a directory or of the whole module, without tests. */
  sources(directory?: string): readonly SourceFile[] {
    return entry(this.#sources, directory, () =>
      this.#read(this.#pathsIn(directory).filter((file) => !isTestFile(file))),
    );
  }

  tests(directory: string): readonly SourceFile[] {
    return entry(this.#tests, directory, () => this.#read(this.#pathsIn(directory).filter(isTestFile)));
  }

  /** Sources and tests. */
  #filesIn(directory?: string): readonly SourceFile[] {
    return entry(this.#files, directory, () => this.#read(this.#pathsIn(directory)));
  }

  #pathsIn(directory: string | undefined): readonly string[] {
    return directory === undefined ? this.paths : (this.#directories.get(directory) ?? []);
  }

  #read(paths: readonly string[]): SourceFile[] {
    return paths.flatMap((file) => this.workspace.read(file) ?? []);
  }

  treeOf(file: SourceFile): GoNode | undefined {
    const { root, problem } = this.parse(file);
    if (problem) this.problems.set(file, problem);
    return root;
  }

  importPathOf(directory: string): string | undefined {
    return this.#importPath && path.join(this.#importPath, path.relative(this.root, directory));
  }

  /** Where a package is, if it is in this module. */
  directoryFor(importPath: string): string | undefined {
    if (!this.#importPath || !`${importPath}/`.startsWith(`${this.#importPath}/`)) return undefined;
    return path.join(this.root, importPath.slice(this.#importPath.length + 1) || ".");
  }

  readonly importsOf = memoize((root: GoNode): ImportSpec[] =>
    importsOf(root).map((spec) => (spec.node.field("name") ? spec : { ...spec, name: this.packageName(spec.path) })),
  );

  readonly #importsByName = memoize((root: GoNode) => new Map(this.importsOf(root).map((spec) => [spec.name, spec])));

  packageName(importPath: string): string {
    const directory = this.directoryFor(importPath);
    const [file] = directory === undefined ? [] : this.sources(directory);
    const declared = file && packageNameOf(file);
    return declared && declared !== "main" ? declared : defaultName(importPath);
  }

  /** What `pkg.Name` means, whatever the file calls the package. */
  qualifiedName(node: GoNode | undefined): QualifiedName | undefined {
    return node && this.#qualifiedName(node);
  }

  readonly #qualifiedName = memoize((node: GoNode): QualifiedName | undefined => {
    if (node.type === "generic_type") return this.qualifiedName(node.field("type"));
    if (node.type !== "qualified_type" && node.type !== "selector_expression") return undefined;
    const [qualifier, name] = node.children;
    if (!name || !qualifier?.type.endsWith("identifier")) return undefined;
    const spec = this.#importsByName(node.root).get(qualifier.text);
    return spec && !localNamed(spec.name, node) ? { package: spec.path, name: name.text } : undefined;
  });

  /** A package-level declaration. */
  lookup(directory: string, name: string): GoNode | undefined {
    return entry(this.#declarations, `${directory} ${name}`, () => {
      const declaration = new RegExp(
        `^[ \\t]+(?:(?:func|var|const|type) +${name}(?!\\w)|${name}(?: +[\\w.]+)? *=[^=])`,
        "m",
      );
      const files = this.sources(directory);
      const likely = files.filter((file) => likelyDeclarations(file).has(name));
      const found = (
        likely.length > 0 ? likely : files.filter((file) => hasWord(file, name) && declaration.test(file.text))
      )
        .flatMap((file) => this.treeOf(file) ?? [])
        .flatMap((root) => topLevelNames(root).get(name) ?? []);
      // Build constraints can give one name two meanings.
      return found.length === 1 ? found[0] : undefined;
    });
  }

  /** The declaration, in this module, of an identifier or of `pkg.Name`. */
  readonly resolve = memoize((node: GoNode): GoNode | undefined => {
    if (node.type === "identifier" || node.type === "type_identifier") return this.meaningAt(node.text, node);
    const qualified = this.qualifiedName(node);
    const directory = qualified && this.directoryFor(qualified.package);
    return qualified && directory !== undefined ? this.lookup(directory, qualified.name) : undefined;
  });

  meaningAt(name: string, place: GoNode): GoNode | undefined {
    const root = place.root;
    const near = localNamed(name, place) ?? topLevelNames(root).get(name);
    if (near || PREDECLARED.test(name) || this.#importsByName(root).has(name)) return near;
    return this.lookup(directoryOf(place), name);
  }

  /** The files that can see a package-level name, a method or a field, and hold that word. */
  filesNaming(declaration: GoNode): SourceFile[] {
    return this.#naming(declaration, (directory) => this.#filesIn(directory));
  }

  /** The same without tests, which are then not read. */
  readonly sourcesNaming = memoize((declaration: GoNode): readonly SourceFile[] =>
    this.#naming(declaration, (directory) => this.sources(directory)),
  );

  #naming(declaration: GoNode, filesIn: (directory?: string) => readonly SourceFile[]): SourceFile[] {
    const [directory, name] = [directoryOf(declaration), declaration.text];
    const importers = isExported(name) ? importersAmong(filesIn()).get(`"${this.importPathOf(directory)}"`) : [];
    const others = importers?.filter((file) => path.dirname(file.path) !== directory) ?? [];
    return [...filesIn(directory), ...others].filter((file) => hasWord(file, name));
  }

  /** Every other identifier that is spelled like a declaration, in those files. */
  mentions(declaration: GoNode, files: readonly SourceFile[] = this.filesNaming(declaration)): GoNode[] {
    return files
      .flatMap((file) => this.treeOf(file)?.named(declaration.text) ?? [])
      .filter((node) => node !== declaration);
  }

  /** The expressions that refer to a variable, constant, function or type. Those in tests are included. */
  readonly references = memoize((declaration: GoNode): GoNode[] =>
    isLocal(declaration)
      ? localUses(declaration)
      : this.filesNaming(declaration).flatMap((file) => this.referencesIn(file, declaration)),
  );

  referencesIn(file: SourceFile, declaration: GoNode): GoNode[] {
    return this.mentions(declaration, [file])
      .filter((node) => !isFieldKey(node))
      .map((node) => (node.parent && nameNodeOf(node.parent) === node ? node.parent : node))
      .filter((node) => this.resolve(node) === declaration);
  }
}
