// Options are declared once. The command, the library, bulk and jscodeshift derive theirs from the declarations.
import { UsageError } from "./errors.ts";

const TYPES = ["boolean", "string", "number", "files"] as const;

const RESERVED = new Set([
  "only",
  "skip",
  "also",
  "exclude",
  "cwd",
  "review",
  "transforms",
  "extraTransforms",
  "idle",
  "evidence",
]);

export interface OptionDeclaration {
  /** For `--help`. */
  readonly describe: string;
  /** `files` takes `[DIR=]FILE`, any number of times. The files are the workspace's `evidence`. */
  readonly type: (typeof TYPES)[number];
  readonly choices?: readonly (string | number)[];
  readonly default?: boolean | string | number;
  /** By a value of the option, the id of an opt-in transform that it selects as `--also` does. */
  readonly switchesOn?: Readonly<Record<string, string>>;
}

/** By the name in the library: `countStyle` is the flag `--count-style`. */
export type OptionDeclarations = Readonly<Record<string, OptionDeclaration>>;

type ValueOf<Declaration extends OptionDeclaration> = Declaration extends { choices: readonly (infer Choice)[] }
  ? Choice
  : { boolean: boolean; string: string; number: number; files: readonly string[] }[Declaration["type"]];

export type ValuesOf<All extends OptionDeclarations> = {
  readonly [Name in keyof All as All[Name] extends { default: unknown } ? Name : never]: ValueOf<All[Name]>;
} & { readonly [Name in keyof All]?: ValueOf<All[Name]> };

export const commonOptions = {
  target: { type: "string", describe: "The oldest Terraform version that the result has to run on" },
  unsafe: { type: "boolean", default: false, describe: "Also make fixes that are probably right but not proved" },
} as const satisfies OptionDeclarations;

/** A transform that declares options merges their values into this interface. */
export interface TransformOptions extends ValuesOf<typeof commonOptions> {}

export function declaredOptions(transforms: readonly { readonly options?: OptionDeclarations }[]): OptionDeclarations {
  const { target, unsafe } = commonOptions;
  const declared = new Map<string, OptionDeclaration>([["target", target]]);
  for (const [name, option] of [
    ...transforms.flatMap(({ options }) => Object.entries(options ?? {})),
    ["unsafe", unsafe] as const,
  ]) {
    // A transform written in JavaScript may keep anything under `options`.
    if (!TYPES.includes(option?.type)) continue;
    if (RESERVED.has(name) || (declared.get(name) ?? option) !== option)
      throw new UsageError(`A transform declares the option "${name}", but that name is taken.`);
    declared.set(name, option);
  }
  return Object.fromEntries(declared);
}

export function withDefaults<Given extends object>(
  declared: OptionDeclarations,
  given: Given,
): Given & TransformOptions {
  const defaults = Object.entries(declared).map(([name, option]) => [name, option.default]);
  return Object.fromEntries([...defaults, ...Object.entries(given)].filter(([, value]) => value !== undefined));
}

export function flagOf(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
