import fc from "fast-check";
import { applyEdits, EditSet } from "../../lib/engine/edit-set.ts";
import { originalSpan, withEdits } from "../../lib/engine/regions.ts";

const SEEDED = { seed: 1, numRuns: 1000 };
const wishes = (longest) => fc.array(fc.tuple(fc.nat(), fc.nat(longest), fc.stringMatching(/^[a-c]{0,4}$/)));

function editsIn(length, wished) {
  return wished.map(([at, size, text]) => {
    const start = at % (length + 1);
    return { file: "f", start, end: Math.min(length, start + size), text };
  });
}

test("a set takes exactly the edits that clash with none before them", () => {
  const property = fc.property(fc.constantFrom(8, 2000), wishes(600), (length, wished) => {
    const [set, taken] = [new EditSet(), []];
    for (const edit of editsIn(length, wished)) {
      const twin = taken.find(({ start, end }) => start === edit.start && end === edit.end);
      const isFree = taken.every(({ start, end }) => end <= edit.start || edit.end <= start);
      expect(set.addAll([edit])).toBe(twin ? twin.text === edit.text : isFree);
      if (!twin && isFree) taken.push(edit);
    }
    expect(set.byFile().get("f") ?? []).toEqual(taken.toSorted((a, b) => a.start - b.start || a.end - b.end));
  });
  fc.assert(property, SEEDED);
});

test("insertions that stack share a place, in order and each once, but not with any other", () => {
  const at = (text, stacks) => ({ file: "f", start: 1, end: 1, text, stacks });
  const set = EditSet.of([at("c", true), at("a", true), at("c", true), at("b", true), at("a", true)]);
  expect(applyEdits({ path: "f", text: "()" }, set.byFile().get("f")).text).toBe("(cab)");
  expect(set.admits([at("d")])).toBe(false);
  expect(EditSet.of([at("d"), at("a", true)])).toBeUndefined();
});

test("through any rounds of edits, the regions hold all that changed and positions lead back", () => {
  // Each character of the original occurs once, so it shows where it came from.
  const original = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const property = fc.property(fc.array(wishes(3), { maxLength: 5 }), (rounds) => {
    let [text, regions] = [original, []];
    for (const wished of rounds) {
      const set = new EditSet();
      for (const edit of editsIn(text.length, wished)) set.addAll([edit]);
      const edits = set.byFile().get("f") ?? [];
      const byHand = edits.reduceRight((sum, edit) => sum.slice(0, edit.start) + edit.text + sum.slice(edit.end), text);
      text = applyEdits({ path: "f", text }, edits).text;
      expect(text).toBe(byHand);
      regions = withEdits(regions, edits);
    }

    const undo = (sum, { before, after }) =>
      sum.slice(0, after.start) + original.slice(before.start, before.end) + sum.slice(after.end);
    expect(regions.reduceRight(undo, text)).toBe(original);
    for (let at = 0; at < text.length; at++) {
      const region = regions.find(({ after }) => after.start <= at && at < after.end);
      const from = original.indexOf(text[at]);
      expect(originalSpan(regions, { start: at, end: at + 1 })).toEqual(
        region?.before ?? { start: from, end: from + 1 },
      );
    }
  });
  fc.assert(property, SEEDED);
});
