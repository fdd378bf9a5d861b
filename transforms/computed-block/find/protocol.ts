// Which plugin protocol a module's binary serves. Nested attributes stop a provider from loading on 5,
// while typed attributes are right on both, so any sign of 5 wins and doubt means 5.
import type { GoModule } from "../../../lib/go/module.ts";
import { callOf, callTo } from "../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { fieldOf, follow } from "../../../lib/go/follow.ts";
import { termOf } from "../../../lib/go/terms.ts";
import { packageNameOf } from "../../../lib/go/syntax/text.ts";
import { memoize } from "../../../lib/core/memo.ts";
import type { SourceFile } from "../../../lib/core/source.ts";
import { FRAMEWORK } from "./framework.ts";

export interface Protocol {
  readonly version: 5 | 6;
  readonly isGuess: boolean;
}

export const TEST_SUPPORT = /(^|\/)(acc_?tests?|acceptance|test_?(utils?|helpers?|data|ing)|tests?)(\/|\.go$)/;

const mayServe = memoize(({ text }: SourceFile) => text.includes("Serve") && /\.(Serve|DowngradeServer)\(/.test(text));

export const protocolOf = memoize((module: GoModule): Protocol => {
  const chosen = module.workspace.options.protocol;
  if (chosen) return { version: chosen, isGuess: false };
  const signs = module
    .sources()
    .filter(
      (file) => mayServe(file) && !TEST_SUPPORT.test(file.path.slice(module.root === "." ? 0 : module.root.length)),
    )
    .flatMap((file) => module.treeOf(file)?.search(/\b(Serve|DowngradeServer)\(/g) ?? [])
    .flatMap(({ parent }) => (parent && servedBy(module, parent)) ?? []);
  const manifest = /"protocol_versions"\s*:\s*\[([^\]]*)\]/.exec(
    module.read("terraform-registry-manifest.json")?.text ?? "",
  );
  if (manifest?.[1]) signs.push(manifest[1].includes('"5') ? 5 : 6);
  return { version: signs.length === 0 || signs.includes(5) ? 5 : 6, isGuess: signs.length === 0 };
});

function servedBy(module: GoModule, callee: GoNode): 5 | 6 | undefined {
  const path = module.qualifiedName(callee)?.package ?? "";
  if (/\/(tf5server|tf6to5server)$/.test(path)) return 5;
  if (path.endsWith("/tf6server")) return packageNameOf(callee.file) === "main" ? 6 : undefined;
  const options = path === `${FRAMEWORK}/providerserver` ? callOf(callTo(callee))?.args[2] : undefined;
  if (!options) return undefined;
  const { node, state } = fieldOf(module, follow(module, termOf(options)), "ProtocolVersion");
  return state === "zero" || (!state && /^[06]$/.test(node.text)) ? 6 : 5;
}
