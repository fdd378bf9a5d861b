import { planTexts } from "../../lib/commands/migration.ts";
import { selectTransforms } from "../../transforms/index.ts";

/** Runs the transform alone. Resolves to the findings, their codes, the rounds it took and all texts afterwards. */
export async function migrate(texts, options = {}) {
  let rounds = 0;
  const { findings, changes } = await planTexts(texts, {
    ...options,
    ...selectTransforms({ ...options, only: ["count-variable"] }),
    onProgress: () => rounds++,
  });
  const after = { ...texts, ...Object.fromEntries(changes.map(({ file, after: text }) => [file, text])) };
  return { findings, codes: findings.map(({ code }) => code), rounds, after };
}

/** A module with one counted resource. */
export function countedModule({ count = "item_count", list = "items", type = "list(string)", description = "" } = {}) {
  return `variable "${count}" {
  type        = number
  description = ${JSON.stringify(description)}
}

variable "${list}" {
  type = ${type}
}

resource "terraform_data" "this" {
  count = var.${count}
}
`;
}

export function call(name, source, settings) {
  const lines = Object.entries(settings).map(([key, value]) => `  ${key} = ${value}\n`);
  return `module "${name}" {\n  source = "${source}"\n\n${lines.join("")}}\n`;
}
