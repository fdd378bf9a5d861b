// Planning with the built-in transforms, and the checks that the command line gets from its parser.
import fs from "node:fs";
import { inspect } from "node:util";
import type { Migration, Proposal } from "../lib/engine/result.ts";
import { UsageError } from "../lib/core/errors.ts";
import * as migration from "../lib/commands/migration.ts";
import { declaredOptions, type OptionDeclaration, type TransformOptions, withDefaults } from "../lib/core/options.ts";
import type { Transform } from "../lib/core/transform.ts";
import { transforms as builtIn, type Selection, selectTransforms } from "../transforms/index.ts";

export interface Options extends Partial<TransformOptions>, Selection {
  /** Transforms of your own. They run after the built-in ones, and `only` and `skip` take their ids too. */
  readonly extraTransforms?: readonly Transform[];
  /** Globs of files that are read but never rewritten. */
  readonly exclude?: readonly string[];
  /** Plan to rewrite a lock file that git does not track, too. */
  readonly allowDirty?: boolean;
  /** What relative paths start from, in the arguments and in the result. */
  readonly cwd?: string;
  /** Asked once for each fix. A fix that it declines is reported as skipped. */
  readonly review?: (proposal: Proposal) => boolean | Promise<boolean>;
}

/** The built-in transforms, in the order in which they run. */
export const transforms: readonly Transform[] = Object.freeze([...builtIn]);

/** Plans the migration of directories, taken recursively, and of files, each standing for its module. Writes nothing. */
export async function planPaths(paths: readonly string[], options: Options = {}): Promise<Migration> {
  check("The paths", paths, STRINGS);
  const settings = settingsOf(options);
  if (settings.cwd !== undefined && !fs.existsSync(settings.cwd)) {
    throw new UsageError(`The option cwd names ${settings.cwd}, which does not exist.`);
  }
  return migration.planPaths(paths, settings);
}

/** Plans the migration of texts in memory, keyed by relative path. Touches no disk. */
export async function planTexts(texts: Readonly<Record<string, string>>, options: Options = {}): Promise<Migration> {
  check("The texts", texts, TEXTS);
  return migration.planTexts(texts, settingsOf(options));
}

function settingsOf(options: Options): migration.MigrationSettings {
  const { only, skip, also, extraTransforms = [], review, ...rest } = options;
  check("The option extraTransforms", extraTransforms, SHAPES.extraTransforms);
  const available = [...builtIn, ...extraTransforms];
  const declared = declaredOptions(available);
  const shapes = new Map(Object.entries(SHAPES));
  for (const [name, option] of Object.entries(declared)) shapes.set(name, shapeOf(option));
  for (const [name, value] of Object.entries(options)) {
    const shape = shapes.get(name);
    if (!shape) throw new UsageError(`There is no option "${name}". Choose from ${[...shapes.keys()].join(", ")}.`);
    if (value !== undefined) check(`The option ${name}`, value, shape);
  }
  const twin = available.find(({ id }, index) => available.findIndex((other) => other.id === id) !== index);
  if (twin) throw new UsageError(`Two transforms have the id "${twin.id}".`);
  return {
    ...withDefaults(declared, rest),
    ...selectTransforms({ ...rest, only, skip, also }, available),
    review: review && (async (proposal) => review(proposal)),
  };
}

interface Shape {
  readonly description: string;
  readonly fits: (value: unknown) => boolean;
}

const STRING: Shape = { description: "a string", fits: (value) => typeof value === "string" };
const STRINGS = arrayOf("strings", STRING.fits);
const NUMBER: Shape = { description: "a number", fits: Number.isFinite };
const TEXTS: Shape = {
  description: "an object of strings, keyed by path",
  fits: (value) =>
    Object.prototype.toString.call(value) === "[object Object]" && STRINGS.fits(Object.values(value ?? {})),
};

const SHAPES: Readonly<Record<Exclude<keyof Options, keyof TransformOptions>, Shape>> = {
  only: STRINGS,
  skip: STRINGS,
  also: STRINGS,
  extraTransforms: arrayOf("transforms, each with an id, reasons and a run function", isTransform),
  exclude: STRINGS,
  allowDirty: oneOf(true, false),
  cwd: STRING,
  review: { description: "a function", fits: (value) => typeof value === "function" },
};

function shapeOf({ type, choices }: OptionDeclaration): Shape {
  return choices
    ? oneOf(...choices)
    : { boolean: oneOf(true, false), string: STRING, number: NUMBER, files: STRINGS }[type];
}

function check(subject: string, value: unknown, { description, fits }: Shape): void {
  if (fits(value)) return;
  const shown = inspect(value, { depth: 1, maxStringLength: 40, maxArrayLength: 5, breakLength: Infinity });
  throw new UsageError(`${subject} must be ${description}, not ${shown}.`);
}

function arrayOf(items: string, fits: Shape["fits"]): Shape {
  return { description: `an array of ${items}`, fits: (value) => Array.isArray(value) && value.every(fits) };
}

function oneOf(...choices: unknown[]): Shape {
  return {
    description: choices.map((choice) => JSON.stringify(choice)).join(" or "),
    fits: (value) => choices.includes(value),
  };
}

function isTransform(value: unknown): boolean {
  const { id, reasons, run } = (value ?? {}) as Partial<Transform>;
  return typeof id === "string" && typeof reasons === "object" && typeof run === "function";
}
