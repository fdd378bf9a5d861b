import fs from "node:fs";
import path from "node:path";
import { fleetOf, mergeFleets, missingShards, parseFleet } from "../../lib/commands/bulk/fleet.ts";
import { Folder } from "../../lib/commands/bulk/folder.ts";
import { parseList } from "../../lib/commands/bulk/list.ts";
import { failure, needsPerson } from "../../lib/commands/bulk/outcome.ts";
import { renderFleet } from "../../lib/commands/bulk/report/index.ts";
import { migrateRepository } from "../../lib/commands/bulk/repository.ts";
import { transforms } from "../../transforms/index.ts";
import { scratch, writeTree } from "../support/files.js";

// The files in stored/ are as a release wrote them. Add new ones; never change these.
const stored = (name) => fs.readFileSync(path.join(import.meta.dirname, "stored", name), "utf8");
const sample = parseFleet(stored("fleet-v1.json"), "fleet-v1.json");

describe("stored files", () => {
  test("a version 1 report opens with nothing lost", () => {
    expect(JSON.parse(renderFleet(sample, "json", false))).toMatchObject(JSON.parse(stored("fleet-v1.json")));
  });

  test("a version 1 progress file is resumed", async () => {
    const workdir = scratch();
    const [entry] = parseList(Buffer.from("https://git.example/platform/web.git"), "list", workdir);
    const folder = new Folder(workdir, entry);
    writeTree(workdir, { "repositories/web-7839ec1fe925/progress.json": stored("progress-v1.json") });
    writeTree(folder.clone, { "main.tf": "new\n" });
    const settings = {
      transforms: transforms.filter(({ id }) => id === "template-file"),
      countStyle: "length",
      outsideCallers: true,
    };
    const noCloning = (step) => expect(step).not.toBe("cloning");
    expect(
      await migrateRepository(entry, settings, { release: "9.0.0", workdir, dryRun: false }, noCloning),
    ).toMatchObject({
      status: "migrated",
      resumed: true,
      fixed: 2,
      pushed: true,
      templateProvider: "freed",
    });
  });

  test.each([
    ["{", "x.json is not a JSON report of tfshift bulk: it is not JSON."],
    ["null", ".version is missing or wrong."],
    ['{"version":2}', "x.json has format version 2, and this tfshift reads up to 1. Upgrade tfshift."],
    ['{"version":1,"findings":[]}', ".repositories is missing or wrong."],
    [
      stored("fleet-v1.json").replace(/"status": "\w+"/, '"status": "<b>"'),
      ".repositories[0].status is missing or wrong.",
    ],
  ])("a bad report is refused (%#)", (text, message) => {
    expect(() => parseFleet(text, "x.json")).toThrow(message);
  });
});

describe("a verified fleet", () => {
  const [first] = sample.repositories;
  const verification = { verdict: "different", changed: 3, compared: 2, problems: ["main.tf:4: boot differs."] };
  const repositories = [{ ...first, verification, needsPerson: needsPerson({ ...first, verification }) }];
  const fleet = parseFleet(renderFleet(fleetOf({ dryRun: false, repositories }), "json", false), "fleet.json");

  test.each(["text", "markdown", "html"])("shows the verdicts and what differs as %s", (format) => {
    const report = renderFleet(fleet, format, false);
    expect(report).toContain("Verified offline: 0 same, 1 different, 0 inconclusive. Compared 2 of 3 changed sites.");
    expect(report).toContain("Samples are evidence, not a plan");
    expect(report).toContain("boot differs.");
  });
});

describe("merging", () => {
  const shard = (index, repositories, { dryRun = false, list = "abc", count = 3 } = {}) => ({
    file: `${index}.json`,
    fleet: fleetOf({ dryRun, shards: { list, count, included: [index] }, repositories }),
  });
  const [first, ...rest] = sample.repositories;

  test("gives the totals of one run, and knows which shards are missing", () => {
    const partial = mergeFleets([shard(3, rest), shard(1, [first])]);
    expect([partial.summary, partial.reasons]).toEqual([sample.summary, sample.reasons]);
    expect(missingShards(partial)).toEqual([2]);
    expect(renderFleet(partial, "text", false)).toContain("Of 3 shards, this report lacks 2.");
    expect(missingShards(mergeFleets([{ file: "partial.json", fleet: partial }, shard(2, [])]))).toEqual([]);
  });

  test("lets a retry replace a failure", () => {
    expect(mergeFleets([shard(1, [failure(first.name, "", "Down")]), shard(1, [first])]).repositories).toEqual([first]);
  });

  test.each([
    [{ dryRun: true }, "only one of them is of a dry run"],
    [{ list: "other" }, "they are shards of different lists"],
    [{ count: 4 }, "they split the list into different numbers of shards"],
  ])("refuses a report with %j", (difference, message) => {
    expect(() => mergeFleets([shard(1, []), shard(2, [], difference)])).toThrow(
      `1.json and 2.json cannot be merged: ${message}.`,
    );
  });
});

describe("the fleet report", () => {
  test.each(["text", "markdown"])("in %s says who is free, who needs a person and why", (format) => {
    expect(renderFleet(sample, format, false).replaceAll(path.sep + "report.json", "/report.json")).toMatchSnapshot();
  });

  test("ranks reasons by repositories before sites", () => {
    const reason = (code, sites) => ({ transform: "t", code, sites });
    const repositories = [[reason("many", 50), reason("wide", 1)], [reason("wide", 2)]].map((reasons) => ({
      ...sample.repositories[0],
      reasons,
    }));
    expect(fleetOf({ dryRun: false, repositories }).reasons).toEqual([
      { ...reason("wide", 3), repositories: 2 },
      { ...reason("many", 50), repositories: 1 },
    ]);
  });

  test("asks for no person for an ignored site", () => {
    expect(needsPerson({ templateProvider: "unused", reasons: [{ code: "ignored" }] })).toBe(false);
    expect(needsPerson({ templateProvider: "unused", reasons: [{ code: "parse-error" }] })).toBe(true);
  });

  test("keeps users' text as text", () => {
    const odd = "<img src=x>|`\x1b[2J";
    const reasons = [{ transform: odd, code: odd, sites: 1, at: odd, message: odd, help: odd }];
    const stuck = {
      ...sample.repositories[0],
      name: odd,
      branch: odd,
      folder: odd,
      needsPerson: true,
      reasons,
      templateProviderUses: [odd],
    };
    const fleet = fleetOf({ dryRun: false, repositories: [failure(odd, odd, odd), stuck] });
    expect(renderFleet(fleet, "text", false)).not.toContain("\x1b");
    expect(renderFleet(fleet, "html", false)).not.toContain("<img");
    expect(renderFleet(fleet, "markdown", false)).not.toMatch(/(?<!\\)<img|>\|/);
  });
});
