import type { Transform } from "../../lib/transform.ts";

export const templateFile: Transform = { id: "template-file", summary: "", reasons: {}, run: () => [] };
