// What the engine makes of `reads`, `removes` and `batch`.
import { planTexts } from "../../lib/commands/migration.ts";
import { FixBuilder } from "../../lib/core/fix-builder.ts";
import { findingOf, matches, transformOf } from "./support.js";

async function run(text, offer, settings = {}) {
  const { changes, findings } = await planTexts({ f: text }, { transforms: [transformOf(offer)], ...settings });
  return { after: changes[0]?.after ?? text, codes: findings.map(({ status, code }) => `${status} ${code}`) };
}

const fixOf = (edit, more) => ({ ...findingOf([edit]), fix: { edits: [edit], ...more } });

test.each([
  ["first", (copy, change) => [...copy, ...change]],
  ["last", (copy, change) => [...change, ...copy]],
])("text that a fix reads does not change under it, if that fix is offered %s", async (_, order) => {
  const { after } = await run("<old> COPY", (workspace) => {
    const [source] = matches(workspace, "<\\w+>", (text) => text);
    const copy = matches(workspace, "COPY", source.text).map((edit) => fixOf(edit, { reads: [source] }));
    const all = matches(workspace, "old", "new");
    return order(copy, all.length > 0 ? [findingOf(all)] : []);
  });
  expect(after).toBe("<new> <new>");
});

/** Each item goes in a fix of its own, and the brackets go with the last. The last item is offered first. */
function emptying(workspace) {
  const items = matches(workspace, "x");
  if (items.length === 1) return [findingOf(matches(workspace, "\\[x\\]"))];
  return items.toReversed().map((item) => fixOf(item, { removes: [item], reads: [items.at(-1)] }));
}

test("a fix that removes what others read waits for all of them", async () => {
  let rounds = 0;
  const { after } = await run(`a[${"x".repeat(50)}]b`, emptying, { onProgress: () => rounds++ });
  expect([after, rounds]).toEqual(["ab", 3]);
});

test("it does not wait for readers that are declined", async () => {
  const { after, codes } = await run(
    "[xx]",
    (workspace) => emptying(workspace).slice(0, workspace.changed.length ? 0 : 2),
    {
      review: async ({ finding }) => finding.column === 3,
    },
  );
  expect([after, codes]).toEqual(["[x]", ["fixed demo"]]);
});

test("fixes that each remove what the other reads take turns", async () => {
  const { after } = await run("[xx]", (workspace) => {
    const items = matches(workspace, "x");
    return items.length < 2
      ? []
      : items.map((item, index) => fixOf(item, { removes: [item], reads: [items[1 - index]] }));
  });
  expect(after).toBe("[x]");
});

describe("a fix that would take an ignored site along", () => {
  const TEXT = "x\n# tfshift-ignore\nx\n";
  const together = (edits) => edits.map((at) => ({ ...findingOf([at]), fix: { edits, sites: edits } }));

  test("is held back", async () => {
    const result = await run(TEXT, (workspace) => together(matches(workspace, "x", "y")));
    expect(result).toEqual({ after: TEXT, codes: ["skipped ignored", "skipped ignored"] });
  });

  test("may be offered again without it", async () => {
    const { after } = await run(TEXT, (workspace, ignored) => {
      const edits = matches(workspace, "x", "y");
      return ignored.length > 0 ? edits.flatMap((edit) => together([edit])) : together(edits);
    });
    expect(after).toBe("y\n# tfshift-ignore\nx\n");
  });
});

test.each([
  [{}, "2 2 u\n# tfshift-ignore\nx"],
  [{ unsafe: true }, "3 3 3\n# tfshift-ignore\nx"],
  [{ review: async ({ finding }) => finding.column > 1 }, "x 1 u\n# tfshift-ignore\nx"],
])("a batch is given just the fixes that are made with %j", async (settings, expected) => {
  const combine = (members) => members.map((edit) => ({ edits: [{ ...edit, text: String(members.length) }] }));
  const offer = (workspace) =>
    matches(workspace, "[xu]", (text) => text.toUpperCase()).map((member) =>
      fixOf(member, { unsafe: member.text === "U", batch: { member, combine } }),
    );
  expect((await run("x x u\n# tfshift-ignore\nx", offer, settings)).after).toBe(expected);
});

describe("the builder", () => {
  const at = { file: "f", start: 0, end: 1 };
  const edit = { ...at, text: "y" };

  test("keeps the first refusal, and nothing of the fix", () => {
    const fix = new FixBuilder(at).edit(edit).note("A note.");
    fix.refuse("first", "One.", { help: "Help." });
    fix.refuse("second", "Two.");
    expect(fix.finding("done", "Done.")).toEqual({ at, code: "first", message: "One.", help: "Help." });
  });

  test("gives sites that change together one fix, with each note and doubt once", () => {
    const doubt = { code: "unproved", message: "Check it." };
    const fix = new FixBuilder(at).edit(edit).note("N.", "N.").nextStep("S.").markUnsafe(doubt).markUnsafe(doubt);
    const [one, other] = [fix.finding("done", "Done."), fix.finding("done", "Too.", { at: { ...at, end: 0 } })];
    expect(one).toMatchObject({ code: "unproved", message: "Done. Check it.", notes: ["N."], nextSteps: ["S."] });
    expect(one.fix).toMatchObject({ edits: [edit], unsafe: true });
    expect(other.fix).toBe(one.fix);
  });
});

test("a batch is combined again without a member that has to wait", async () => {
  const combine = (members) => members.map((edit) => ({ edits: [{ ...edit, text: String(members.length) }] }));
  const offer = (workspace) => [
    ...matches(workspace, "ax", "x").map((edit) => findingOf([edit])),
    ...matches(workspace, "x", "X").map((member) => fixOf(member, { batch: { member, combine } })),
  ];
  expect((await run("x x ax", offer)).after).toBe("2 2 1");
});

test("a fix also waits for a reader that is itself waiting", async () => {
  const { after } = await run("a b c", (workspace) => {
    const [a, b, c] = ["a", "b", "c"].map((letter) => matches(workspace, letter)[0]);
    const copying = (edit, read) =>
      edit && fixOf({ ...edit, text: read ? "+" : "-" }, { removes: [edit], reads: read && [read] });
    return [copying(a), copying(b, a), copying(c, b)].filter(Boolean);
  });
  expect(after).toBe("- + +");
});

test("a fix's sites need not include that of its finding", async () => {
  const text = "x\n# tfshift-ignore\nx\n";
  const { after } = await run(text, (workspace) => {
    const edits = matches(workspace, "x", "y");
    return edits.slice(0, 1).map((edit) => fixOf(edit, { edits, sites: edits.slice(1) }));
  });
  expect(after).toBe(text);
});
