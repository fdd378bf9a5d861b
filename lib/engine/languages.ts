import { hcl } from "../hcl/edit/language.ts";
import { isConfigFile, isHclFile } from "../terraform/file-kinds.ts";
import type { Language } from "../core/transform.ts";

/** Templates and the like: the transform that edits one answers for it. */
const plainText: Language = { check: () => undefined, tidy: () => [], enclosingStarts: () => [] };

/** Whether a file makes its directory a Terraform module or a Go package. */
export function isCodeFile(path: string): boolean {
  return isConfigFile(path) || path.endsWith(".go");
}

export async function languageOf(path: string): Promise<Language> {
  if (isHclFile(path)) return hcl;
  if (!path.endsWith(".go")) return plainText;
  const { loadGoLanguage } = await import("../go/language.ts");
  return loadGoLanguage();
}
