// `source = "modules/web"`, which needs `./` since 0.12.
import type { Block } from "../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../lib/hcl/syntax/document.ts";
import { attributeOf, stringValue } from "../../lib/hcl/syntax/query.ts";
import { insert } from "../../lib/core/source.ts";
import { rejected, type Site, suspected } from "./site.ts";

const LOCAL = /^\.\.?[/\\]/;
const HOSTED = /:|^(?:github\.com|bitbucket\.org|[^/]*\.(?:amazonaws|googleapis)\.com)\//;
const REGISTRY = /^(?:[^/]+\.[^/]+\/)?[\w-]+\/[\w-]+\/[a-z\d]+(?:\/\/.*)?$/;

export function sourceSites(file: Document, { type, body }: Block, isDirectory: (source: string) => boolean): Site[] {
  const node = type === "module" ? attributeOf(body, "source")?.value : undefined;
  const source = stringValue(node);
  if (node?.kind !== "template" || source === undefined || LOCAL.test(source) || HOSTED.test(source)) return [];
  // Only a registry has versions.
  if (attributeOf(body, "version") || !isDirectory(source)) return [];
  const edits = [/^\.\.?$/.test(source) ? insert(file, node.contentEnd, "/") : insert(file, node.contentStart, "./")];
  if (REGISTRY.test(source) && !source.startsWith("modules/")) {
    const message = `\`${source}\` is a directory here, but Terraform looks for it in a registry.`;
    return [suspected(node, { code: "source-or-registry", message, edits, unsafe: true })];
  }
  const message = "The path of a local module has to start with `./` or `../`.";
  return [rejected(node, { code: "bare-source", message, edits })];
}
