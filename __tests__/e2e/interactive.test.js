import fs from "node:fs";
import path from "node:path";
import { readTree, writeTree } from "../support/files.js";
import { must, tfshift } from "./support.js";
import { MODULE, repository, terminal } from "./terminal-support.js";

/** What is still there of the three things that the fixes remove. A block and its reference count as two. */
function remains(directory) {
  const text = Object.values(readTree(directory)).join("\n");
  return text.match(/(?<=template_file(?:" "|\.))\w+|provider(?= "template")/g) ?? [];
}

describe("in a terminal", () => {
  async function answering(keys) {
    const directory = await repository();
    const session = await terminal(directory, "tfshift migrate --interactive");
    for (const [index, pressed] of keys.entries()) {
      await session.waitFor(`(${index + 1}/3) Make this fix`);
      await session.press(...pressed);
    }
    return { directory, screen: await session.waitFor("exit ") };
  }
  const [yes, no, all, quit] = ["y", "n", "a", "q"].map((key) => [key, "Enter"]);

  test("a fix over two files is one question, and yes to each is a plain migration", async () => {
    const { directory, screen } = await answering([yes, yes, yes]);
    expect(screen).toMatch(/--- a\/main\.tf[^?]*--- a\/outputs\.tf[^?]*\(1\/3\) Make this fix in 2 files/);
    expect(screen).toContain("exit 0");
    const plain = await repository();
    await must(tfshift(plain, ["migrate"]));
    expect(readTree(directory)).toEqual(readTree(plain));
    expect(remains(directory)).toEqual([]);
  });

  test("what depends on a declined fix is neither asked nor made", async () => {
    const { directory, screen } = await answering([no, yes]);
    expect(screen).not.toContain("(3/3)");
    expect(screen).toContain("[template-file/declined]");
    expect(remains(directory)).toEqual(["first", "first", "provider"]);
  });

  test("a accepts the rest", async () => {
    const { directory, screen } = await answering([all]);
    expect(screen).not.toContain("(2/3)");
    expect(remains(directory)).toEqual([]);
  });

  test.each([
    ["q", quit],
    ["Ctrl-D", ["C-d"]],
  ])("%s keeps what was accepted", async (_, keys) => {
    const { directory, screen } = await answering([yes, keys]);
    expect(screen).toContain("exit 0");
    expect(remains(directory)).toEqual(["second", "second", "provider"]);
  });

  test("Ctrl-C writes nothing", async () => {
    const { directory, screen } = await answering([yes, ["C-c"]]);
    expect(screen).toContain("exit 130");
    expect(readTree(directory)).toEqual(MODULE);
  });
});

describe("with answers on standard input", () => {
  test("an unknown answer is asked again, and standard output holds the report alone", async () => {
    const directory = await repository();
    const input = "what\n\nNo\r\n yes";
    const { code, stdout, stderr } = await tfshift(directory, ["migrate", "-i", "--format", "json"], { input });
    expect(code).toBe(0);
    expect(stderr.match(/\(1\/3\)/g)).toHaveLength(3);
    expect(JSON.parse(stdout).findings.slice(0, 2)).toMatchObject([{ code: "declined" }, { status: "fixed" }]);
    expect(remains(directory)).toEqual(["first", "first", "provider"]);
  });

  test("no input means no", async () => {
    const directory = await repository();
    const { code, stderr } = await tfshift(directory, ["migrate", "--interactive"]);
    expect([code, readTree(directory)]).toEqual([0, MODULE]);
    expect(stderr).toContain("The input ended");
  });

  test("a dry run prints the patch of the accepted fixes", async () => {
    const directory = await repository();
    const patch = await must(tfshift(directory, ["migrate", "--interactive", "--dry-run"], { input: "n\ny\n" }));
    expect(patch.match(/^-.*template_file.*/gm)).toEqual([
      '-data "template_file" "second" {',
      "-  value = data.template_file.second.rendered",
    ]);
    expect(readTree(directory)).toEqual(MODULE);
  });

  test("a read-only file is refused before the first question", async () => {
    const directory = await repository();
    fs.chmodSync(path.join(directory, "outputs.tf"), 0o444);
    const refused = await tfshift(directory, ["migrate", "--interactive"], { input: "a\n" });
    expect(refused).toEqual({
      code: 2,
      stdout: "",
      stderr: "tfshift: outputs.tf: It is read-only. Nothing was written.\n",
    });
  });

  test("the git guard refuses before the first question", async () => {
    const directory = await repository();
    writeTree(directory, { "providers.tf": `# Not committed.\n${MODULE["providers.tf"]}` });
    const refused = await tfshift(directory, ["migrate", "--interactive"], { input: "a\n" });
    expect(refused).toMatchObject({ code: 2, stdout: "" });
    expect(refused.stderr).toMatch(/^tfshift: providers\.tf has uncommitted changes[^\n]*\n$/);
    await must(tfshift(directory, ["migrate", "--interactive", "--allow-dirty"], { input: "a\n" }));
    expect(remains(directory)).toEqual([]);
  });
});
