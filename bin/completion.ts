// Shell completion. The scripts only ask tfshift for candidates, so they never go out of date.
import type { Argv } from "yargs";
import { commonReasons } from "../lib/engine/reasons.ts";
import { transforms } from "../transforms/index.ts";
import { defineCommand, EXIT } from "./command.ts";

/** The scripts pass this, then the words up to the cursor. */
export const COMPLETE = "__complete";

// yargs goes by SHELL to add descriptions for zsh. Its own bash script needs a newer bash than macOS has.
const SCRIPTS = {
  bash: `_tfshift() {
  local IFS=$'\\n'
  COMPREPLY=($(SHELL=bash ZSH_NAME= tfshift ${COMPLETE} "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _tfshift tfshift
`,
  zsh: `#compdef tfshift
_tfshift() {
  local -a candidates
  candidates=(\${(f)"$(SHELL=zsh tfshift ${COMPLETE} "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  compset -P '--*='
  if (( $#candidates )); then _describe tfshift candidates; else _files; fi
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _tfshift; else compdef _tfshift tfshift; fi
`,
};

export const completion = defineCommand({
  usage: "completion <shell>",
  summary: "Print the script that makes a shell complete commands, flags and ids",
  flags: (parser) => parser.positional("shell", { choices: ["bash", "zsh"] as const, demandOption: true }),

  run({ shell }) {
    process.stdout.write(SCRIPTS[shell]);
    return EXIT.done;
  },
});

/** What the last word may become. With none, the shell offers files. */
export async function candidatesFor(parser: Argv, typed: readonly string[]): Promise<string[]> {
  const words = withValuesApart(typed);
  const [current = "", previous] = words.toReversed();
  const listed = current.slice(0, current.lastIndexOf(",") + 1);
  const ids = transforms.map(({ id }) => id);

  let candidates: readonly string[];
  if (previous === "--only" || previous === "--skip") candidates = ids.map((id) => listed + id);
  else if (previous === "explain" && words.length === 2 && !current.startsWith("-")) candidates = [...ids, ...codes()];
  else if (words.length > 1 && !current.startsWith("-") && !takesChoice(previous)) candidates = [];
  else candidates = await parser.getCompletion(words);
  return candidates.filter((candidate) => candidate.startsWith(current) && (current !== "" || candidate[0] !== "-"));
}

function takesChoice(previous: string | undefined): boolean {
  return previous === "completion" || (previous?.startsWith("--") ?? false);
}

function codes(): string[] {
  return [...transforms.map(({ reasons }) => reasons), commonReasons].flatMap((reasons) => Object.keys(reasons));
}

/** `--flag=value` is one word to zsh and three to bash. Here it becomes two. */
function withValuesApart(words: readonly string[]): string[] {
  return words.flatMap((word, index) => {
    if (word === "=") return index === words.length - 1 ? [""] : [];
    return /^(--[\w-]+)=(.*)$/.exec(word)?.slice(1) ?? [word];
  });
}
