// The list of repositories: a path or a git URL on each line.
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { UsageError } from "../../core/errors.ts";
import { withoutCredentials } from "./credentials.ts";

export interface Entry {
  /** As listed, less any credentials. */
  readonly name: string;
  /** The same for every spelling of one repository. */
  readonly identity: string;
  /** A URL may hold credentials: it goes to git and nowhere else. */
  readonly source: { readonly url: string } | { readonly directory: string };
}

/** A scheme, or scp's `host:path`, in which git takes a single letter for a Windows drive. */
const URL_START = /^(?:[a-z][\w+.-]*:\/\/|[^\s/\\:]{2,}:)/i;

/** `user:token@host/path`, which git would read as a path on the host `user`. */
const SCHEMELESS_CREDENTIALS = /^[^\s/\\:@]{2,}:(?![/\\]|:\w+:\/\/)\S*@/;

/** What a slip in the scheme leaves of a URL with credentials: `https//user:token@host`, or `token@example.com/path`. */
const MISTYPED_CREDENTIALS = /(?:^|\/)[^\s/\\:@]+:[^\s/\\@]+@|^(?:https?[:;/]+)?[^\s/\\:@]+@[\w.-]+\.[a-z]{2,}\//i;

/** Later spellings of a repository that is listed already are left out. */
export function parseList(bytes: Buffer, listName: string, cwd: string): Entry[] {
  // Windows PowerShell redirects into UTF-16. Either decoder drops the byte order mark.
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
  const entries = new Map<string, Entry>();
  for (const [index, whole] of text.split(/\r\n?|\n/).entries()) {
    const line = whole.replace(/(?:^|\s)#.*/, "").trim();
    if (line === "") continue;
    const exists = fs.existsSync(path.resolve(cwd, line));
    const isUrl = URL_START.test(line) && !exists;
    const fault = exists ? undefined : faultOf(line, isUrl);
    // The line itself is not quoted, since it may hold a secret.
    if (fault !== undefined) throw new UsageError(`${listName}:${index + 1}: ${fault}`);
    const entry = isUrl ? remoteEntry(line) : localEntry(line, cwd);
    if (!entries.has(entry.identity)) entries.set(entry.identity, entry);
  }
  if (entries.size === 0) throw new UsageError(`${listName} names no repository. Give a path or a git URL a line.`);
  return [...entries.values()];
}

function faultOf(line: string, isUrl: boolean): string | undefined {
  if (/(?!\t)\p{Cc}/u.test(line)) return "This is not text. Give a path or a git URL a line.";
  if ((isUrl && SCHEMELESS_CREDENTIALS.test(line)) || (!line.includes("://") && MISTYPED_CREDENTIALS.test(line))) {
    return "This URL lacks its scheme, such as https://.";
  }
  if (line.includes("://") && !line.startsWith("file://") && (!isUrl || /\s|^[^a-z]/i.test(line))) {
    return "A URL has to stand alone on its line, without quotes or spaces.";
  }
  return undefined;
}

function remoteEntry(url: string): Entry {
  const name = withoutCredentials(url);
  const [, host, repository] = /^(?!file:)(?:[^/]*\/\/)?(?:[^/@]*@)?([^/:]+(?::\d+(?=\/))?)[:/]+(.*)/.exec(name) ?? [];
  const identity = host && repository ? `${host.toLowerCase()}/${repository.replace(/(?:\.git)?\/*$/, "")}` : name;
  return { name, identity, source: { url } };
}

function localEntry(name: string, cwd: string): Entry {
  const absolute = path.resolve(cwd, name.replace(/^~(?=[\\/]|$)/, os.homedir));
  const directory = fs.existsSync(absolute) ? fs.realpathSync.native(absolute) : absolute;
  const isBare = ["HEAD", "objects", "refs"].every((part) => fs.existsSync(path.join(directory, part)));
  return { name, identity: directory, source: isBare ? { url: directory } : { directory } };
}

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

export function parseShard(text: string): Shard {
  const [, index = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.map(Number) ?? [];
  if (index < 1 || index > count) {
    throw new UsageError(`--shard has to be I/N, with I from 1 to N, such as 2/4, not "${text}".`);
  }
  return { index, count };
}

/** Deals the entries out by name, so that every machine agrees even if their lists are in different orders. */
export function entriesOfShard(entries: readonly Entry[], { index, count }: Shard): Entry[] {
  const dealt = new Set(sortedNames(entries).filter((_, position) => position % count === index - 1));
  return entries.filter(({ name }) => dealt.has(name));
}

/** Tells whether two shards were dealt from one list. */
export function listDigest(entries: readonly Entry[]): string {
  return digest(sortedNames(entries).join("\n"));
}

function sortedNames(entries: readonly Entry[]): string[] {
  return entries.map(({ name }) => name).toSorted();
}

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}
