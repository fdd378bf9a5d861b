// What can be told of a Go file without parsing it.
import { entry, mapPer, memoize } from "../../core/memo.ts";
import { matchesOf, type SourceFile } from "../../core/source.ts";

/** A string runs to the first quote that is not escaped. A loop over its characters would overflow on a long one. */
export const COMMENT_OR_STRING = /\/\/[^\n]*|\/\*[\s\S]*?\*\/|`[^`]*`|"[^\n]*?(?<!\\)(?:\\\\)*"|'(?:[^'\\\n]|\\.)*'/g;

/** A name, for a pattern with the flag `u`. Go takes any letter and digit of Unicode. */
export const NAME = String.raw`[\p{L}\p{Nd}_]+`;

/** The text with comments and strings blanked, at the same offsets. */
export const codeOf = memoize(({ text }: SourceFile) =>
  text.replaceAll(COMMENT_OR_STRING, (match) => " ".repeat(match.length)),
);

export function isTestFile(path: string): boolean {
  return path.endsWith("_test.go");
}

const PACKAGE_CLAUSE = /^\uFEFF?((?:\s|\/\/[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*)package\s+(\w+)/;

export const packageNameOf = memoize(({ text }: SourceFile) => PACKAGE_CLAUSE.exec(text)?.[2]);

/** The line that marks a file as generated. */
export function generatedMarker({ text }: SourceFile): string | undefined {
  return /^\/\/ (Code generated .*DO NOT EDIT\.?)\s*$/m.exec(PACKAGE_CLAUSE.exec(text)?.[1] ?? "")?.[1];
}

const DECLARATION = new RegExp(
  String.raw`\n(?:(?:var|const|type) \([\s\S]*?\n\)|(?:func|var|const|type) ${NAME}(?:, ${NAME})*)`,
  "gu",
);
const DECLARED_NAME = new RegExp(String.raw`(?<=\n(?:\t|\w+ )(?:${NAME}, )*)${NAME}`, "gu");
const METHOD_HEADER = new RegExp(String.raw`^func\s*\((?:${NAME}\s+)?\*?\s*(${NAME})[^)]*\)\s*(${NAME})`, "gmu");

/** Every name that a formatted file declares at its top level, and a few more. */
export const likelyDeclarations = memoize(
  ({ text }: SourceFile): ReadonlySet<string> => new Set(text.match(DECLARATION)?.join("").match(DECLARED_NAME)),
);

/** The methods of a file, each as `Type.Method`. */
export const methodNames = memoize(
  ({ text }: SourceFile): ReadonlySet<string> =>
    new Set(matchesOf(text, METHOD_HEADER).map(([, type, method]) => `${type}.${method}`)),
);

/** Not by `\b`, which fails beside a letter that is not ASCII. */
export function wholeWord(word: string): RegExp {
  return new RegExp(`(?<!\\w)${word}(?!\\w)`, "g");
}

const knownWords = mapPer<SourceFile, string, boolean>();

/** Every round asks the same of the same files, so the answers are kept. */
export function hasWord(file: SourceFile, word: string): boolean {
  return entry(knownWords(file), word, () => file.text.includes(word) && wholeWord(word).test(file.text));
}

/** A method from its start to a use of its receiver. An unindented line would end it. */
const METHOD_UP_TO_RECEIVER = /^func \((\w+) \*?(\w+)\)(?!.*\n\S)(.*)(?<![\w.])\1$/s;

/**
 * Whether a file may select the method `name` of `type`. Many types of a package have a method of one name, and in most
 * files each selector is plainly a method's call to another of its own receiver.
 */
export function maySelect(file: SourceFile, type: string, name: string): boolean {
  const code = codeOf(file);
  return [...code.matchAll(new RegExp(`${name}(?!\\w)(?<=\\.\\s*${name})`, "g"))].some(({ index }) => {
    const method = code.slice(code.lastIndexOf("\nfunc ", index) + 1, code.lastIndexOf(".", index));
    const [, receiver, owner, body = ""] = METHOD_UP_TO_RECEIVER.exec(method) ?? [];
    if (!owner || owner === type || !methodNames(file).has(`${owner}.${name}`)) return true;
    // The bare name may declare a variable that hides the receiver.
    return new RegExp(`(?<![\\w.])${receiver}(?![\\w.])`).test(body);
  });
}

/** The import paths of a file, in their quotes, and any other string before its first declaration. */
export const likelyImports = memoize(({ text }: SourceFile): ReadonlySet<string> => {
  const [header = ""] = text.split(/^(?:func|var|const|type)\b[^\n]*[{(=]/m, 1);
  return new Set(header.match(/"[^"\s]+"/g));
});
