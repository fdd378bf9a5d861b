// What several rules write.
import { type Edit, insert, replace, type Span, textOf } from "../../../lib/core/source.ts";
import { quote } from "../../../lib/hcl/edit/layout.ts";
import type { Block } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { isName } from "../../../lib/hcl/syntax/scanner.ts";
import { nameOfItem, nameSpan } from "../find/items.ts";
import type { SyntaxFix } from "./syntax-fix.ts";

/** Turns a block into an argument. */
export function objectEdits(file: Document, { typeEnd, body }: Block): Edit[] {
  return [
    insert(file, typeEnd, typeEnd === body.start ? " = " : " ="),
    ...body.items.flatMap((item) => {
      const [name, span] = [nameOfItem(item), nameSpan(item)];
      const needsQuotes = file.text[span.start] !== '"' && (!isName(name) || name === "for");
      return [
        ...(needsQuotes ? [replace(file, span, quote(name))] : []),
        ...(item.kind === "block" ? objectEdits(file, item) : []),
      ];
    }),
  ];
}

export function quoteKey(fix: SyntaxFix, file: Document, key: Span): void {
  const text = textOf(file, key);
  fix.rewrite("legacy-name", `The key \`${text}\` needs quotes.`, replace(file, key, quote(text)));
}

export function refuseName(fix: SyntaxFix, name: string): void {
  const message = `${quote(name)} is not a valid name: one starts with a letter or \`_\`, and has no dots, slashes or spaces.`;
  const help =
    "Rename it and its references. A resource or a module also has to be moved in the state, while still on 0.11.";
  fix.refuse("no-modern-form", message, { help });
}

/** Makes the `}` before `next` a `~}`, which swallows the line end that a heredoc needs after it. */
export function stripAfter(file: Document, next: Span): Edit {
  return insert(file, next.start - 1, file.text[next.start - 2] === "~" ? "" : "~");
}
