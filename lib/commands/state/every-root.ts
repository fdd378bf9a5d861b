// One script that frees every workspace of every root. Only a state knows its addresses, so the script reads them.
import { shellWord } from "../../core/wording.ts";
import { singleLine } from "../../report/escape.ts";
import type { FoundRoot } from "../roots.ts";
import { isTemplateType } from "./entries.ts";
import { commandFor, LOCK_FILE_ASIDE, OLD_VERSION } from "./steps.ts";

const KEY = String.raw`(\[([0-9]+|"([^"\]|\\.)*")\])?`;
const TEMPLATE_DATA = String.raw`^(module\.[^.[]+${KEY}\.)*data\.template_(file|cloudinit_config)\.`;

/** As 0.12 wrote a provider, and as Terraform shows that from 0.13 on. */
const LEGACY_PROVIDER = String.raw`s#^ *"provider": ?"([^"]*\.)?provider(\.|\[\\"[^/]*/-/)([[:alnum:]_-]+).*#\3#p`;

const FUNCTIONS = String.raw`# Takes the program. Frees the state of the selected workspace.
free_state() {
  state=$("$@" state pull) || return
  case $state in *'"template_'*) ;; *) return 0 ;; esac
  # A state of Terraform 0.12 names its providers without a source, which 0.14 and later refuse.
  for name in $(printf '%s\n' "$state" | tr ',{' '\n\n' | sed -nE ${shellWord(LEGACY_PROVIDER)} | grep -vx terraform | sort -u); do
    if "$@" version | grep -q ${OLD_VERSION}; then break; fi
    source=hashicorp/$name
    for known in $sources; do [ "${"${known%%=*}"}" != "$name" ] || source=${"${known#*=}"}; done
    "$@" state replace-provider -auto-approve -- "-/$name" "$source" || return
  done
  listed=$("$@" state list) || return
  addresses=$(printf '%s\n' "$listed" | grep -E ${shellWord(TEMPLATE_DATA)}"$removed") || return 0
  printf '%s\n' "$addresses" | tr '\n' '\0' | xargs -0 "$@" state rm
}

# Takes the directory, NAME=SOURCE for its providers, and the program.
# $removed has further patterns, for the resources that its removed blocks name.
free_root() (
  cd "$1" || exit
  directory=$1 sources=$2
  shift 2
  # Sets up the backend. It fails where the provider cannot be installed, which does no harm yet.
  "$@" init -input=false || true
  (
${LOCK_FILE_ASIDE.map((line) => `    ${line}`).join("\n")}
    export TG_NO_AUTO_INIT=true
    if ! workspaces=$("$@" workspace list 2>&1); then
      case $workspaces in *'not supported'*) free_state "$@"; exit ;; esac
      printf '%s\n' "$workspaces" >&2
      exit 1
    fi
    result=0
    for TF_WORKSPACE in $(printf '%s\n' "$workspaces" | sed -n 's/^[* ] \([^ ]*\)$/\1/p'); do
      export TF_WORKSPACE
      printf '== %s, workspace %s\n' "$directory" "$TF_WORKSPACE"
      free_state "$@" || result=1
    done
    exit $result
  ) && "$@" init -input=false
) </dev/null`;

const RETRY = [
  "# A unit fails for as long as one whose outputs it reads is not freed.",
  'while [ -n "$failed" ] && [ -n "$progress" ]; do free_all; done',
];

/** An alternative for grep that matches every instance of a resource. */
function patternFor(address: string): string {
  const steps = address.match(/[^.]+\.[^.]+/g) ?? [];
  return `|^${steps.map((step) => step.replace(".", "\\.") + KEY).join("\\.")}$`;
}

export function renderEveryRoot(roots: readonly FoundRoot[], binary: string | undefined): string {
  const calls = roots.map((root, index) => {
    const uses = root.templateUses();
    if (uses !== "") return `# ${singleLine(`${root.name} is left out: it still needs the provider for ${uses}.`)}`;
    const sources = [...root.providerSources()]
      .filter(([name, source]) => source !== `hashicorp/${name}`)
      .map((pair) => pair.join("="));
    const directory = shellWord(/^(?:\.\.?(?:\/|$)|\/)/.test(root.name) ? root.name : `./${root.name}`);
    const program = root.program === "terragrunt" ? commandFor(root.program) : commandFor(binary ?? root.program);
    const removed = root
      .forgotten()
      .filter((address) => isTemplateType(address.split(".").at(-2)))
      .map(patternFor)
      .join("");
    const command = `free_root ${directory} ${shellWord(sources.join(" "))} ${program}`;
    const call = removed === "" ? command : `(removed=${shellWord(removed)}; ${command})`;
    return `[ -n "$freed${index}" ] || { ${call} && freed${index}=1 progress=1; } || failed="$failed "${directory}`;
  });
  return [
    "#!/bin/sh",
    "# Removes the data sources and the removed resources of the template provider from every state below. No real object is touched.",
    "# Run it with sh, after the migration, from the directory in which it was made.",
    "export TG_TF_FORWARD_STDOUT=true TG_LOG_LEVEL=error",
    "",
    FUNCTIONS,
    "",
    "free_all() {",
    "  failed= progress=",
    ...calls.map((call) => `  ${call}`),
    "}",
    "",
    ["removed=", ...roots.map((_, index) => `freed${index}=`)].join(" "),
    "free_all",
    ...(roots.some(({ unit }) => unit) ? RETRY : []),
    `[ -z "$failed" ] || { printf 'Not freed:%s\\n' "$failed" >&2; exit 1; }`,
    "",
  ].join("\n");
}
