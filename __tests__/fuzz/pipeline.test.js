import { projectRoot } from "../support/files.js";
import { fuzzPipeline } from "./pipeline.js";

test("mutated fixture trees are migrated with no crash, no dropped fix and nothing left for a second run", async () => {
  const { faults, inputs, changed } = await fuzzPipeline(projectRoot, { count: 600, seed: 1, compareEvery: 20 });
  expect(faults).toEqual([]);
  // Mutants that no transform touched would prove little.
  expect(changed / inputs).toBeGreaterThan(0.3);
});
