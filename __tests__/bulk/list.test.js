import fs from "node:fs";
import path from "node:path";
import { redact, withoutCredentials } from "../../lib/commands/bulk/credentials.ts";
import { Folder } from "../../lib/commands/bulk/folder.ts";
import { entriesOfShard, listDigest, parseList, parseShard } from "../../lib/commands/bulk/list.ts";
import { scratch } from "../support/files.js";
import { remote } from "./support.js";

const cwd = scratch({ "a/main.tf": "", "odd:name/main.tf": "" });
const parse = (text) => parseList(Buffer.from(text), "list", cwd);
const names = (entries) => entries.map(({ name }) => name);

describe("a list", () => {
  test("may have a byte order mark, CRLF, comments and blank lines", () => {
    expect(names(parse("\uFEFFa\r\n\r\n# all\r\n  my repo  # mine\r\nc#\r\n-x"))).toEqual(["a", "my repo", "c#", "-x"]);
    expect(names(parse(Buffer.from("\uFEFFa\r\nb\r\n", "utf16le")))).toEqual(["a", "b"]);
  });

  test("tells paths from URLs", () => {
    const bare = remote();
    expect(parse(`-x\nodd:name\ngit@host:org/a.git\nfile:///srv/a\n${bare}`).map(({ source }) => source)).toEqual([
      { directory: path.join(cwd, "-x") },
      { directory: path.join(cwd, "odd:name") },
      { url: "git@host:org/a.git" },
      { url: "file:///srv/a" },
      { url: bare },
    ]);
  });

  test("takes each repository once, however it is spelt", () => {
    fs.symlinkSync("a", path.join(cwd, "link"));
    const spellings = [
      "https://Host/org/a",
      "https://token@host/org/a.git/",
      "git@host:org/a.git",
      "ssh://git@host/org/a",
    ];
    const others = ["https://host:8443/org/a", "https://host/other/a", "file:///a", "file:///a.git"];
    const lines = ["a", "./a/", "link", path.join(cwd, "a"), ...spellings, ...others];
    expect(names(parse(lines.join("\n")))).toEqual(["a", spellings[0], ...others]);
  });

  test("gives repositories of one name folders of their own, inside the work directory", () => {
    const entries = parse("x/infra\ny/infra\nhttps://me:secret@host/z/infra.git\nhttps://host/..\nhttps://host/-a%2Fb");
    const folders = entries.map((entry) => new Folder(cwd, entry).relative);
    expect(new Set(folders).size).toBe(5);
    expect(folders.map((folder) => folder.replace(/-\w{12}$/, ""))).toEqual(
      ["infra", "infra", "infra", "repository", "a_2Fb"].map((name) => `repositories/${name}`),
    );
  });

  test.each([
    ["# nothing\n", "list names no repository. Give a path or a git URL a line."],
    ["a\nb\0c", "list:2: This is not text. Give a path or a git URL a line."],
    ...["me:secret@host/a", "x:secret@host/a", "https//me:secret@host/a", "https:/me:secret@host/a"]
      .concat("secret@example.com/a", "https:/secret@example.com/a")
      .map((text) => [text, "list:1: This URL lacks its scheme, such as https://."]),
    ['"https://me:secret@host/a"', "list:1: A URL has to stand alone on its line, without quotes or spaces."],
    ["https://me:secret@host/a main", "list:1: A URL has to stand alone on its line, without quotes or spaces."],
  ])("refuses %j without quoting it", (text, message) => {
    expect(() => parse(text)).toThrow(new Error(message));
  });
});

describe("credentials", () => {
  test.each([
    ["https://me:secret@host/a", "https://host/a"],
    ["https://token@host:8443/a", "https://host:8443/a"],
    ["https://me:se@c/ret@host/a", "https://host/a"],
    ["https://me:se?cret@host/a", "https://host/a"],
    ["https://me@corp.example:sec/ret@host/a", "https://host/a"],
    ["https://host/a?private_token=secret", "https://host/a"],
    ["ssh://git:secret@host/a", "ssh://git@host/a"],
    ["ssh://git@host:2222/a", "ssh://git@host:2222/a"],
    ["https://host:8443/@org/a", "https://host:8443/@org/a"],
    ["git@host:org/a", "git@host:org/a"],
  ])("%s is shown as %s", (url, shown) => {
    expect(withoutCredentials(url)).toBe(shown);
  });

  test("leave messages, also when decoded or on their own", () => {
    const message = "no access to 'https://you:other@elsewhere/b': bad token long/secret or long%2Fsecret for me";
    expect(redact(message, "https://me:long%2Fsecret@host/a")).toBe(
      "no access to 'https://elsewhere/b': bad token *** or *** for me",
    );
  });
});

describe("shards", () => {
  const entries = parse(Array.from({ length: 11 }, (_, index) => `https://host/r${index}`).join("\n"));
  const deal = (list) => [1, 2, 3].map((index) => names(entriesOfShard(list, { index, count: 3 })).toSorted());

  test("split the list evenly, whatever its order", () => {
    expect(deal(entries).map(({ length }) => length)).toEqual([4, 4, 3]);
    expect(new Set(deal(entries).flat())).toEqual(new Set(names(entries)));
    expect(deal(entries.toReversed())).toEqual(deal(entries));
    expect(listDigest(entries.toReversed())).toBe(listDigest(entries));
    expect(listDigest(entries.slice(1))).not.toBe(listDigest(entries));
  });

  test.each(["0/2", "3/2", "1", "1/0", "a/b", "-1/2", "1.5/2"])("%s is no shard", (text) => {
    expect(() => parseShard(text)).toThrow("--shard has to be I/N");
  });
});
