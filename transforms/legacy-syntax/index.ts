import type { Transform } from "../../lib/transform.ts";

export const legacySyntax: Transform = { id: "legacy-syntax", summary: "", reasons: {}, run: () => [] };
