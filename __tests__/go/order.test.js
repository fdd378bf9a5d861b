import { byPlace } from "../../lib/go/edit/order.ts";

test("places go by file as in a dictionary, then by offset", () => {
  const files = ["a_b.go", "a-b.go", "a.go", "a/b.go", "a1.go", "aa.go", "B.go", "ch.go", "d.go", "z.go"];
  const places = files.flatMap((file) => [2, 10].map((start) => ({ file, start })));
  expect(places.toReversed().toSorted(byPlace)).toEqual(places);
});
