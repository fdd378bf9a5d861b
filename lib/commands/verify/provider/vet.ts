// What `go vet` finds, and which of that is new.
import fs from "node:fs";
import path from "node:path";
import { groupBy } from "../../../core/memo.ts";
import { ancestry, relative } from "../../../disk/paths.ts";
import { type Failure, isFailure } from "../result.ts";
import { failureOf } from "../sandbox.ts";
import type { GoSandbox, Side } from "./go.ts";

export interface VetFinding {
  /** Relative to the current directory. */
  readonly file: string;
  readonly line: number;
  readonly message: string;
  /** The package or its tests do not compile, so vet looked no further there. */
  readonly isTypeError: boolean;
}

const FINDING = /^(vet(?:\.exe)?: )?(\S.*?\.\w+):(\d+)(?::\d+)?: (.*)$/gm;

export async function vet(
  sandbox: GoSandbox,
  side: Side,
  packages: readonly string[],
): Promise<VetFinding[] | Failure> {
  if (packages.length === 0) return [];
  // Vet words a dependency that cannot be fetched like a finding.
  const loaded = await sandbox.go(side, ["list", "-test", "-deps", ...packages]);
  if (isFailure(loaded)) return loaded;
  const outcome = await sandbox.run(["vet", ...packages]);
  const findings = Array.from(outcome.stderr.matchAll(FINDING), ([, lead, file = "", line, message = ""]) => ({
    file: relative(process.cwd(), realFile(sandbox, file)),
    line: Number(line),
    message,
    isTypeError: lead !== undefined,
  }));
  return outcome.code !== 0 && findings.length === 0 ? failureOf(side, "go vet", outcome, sandbox.mirror) : findings;
}

/** Under -trimpath, Go repeats a finding from its cache with the path of the copy that it was first made in. */
function realFile({ mirror, modules, provider }: GoSandbox, printed: string): string {
  const file = path.resolve(mirror.pathOf(provider.module), printed);
  if (file.startsWith(mirror.top)) return file.slice(mirror.top.length);
  const tails = ancestry(path.dirname(file)).map((above) => path.relative(above, file));
  const places = tails.toReversed().flatMap((tail) => modules.map((module) => path.join(module, tail)));
  return places.find((place) => fs.existsSync(mirror.pathOf(place))) ?? file;
}

/** Lines shift, also those that a message names, so findings are counted by the file's name and the words. */
export function newFindings(before: readonly VetFinding[], after: readonly VetFinding[]): VetFinding[] {
  const keyOf = ({ file, message }: VetFinding) =>
    `${path.basename(file)} ${message.replace(/(?<=\.go):\d+(?::\d+)?|(?<=\bline )\d+/g, "")}`;
  const old = groupBy(before, keyOf);
  return [...groupBy(after, keyOf)].flatMap(([key, found]) => found.slice(old.get(key)?.length ?? 0));
}
