import type { Transform } from "../../lib/transform.ts";

export const computedBlock: Transform = {
  id: "computed-block",
  summary: "Turns computed-only blocks in Go provider schemas into computed attributes",
  reasons: {},
  run: () => [],
};
