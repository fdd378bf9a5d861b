// `source = "modules/web"`, which needs `./` since 0.12.
import { insert } from "../../../../lib/core/source.ts";
import { attributeOf, blocksOf, stringValue } from "../../../../lib/hcl/syntax/query.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { rejected, suspected } from "../../find/rule.ts";

const LOCAL = /^\.\.?[/\\]/;
const HOSTED = /:|^(?:github\.com|bitbucket\.org|[^/]*\.(?:amazonaws|googleapis)\.com)\//;
const REGISTRY = /^(?:[^/]+\.[^/]+\/)?[\w-]+\/[\w-]+\/[a-z\d]+(?:\/\/.*)?$/;

export function* bareSource({ file, isDirectory }: FileIndex) {
  for (const { body } of blocksOf(file.body, "module")) {
    const node = attributeOf(body, "source")?.value;
    const source = stringValue(node);
    if (node?.kind !== "template" || source === undefined || LOCAL.test(source) || HOSTED.test(source)) continue;
    // Only a registry has versions.
    if (attributeOf(body, "version") || !isDirectory(source)) continue;
    const edit = /^\.\.?$/.test(source) ? insert(file, node.contentEnd, "/") : insert(file, node.contentStart, "./");
    if (REGISTRY.test(source) && !source.startsWith("modules/")) {
      const message = `\`${source}\` is a directory here, but Terraform looks for it in a registry.`;
      yield suspected(node, (fix) => fix.suggest("source-or-registry", message, edit));
    } else {
      const message = "The path of a local module has to start with `./` or `../`.";
      yield rejected(node, (fix) => fix.rewrite("bare-source", message, edit));
    }
  }
}
