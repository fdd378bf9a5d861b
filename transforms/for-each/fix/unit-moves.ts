// Moves for the state of one Terragrunt unit, which its module's other units must not get.
import { posix } from "node:path";
import { lineEndAt, insert } from "../../../lib/core/source.ts";
import { layOut, quote } from "../../../lib/hcl/edit/layout.ts";
import { unitAt } from "../../../lib/terraform/callers/terragrunt.ts";
import { loadFile } from "../../../lib/terraform/module.ts";
import { freeName } from "../../../lib/terraform/refactor/free-name.ts";
import { type Move, movedBlock } from "../../../lib/terraform/refactor/moved.ts";
import type { ForEachFix } from "../reasons.ts";

/** Adds a `generate` block to the unit's own file. */
export function addUnitMoves(fix: ForEachFix, path: string, moves: readonly Move[]): void {
  const { workspace } = fix.project;
  if (!unitAt(workspace, posix.dirname(path)))
    return fix.refuse(
      "cannot-move",
      `${workspace.display(path)} may have a state of its own, and the units that include it would get its moves.`,
      { help: "If it is only included, give it another name, such as root.hcl. Or run again with `--moves commands`." },
    );
  const file = loadFile(workspace, path);
  if (
    !file ||
    "finding" in file ||
    file.syntax === "json" ||
    file.body.items.some((item) => item.kind === "attribute" && item.name === "generate")
  )
    return fix.refuse("cannot-move", `${workspace.display(path)} cannot take a generate block with the moves.`, {
      help: "Run again with `--moves commands`.",
    });
  const blocks = [...new Set(moves.map(movedBlock))];
  if (blocks.length > new Set(moves.map(({ from }) => from)).size)
    return fix.refuse("cannot-move", `The moves for ${workspace.display(path)} depend on the program that it runs.`);
  // Named after a whole address, which no other fix of this round moves.
  const wish = `moved_${moves[0]?.from.replace(/\[(?:"(?:[^"\\]|\\.)*"|\d+)\]/g, "").replaceAll(".", "_")}`;
  const label = freeName([wish], (name) => file.text.includes(quote(name)));
  // Terragrunt reads the text as a template first.
  const contents = blocks
    .join("\n")
    .replace(/([$%])\{/g, "$1$1{")
    .split("\n")
    .slice(1);
  const lines = [
    "",
    `generate ${quote(label)} {`,
    `  path      = ${quote(`${label}.tf`)}`,
    `  if_exists = "overwrite_terragrunt"`,
    "  contents  = <<-EOT",
    ...contents.map((line) => line && `    ${line}`),
    "  EOT",
    "}",
  ];
  const end = file.text.trimEnd().length;
  const lineEnd = lineEndAt(file.text, end);
  fix.edit({ ...insert(file, end, lineEnd + layOut(file, end, lines).slice(0, -lineEnd.length)), stacks: true });
}
