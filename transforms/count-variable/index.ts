import type { Transform } from "../../lib/transform.ts";

export const countVariable: Transform = { id: "count-variable", summary: "", reasons: {}, run: () => [] };
