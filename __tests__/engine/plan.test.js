import { planTexts } from "../../lib/commands/migration.ts";
import { each, findingOf, matches, together, transformOf } from "./support.js";

async function run(texts, transforms, settings = {}) {
  const migration = await planTexts(texts, { transforms, ...settings });
  return {
    ...migration,
    texts: { ...texts, ...Object.fromEntries(migration.changes.map(({ file, after }) => [file, after])) },
    outcomes: migration.findings.map(({ status, code }) => `${status} ${code}`),
  };
}

/** A fix for each match of `pattern`, with further edits. */
const withEdits = (pattern, text, more) =>
  transformOf((workspace) =>
    matches(workspace, pattern, text).map((edit) => findingOf([edit, ...more(workspace, edit)])),
  );

describe("a fix over several files", () => {
  const texts = { "a.txt": "OLD", "b.txt": "OLD OLD" };

  test("is made whole", async () => {
    const result = await run(texts, [together("OLD", "NEW")]);
    expect(result.texts).toEqual({ "a.txt": "NEW", "b.txt": "NEW NEW" });
    expect(result.findings).toMatchObject([{ file: "a.txt", touches: { length: 3 } }]);
  });

  test.each([
    ["is excluded", texts, { exclude: ["b.txt"] }, "not-writable"],
    ["has an ignore-file comment", { ...texts, "b.txt": "# tfshift-ignore-file\nOLD" }, {}, "ignored"],
    ["would not parse", { ...texts, "c.tf": "x = OLD\n" }, {}, "invalid-fix"],
  ])("is not made at all if one of them %s", async (_, given, settings, code) => {
    const { changes, outcomes } = await run(given, [together("OLD", "(")], settings);
    expect([changes, outcomes]).toEqual([[], [`skipped ${code}`]]);
  });
});

describe("rounds", () => {
  test("an overlapping fix waits for the next round", async () => {
    const unwrap = transformOf((workspace) =>
      ["f\\((.*)\\)", "g\\((\\w)\\)"].flatMap((pattern) =>
        matches(workspace, pattern, (_, inner) => `[${inner}]`).map((edit) => findingOf([edit])),
      ),
    );
    const { texts, outcomes } = await run({ "a.txt": "f(g(x))" }, [unwrap]);
    expect([texts["a.txt"], outcomes.length]).toEqual(["[[x]]", 2]);
  });

  test("an edit that several fixes share is made once", async () => {
    const header = () => [{ file: "a.txt", start: 0, end: 0, text: "header " }];
    const { texts } = await run({ "a.txt": "- OLD OLD" }, [withEdits("OLD", "NEW", header)]);
    expect(texts["a.txt"]).toBe("header - NEW NEW");
  });

  test("different insertions at one place are made in turn", async () => {
    const append = (workspace, { start }) => {
      const { length } = workspace.read("log.txt").text;
      return [{ file: "log.txt", start: length, end: length, text: `${start};` }];
    };
    const { texts } = await run({ "a.txt": "OLD OLD", "log.txt": "" }, [withEdits("OLD", "NEW", append)]);
    expect(texts["log.txt"]).toBe("0;4;");
  });

  test("transforms run until none has more to do, and positions are those from before", async () => {
    const transforms = [each("B", "C", "first"), each("A", "\n\nB", "second")];
    const { texts, findings } = await run({ "a.txt": "A\n  A" }, transforms);
    expect(texts["a.txt"]).toBe("\n\nC\n  \n\nC");
    expect(findings.map(({ line, column }) => `${line}:${column}`)).toEqual(["1:1", "1:1", "2:3", "2:3"]);
  });

  test("a skipped finding comes from the last round alone", async () => {
    const skip = transformOf((workspace) => matches(workspace, "X|Y").map((at) => findingOf([at], { fix: undefined })));
    const { findings } = await run({ "a.txt": "X\nY" }, [skip, each("X", "\n\n", "other")]);
    expect(findings).toMatchObject([{ status: "fixed" }, { status: "skipped", line: 2, help: "Do it by hand." }]);
  });

  test("a transform that never settles is stopped", async () => {
    const flip = each("A|B", (letter) => (letter === "A" ? "B" : "A"));
    await expect(run({ "a.txt": "A" }, [flip])).rejects.toThrow("The transform demo never stops");
  });

  test("many rounds in all are no fault while each fixes a site of its own", async () => {
    const first = transformOf(({ read }) => {
      const start = read("a.txt").text.indexOf("A");
      return start < 0 ? [] : [findingOf([{ file: "a.txt", start, end: start + 1, text: "B" }])];
    });
    expect((await run({ "a.txt": "A ".repeat(1200) }, [first])).texts["a.txt"]).toBe("B ".repeat(1200));
  });

  test("a transform that throws is named, with its stack", async () => {
    const broken = transformOf(() => JSON.parse("{"), "broken");
    await expect(run({}, [broken])).rejects.toThrow(/The transform broken failed.*--skip broken[^]*SyntaxError/);
  });
});

describe("a faulty fix", () => {
  test("that breaks a file is dropped alone, and found with few parses", async () => {
    const lines = Array.from({ length: 500 }, (_, index) => `a${index} = OLD${index}\n\n`);
    const fix = each("OLD(\\d+)", (_, number) => (["7", "400"].includes(number) ? "1 1" : "1"));
    const { texts, findings } = await run({ "a.tfvars": lines.join("") }, [fix]);
    expect(texts["a.tfvars"].match(/OLD\d+/g)).toEqual(["OLD7", "OLD400"]);
    expect(findings.filter(({ status }) => status === "skipped")).toMatchObject([
      { code: "invalid-fix", line: 15, message: expect.stringContaining("would break a.tfvars") },
      { code: "invalid-fix", line: 801 },
    ]);
  });

  test("that breaks a file only with another is the later one", async () => {
    const { texts, outcomes } = await run({ "a.tf": "x = AB\n" }, [each("A|B", "")]);
    expect([texts["a.tf"], outcomes]).toEqual(["x = B\n", ["fixed demo", "skipped invalid-fix"]]);
  });

  test.each([
    ["overlaps itself", { file: "a.txt", start: 1, end: 4, text: "" }, "overlap"],
    ["runs past the end", { file: "a.txt", start: 4, end: 99, text: "" }, "not in a.txt"],
    ["runs backwards", { file: "a.txt", start: 5, end: 4, text: "" }, "not in a.txt"],
    ["edits a missing file", { file: "gone.txt", start: 0, end: 0, text: "x" }, "cannot be read"],
  ])("that %s is dropped", async (_, edit, text) => {
    const { changes, findings } = await run({ "a.txt": "OLD text" }, [withEdits("OLD", "NEW", () => [edit])]);
    expect(changes).toEqual([]);
    expect(findings).toMatchObject([{ code: "invalid-fix", message: expect.stringContaining(text) }]);
  });

  test("that changes nothing is dropped", async () => {
    expect((await run({ "a.txt": "OLD" }, [each("OLD", "OLD")])).outcomes).toEqual(["skipped invalid-fix"]);
  });
});

describe("choices", () => {
  test("an unsafe fix, its notes and its steps need the option", async () => {
    const unsure = transformOf((workspace) =>
      matches(workspace, "OLD", "NEW").map((edit) =>
        findingOf([edit], { fix: { edits: [edit], unsafe: true }, notes: ["note"], nextSteps: ["step"] }),
      ),
    );
    const texts = { "a.txt": "OLD OLD" };
    expect(await run(texts, [unsure])).toMatchObject({ changes: [], nextSteps: [], findings: [{ notes: [] }, {}] });
    expect(await run(texts, [unsure], { unsafe: true })).toMatchObject({
      nextSteps: ["step"],
      findings: [{ status: "fixed", unsafe: true, notes: ["note"] }, {}],
    });
  });

  test("a review is asked once for each site, and shown that fix alone", async () => {
    const shown = [];
    const review = async ({ changes }) => shown.push(changes[0].after) !== 2;
    const { texts, outcomes } = await run({ "a.txt": "OLD OLD OLD" }, [each("OLD", "N")], { review });
    expect(shown).toEqual(["N OLD OLD", "OLD N OLD", "OLD OLD N"]);
    expect([texts["a.txt"], outcomes[1]]).toEqual(["N OLD N", "skipped declined"]);
  });

  test("sites in the text that one fix wrote are each reviewed", async () => {
    const review = async ({ finding }) => finding.message !== "p";
    const named = transformOf(
      (workspace) =>
        matches(workspace, "p|q", (letter) => letter).map((edit) =>
          findingOf([{ ...edit, text: "!" }], { message: edit.text }),
        ),
      "named",
    );
    expect((await run({ "a.txt": "A" }, [each("A", "(p q)"), named], { review })).texts["a.txt"]).toBe("(p !)");
  });

  test.each(["0.11", "latest", ""])("the target %j is refused", async (target) => {
    await expect(run({}, [], { target })).rejects.toThrow("The target has to be");
  });
});

describe("ignore comments", () => {
  const block = 'resource "a" "b" {\n  inner {\n    x = OLD\n  }\n}\n';

  test.each([
    ["the transform's id", `# tfshift-ignore: demo it is needed\n${block}`],
    ["one of several ids", `// tfshift-ignore: other, demo\n${block}`],
    ["no id", `# tfshift-ignore\n${block}`],
    ["more comments below", `# tfshift-ignore: demo\n# A server.\n${block}`],
    ["a block comment", `/*\n * tfshift-ignore: demo\n */\n${block}`],
    ["a BOM and CRLF", `\uFEFF# tfshift-ignore: demo\n${block}`.replaceAll("\n", "\r\n")],
    ["an inner block", block.replace("  inner", "  # tfshift-ignore: demo\n  inner")],
    ["the argument", block.replace("    x", "\t# tfshift-ignore: demo\n    x")],
    ["the file", `${block}\n# tfshift-ignore-file\n`],
  ])("keep a site: %s", async (_, text) => {
    expect((await run({ "a.tf": text }, [each("OLD", "NEW")])).outcomes).toEqual(["skipped ignored"]);
  });

  test.each([
    ["another id", `# tfshift-ignore: demo-two\n${block}`],
    ["a blank line between", `# tfshift-ignore: demo\n\n${block}`],
    ["the block before", `# tfshift-ignore: demo\nlocals {}\n${block}`],
    ["a string", `x = "# tfshift-ignore-file"\n${block}`],
  ])("do not keep a site: %s", async (_, text) => {
    expect((await run({ "a.tf": text }, [each("OLD", "NEW")])).outcomes).toEqual(["fixed demo"]);
  });
});

test("texts in memory have directories, whichever separator names them", async () => {
  const seen = [];
  const look = transformOf((workspace) => {
    seen.push(workspace.filesIn("a/b"), [".", "a", "a/b", "a/c"].map(workspace.exists));
    return [];
  });
  await run({ "a\\b\\x.tf": "", "./a/b/y.tf": "" }, [look]);
  expect(seen).toEqual([
    ["a/b/x.tf", "a/b/y.tf"],
    [true, true, true, false],
  ]);
});
