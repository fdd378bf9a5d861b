// Shell completion. The scripts only ask tfshift for candidates, so they never go out of date.
import type { Argv, FallbackCompletionFunction } from "yargs";
import { declaredOptions, flagOf } from "../lib/core/options.ts";
import { transforms } from "../transforms/index.ts";
import { defineCommand, EXIT } from "./command.ts";
import { TOPICS } from "./commands/explain.ts";

/** The scripts pass this, then the words up to the cursor. */
export const COMPLETE = "--get-yargs-completions";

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

/** The arguments for the parser. `--flag=value` is one word to zsh and three to bash, and here becomes two. */
export function completionArguments(typed: readonly string[]): string[] {
  return typed.flatMap((word, index) => {
    const isLast = index === typed.length - 1;
    if (word === "=") return isLast ? [""] : [];
    if (["--help", "-h", "--version"].includes(word) && !isLast) return [];
    return /^(--[\w-]+)=(.*)$/.exec(word)?.slice(1) ?? [word];
  });
}

/** Makes the parser print what the last of `args` may become. Where it prints nothing, the shell offers files. */
export function addCandidates(parser: Argv, args: readonly string[]): void {
  const [current = "", ...before] = args.slice(1).toReversed();
  const fits = (candidate: string) => candidate.startsWith(current) && (current !== "" || !candidate.startsWith("-"));
  const complete: FallbackCompletionFunction = (_current, _flags, withKnown, done) => {
    const own = ownCandidates(current, before);
    if (own) done(own.filter(fits));
    else withKnown((_error, known = []) => done(known.filter(fits)));
  };
  parser.completion("completion-script", false, complete);
}

/** `before` has the nearest word first. Undefined where yargs knows: commands, flags and their choices. */
function ownCandidates(current: string, before: readonly string[]): string[] | undefined {
  const [previous = ""] = before;
  const ids = transforms.map(({ id }) => id);
  if (current.startsWith("-") || before.length === 0) return undefined;
  if (["--only", "--skip", "--also"].includes(previous)) return ids.map((id) => current.replace(/[^,]*$/, id));
  if (previous === "explain" && before.length === 1)
    return [...ids, ...TOPICS.flatMap(({ reasons }) => Object.keys(reasons))];
  if (previous === "completion" && before.length === 1) return Object.keys(SCRIPTS);
  // yargs fails on choices that are numbers.
  const [, option] =
    Object.entries(declaredOptions(transforms)).find(([name]) => previous === `--${flagOf(name)}`) ?? [];
  if (option?.choices) return option.choices.map(String);
  return previous.startsWith("--") ? undefined : [];
}
