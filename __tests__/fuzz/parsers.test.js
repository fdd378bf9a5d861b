import { projectRoot } from "../support/files.js";
import { fuzzParsers } from "./parsers.js";

test("mutated fixtures neither crash a parser nor set it against hcl2json or JSON.parse", async () => {
  const { faults, inputs, valid, compared } = await fuzzParsers(projectRoot, { count: 5000, seed: 1, compareEvery: 5 });
  expect(faults).toEqual([]);
  // Mutants that were all valid, or all invalid, would prove little.
  expect(valid / inputs).toBeGreaterThan(0.1);
  expect(valid / inputs).toBeLessThan(0.9);
  expect(compared).toBeGreaterThan(500);
});
