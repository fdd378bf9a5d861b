// Code that adds a block first makes sure of the map:
//
//   if s.Blocks == nil {
//     s.Blocks = make(map[string]schema.Block)
//   }
import type { GoModule } from "../../../lib/go/module.ts";
import { elementNamed, statementsOf } from "../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { fieldOf } from "../../../lib/go/follow.ts";
import type { Term } from "../../../lib/go/terms.ts";

/** The `if` round an assignment, if it is such a guard. */
export function nilGuardOf(assignment: GoNode): GoNode | undefined {
  const guard = assignment.closest("if_statement");
  const [only, second] = statementsOf(guard?.field("consequence"));
  const isAlone = only === assignment && !second && !guard?.field("alternative") && !guard?.field("initializer");
  return isAlone && guard?.field("condition")?.text === `${assignment.field("left")?.text} == nil` ? guard : undefined;
}

/** The `Attributes` or the `Blocks` of a schema. A guard runs only if nothing has set the map before it. */
export function mapOf(module: GoModule, struct: Term, name: "Attributes" | "Blocks"): Term {
  const assignments = struct.changes.filter(
    ({ kind, path }) => kind === "assign" && path.length === 1 && path[0] === name,
  );
  const guards = assignments.filter(({ statement }) => nilGuardOf(statement));
  const given = elementNamed(struct.node, name)?.value;
  const running = given && given.type !== "nil" ? undefined : assignments[0];
  const changes = struct.changes.flatMap((change) => {
    if (!guards.includes(change)) return change;
    return change === running ? { ...change, certain: true } : [];
  });
  return fieldOf(module, { ...struct, changes }, name);
}
