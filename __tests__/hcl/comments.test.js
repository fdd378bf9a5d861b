import { tokenPattern } from "../../lib/hcl/edit/comments.ts";
import { parseDocument } from "../../lib/hcl/syntax/document.ts";
import { appendAfterBlock } from "../../lib/hcl/edit/layout.ts";
import { planTexts } from "../../lib/commands/migration.ts";

/** Has the engine make the edits, each given as the old text, the new one and perhaps more of the edit. */
async function editedWith(keepsComments, text, ...wishes) {
  const edits = wishes.map(([old, written, more]) => {
    const start = text.indexOf(old);
    return { file: "main.tf", start, end: start + old.length, text: written, ...more };
  });
  const run = ({ changed }) => (changed.length > 0 ? [] : [{ code: "x", at: edits[0], message: "", fix: { edits } }]);
  const transform = { id: "test", summary: "", reasons: { x: { why: "", help: "" } }, keepsComments, run };
  const { changes } = await planTexts({ "main.tf": text }, { transforms: [transform] });
  return changes[0]?.after;
}

const edited = (...args) => editedWith(true, ...args);

describe("a comment in replaced code", () => {
  test("goes above the line, in the file's style", async () => {
    const text = "a {\r\n\tb = [\r\n\t\tf( # one\r\n\t\tvar./* two */n),\r\n\t]\r\n}\r\n";
    expect(await edited(text, ["f( # one\r\n\t\tvar./* two */n)", "1"])).toBe(
      "a {\r\n\tb = [\r\n\t\t# one\r\n\t\t/* two */\r\n\t\t1,\r\n\t]\r\n}\r\n",
    );
  });

  test("never lands in a heredoc, another comment or another edit", async () => {
    const old = "var./* c */n";
    expect(await edited(`a = <<E\nx\n\${${old}}\nE\n`, [old, "1"])).toBe("/* c */\na = <<E\nx\n${1}\nE\n");
    expect(await edited(`a = /* x\n*/ ${old}\n`, [old, "1"])).toBe("/* c */\na = /* x\n*/ 1\n");
    expect(await edited(`a = f(\n) + ${old}\n`, ["f(\n)", "2"], [old, "1"])).toBe("/* c */\na = 2 + 1\n");
  });

  test("is not repeated if the fix copies it, but its twin is kept", async () => {
    const text = "a = 0\nb = x./* c */y\nc = z./* c */y\n";
    expect(await edited(text, ["0", "0 /* c */"], ["x./* c */y", "1"], ["z./* c */y", "2"])).toBe(
      "a = 0 /* c */\nb = 1\n/* c */\nc = 2\n",
    );
  });

  test("is not taken for copied because a longer comment or a string starts with it", async () => {
    const old = "f( # c\n)";
    expect(await edited(`a = ${old}\n`, [old, '"# c" # c d'])).toBe('# c\na = "# c" # c d\n');
    expect(await edited(`a = ${old}\n`, [old, '"http://a" # c'])).toBe('a = "http://a" # c\n');
  });

  test("goes if the edit says so, or the transform does not ask to keep it", async () => {
    expect(await editedWith(undefined, "a = 1 # c\n", [" # c", ""])).toBe("a = 1\n");
    expect(await edited("a = x./* c */y\n", ["x./* c */y", "1", { takesComments: true }])).toBe("a = 1\n");
  });
});

test.each(["var.n", "var . n", "var/** a **/./*\n*/n", "var # a\r\n // b\n.n"])("a token pattern finds %j", (text) => {
  expect(tokenPattern(/var \. (\w+)/).exec(text)?.[1]).toBe("n");
});

test.each([
  ["a {}", "a {}\n\nb {}"],
  ["a {} # c\r\n", "a {} # c\r\n\r\nb {}\r\n"],
  ["a {} /* c\n*/\n# d\n", "a {} /* c\n*/\n\nb {}\n# d\n"],
])("a block is added below %j", (text, expected) => {
  const file = parseDocument({ path: "main.tf", text }).root;
  const edit = appendAfterBlock(file, file.body.items[0], ["", "b {}"]);
  expect(text.slice(0, edit.start) + edit.text + text.slice(edit.end)).toBe(expected);
});
