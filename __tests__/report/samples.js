// Migrations for the reports to show, made by the real engine with a toy transform.
import { posix } from "node:path";
import { planTexts } from "../../lib/commands/migration.ts";

const matchesIn = (workspace, paths, pattern) =>
  paths.flatMap((file) =>
    Array.from(workspace.read(file).text.matchAll(pattern), (match) => ({
      at: { file, start: match.index, end: match.index + match[0].length },
      name: match[1],
    })),
  );

/**
 * `define old_x` becomes `new_x`, with every `old_x` in its directory and below. `risky_x` needs --unsafe, `noted_x`
 * comes with a note, `stuck_x` is skipped, and `plugin` goes once its directory defines no `old_x`.
 */
export const toy = {
  id: "toy",
  summary: "Renames `old_x` to `new_x`.",
  reasons: {
    renamed: { why: "The old name is gone. The new one means the same.", help: "" },
    stuck: { why: "Nothing can replace it.", help: "Rewrite it by hand." },
    unused: { why: "Nothing needs the plugin.", help: "" },
  },
  run(workspace) {
    const all = (pattern) => matchesIn(workspace, workspace.files, pattern);
    const below = ({ file }) => {
      const directory = file.slice(0, file.lastIndexOf("/") + 1);
      return workspace.files.filter((one) => one.startsWith(directory));
    };
    const inPlace = (at, name) => ({ code: "renamed", at, message: `Renamed \`${name}\`.` });
    return [
      ...all(/(?<=define )old_(\w+)/g).map(({ at, name }) => {
        const uses = matchesIn(workspace, below(at), new RegExp(`old_${name}\\b`, "g"));
        const edits = uses.map((use) => ({ ...use.at, text: `new_${name}` }));
        return {
          ...inPlace(at, name),
          fix: { edits },
          nextSteps: ["Run `this`:\n  terraform init -upgrade\nThen plan."],
        };
      }),
      ...all(/risky_(\w+)/g).map(({ at, name }) => ({
        ...inPlace(at, name),
        fix: { edits: [{ ...at, text: `new_${name}` }], unsafe: true },
      })),
      ...all(/noted_(\w+)/g).map(({ at, name }) => ({
        ...inPlace(at, name),
        notes: [`${name} is as visible as it was.`],
        fix: { edits: [{ ...at, text: `new_${name}` }] },
      })),
      ...all(/stuck_(\w+)/g).map(({ at, name }) => ({ code: "stuck", at, message: `${name} cannot move.` })),
      ...all(/plugin\r?\n/g)
        .filter(
          ({ at }) => matchesIn(workspace, workspace.filesIn(posix.dirname(at.file)), /define old_/g).length === 0,
        )
        .map(({ at }) => ({
          code: "unused",
          at,
          message: "Removed the plugin.",
          fix: { edits: [{ ...at, text: "" }] },
        })),
    ];
  },
};

export const preview = { written: false, color: false, transforms: [toy], version: "1.2.3" };

export function migrate(texts, settings) {
  return planTexts(texts, { transforms: [toy], ...settings });
}

export const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");

export const files = (count, text) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`modules/m${index}/main.txt`, text(index)]));

/** A migration in which every field that can hold a user's text holds `text`. */
export async function saturatedWith(text) {
  const migration = await migrate({ "a.txt": `${text} noted_a ${text}\n${text} stuck_b ${text}\n` });
  const related = [{ file: text, line: 1, column: 1, message: text }];
  const findings = migration.findings.map((finding) => ({
    ...finding,
    file: text,
    message: text,
    help: text,
    notes: [text],
    related,
    touches: finding.touches.map((touch) => ({ ...touch, file: text })),
  }));
  const changes = migration.changes.map((change) => ({ ...change, file: text }));
  return { findings, changes, nextSteps: [`${text}\n  ${text}`], errors: [text] };
}
