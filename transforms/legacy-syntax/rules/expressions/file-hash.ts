// `md5(file(path))` and its kin. `file` now takes only UTF-8, and the functions that read the file themselves take any bytes.
import { replace } from "../../../../lib/core/source.ts";
import { endsInHeredoc } from "../../../../lib/hcl/edit/layout.ts";
import { unwrap } from "../../../../lib/hcl/syntax/query.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { mayBeOld, suspected } from "../../find/rule.ts";

const OF_BYTES = /^(?:md5|sha1|sha256|sha512|base64sha256|base64sha512|base64encode)$/;
const BINARY = /\.(?:zip|gz|tgz|bz2|xz|jar|war|png|jpe?g|ico|pfx|p12|der|exe)$/i;

export function* fileHash({ file, calls }: FileIndex) {
  for (const { node } of calls) {
    if (!OF_BYTES.test(node.name) || node.args.length !== 1) continue;
    const read = unwrap(node.args[0] ?? node);
    const path = read.kind === "call" && read.name === "file" && !read.expands ? read.args[0] : undefined;
    if (!path) continue;
    const last = path.kind === "template" ? path.parts.at(-1) : undefined;
    const isBinary = last?.kind === "text" && BINARY.test(last.value);
    const name = `file${node.name.replace("encode", "")}`;
    yield suspected(node, (fix, { era }) => {
      if (!isBinary && !mayBeOld(era)) return;
      fix.rewrite("kept-meaning", `\`file\` now rejects bytes that are not UTF-8, and \`${name}\` does not.`, [
        replace(file, { start: node.start, end: path.start }, `${name}(`),
        replace(file, { start: path.end, end: node.end }, endsInHeredoc(path) ? "\n)" : ")"),
      ]);
    });
  }
}
