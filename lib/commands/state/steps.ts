// The shell commands that free a state of the template provider. Their comments hold no quote, since zsh
// does not take `#` as a comment in pasted text.
import { LOCK_FILE } from "../../terraform/file-kinds.ts";
import { listOf, plural, shellWord } from "../../core/wording.ts";
import type { TemplateEntries } from "./entries.ts";

/** Windows takes 32,767 characters in a command line. */
const MAX_COMMAND_LENGTH = 24_000;

/** For a subshell, at whose end the file is back. */
export const LOCK_FILE_ASIDE = [
  "# A lock file that names a missing provider stops every state command, so it steps aside for these.",
  `if [ -f ${LOCK_FILE} ]; then`,
  `  trap 'mv ${LOCK_FILE}.aside ${LOCK_FILE}' EXIT`,
  "  trap 'exit 1' HUP INT TERM",
  `  mv ${LOCK_FILE} ${LOCK_FILE}.aside`,
  "fi",
];

/** For grep: the versions that have no `replace-provider`, and need none. */
export const OLD_VERSION = "'^Terraform v0[.]1[12][.]'";

const NULL_PROVIDER_ADVICE = [
  "# This state lists objects of the null provider. After tfshift migrate --also null-resource, one apply still needs it.",
  "# No state command stands in for that: state mv refuses another type, and after state rm the provisioners run again.",
];

/** The words before Terraform's own arguments. */
export function commandFor(binary: string): string {
  return isTerragrunt(binary) ? `${shellWord(binary)} run --` : shellWord(binary);
}

function isTerragrunt(binary: string): boolean {
  return /terragrunt[^/\\]*$/.test(binary);
}

/** `sources` has the source of each provider that the code declares, by name. */
export function renderSteps(
  entries: TemplateEntries,
  binary: string,
  sources: ReadonlyMap<string, string> = new Map(),
): string {
  const { data, removed, managed, legacyProviders = [] } = entries;
  const program = commandFor(binary);
  const replacements = legacyProviders.map(
    (name) =>
      `${program} state replace-provider -auto-approve -- -/${name} ${shellWord(sources.get(name) ?? `hashicorp/${name}`)}`,
  );
  const sections = [
    data.length + removed.length + replacements.length > 0
      ? removal(entries, replacements, binary)
      : ["# This state holds no data source of the template provider."],
    ...(managed.length > 0 ? [managedAdvice(managed, program)] : []),
    ...(entries.hasNullObjects ? [NULL_PROVIDER_ADVICE] : []),
  ];
  return sections.map((lines) => `${lines.join("\n")}\n`).join("\n");
}

export function managedWarning({ managed }: TemplateEntries): string | undefined {
  if (managed.length === 0) return undefined;
  return (
    `The state still needs the template provider for ${plural(managed.length, "managed resource")}: ` +
    `${listOf(managed)}. The commands leave managed resources alone; the comments at their end say what to do.`
  );
}

function removal({ data, removed }: TemplateEntries, replacements: readonly string[], binary: string): string[] {
  const program = commandFor(binary);
  const upgrade = [
    "  # This state names its providers as Terraform 0.12 did, which 0.14 and later refuse.",
    `  if ! ${program} version | grep -q ${OLD_VERSION}; then`,
    ...replacements.map((command) => `    ${command} || exit`),
    "  fi",
  ];
  const commands = batches([...data, ...removed].map(shellWord)).map((words) =>
    [`  ${program} state rm`, ...words].join(words.length > 1 ? " \\\n    " : " "),
  );
  const counts = [
    ...(data.length > 0 || removed.length === 0 ? [plural(data.length, "data source")] : []),
    ...(removed.length > 0 ? [plural(removed.length, "removed resource")] : []),
  ];
  return [
    `# Removes ${counts.join(" and ")} of the template provider from the state. No real object is touched.`,
    "# Run this in the migrated root module, with the workspace selected that the state came from.",
    "",
    "# Sets up the backend. It fails where the provider cannot be installed, which does no harm yet.",
    `${program} init -input=false || true`,
    "(",
    ...LOCK_FILE_ASIDE.map((line) => `  ${line}`),
    ...(isTerragrunt(binary) ? ["  export TG_NO_AUTO_INIT=true"] : []),
    ...(replacements.length > 0 ? upgrade : []),
    ...(commands.length > 0 ? [commands.join(" &&\n")] : []),
    `) && ${program} init -input=false`,
  ];
}

function managedAdvice(addresses: readonly string[], program: string): string[] {
  return [
    "# WARNING: the managed resources below keep the template provider in this state.",
    "# Replace each in the code first, then run its command, which forgets it and destroys nothing.",
    "# Without that command Terraform destroys it, and destroying a template_dir deletes its directory.",
    ...addresses.map((address) => `# ${program} state rm ${shellWord(address)}`),
  ];
}

function batches(words: readonly string[]): string[][] {
  const result: string[][] = [];
  let room = 0;
  for (const word of words) {
    if (word.length >= room) {
      result.push([]);
      room = MAX_COMMAND_LENGTH;
    }
    result.at(-1)?.push(word);
    room -= word.length + 1;
  }
  return result;
}
