// Terraform and OpenTofu apply each fixture, tfshift migrates it, and the plan holds only moves.
import fs from "node:fs";
import path from "node:path";
import { fixturesOf } from "../support/fixtures.js";
import { judge } from "./judge.js";
import { must, scratch, terraform, tfshift } from "./support.js";

const fixtures = fixturesOf("null-resource").filter(({ output, judged = true }) => judged && fs.existsSync(output));

const ON_OPENTOFU_TOO = new Set(["trigger-types", "provider-declarations", "with-for-each"]);

const runs = fixtures.flatMap((fixture) =>
  ["terraform", ...(ON_OPENTOFU_TOO.has(fixture.name) ? ["tofu"] : [])].map((binary) => [
    fixture.name,
    binary,
    fixture,
  ]),
);

test.concurrent.each(runs)("%s, judged by %s", async (_name, binary, fixture) => {
  const [applied] = await judge(fixture, { binary });
  expect(await must(terraform(applied, ["providers"], { binary }))).not.toContain("hashicorp/null");
});

test.concurrent.each(["terraform", "tofu"])(
  "on %s, provisioners run when they did, and not on the move",
  async (binary) => {
    const directory = scratch(fixtures.find(({ name }) => name === "lifecycle").input);
    const run = (...args) => must(terraform(directory, args, { binary }));
    const log = path.join(directory, "log");
    /** What the provisioners wrote during the command. */
    const logOf = async (...args) => {
      fs.writeFileSync(log, "");
      await run(...args, "-auto-approve");
      return fs.readFileSync(log, "utf8").split("\n").filter(Boolean);
    };
    await run("init");
    expect(await logOf("apply")).toEqual(["register a", "announce"]);

    await must(tfshift(directory, ["migrate", "--also", "null-resource"]));
    await run("init");
    expect(await logOf("apply")).toEqual([]);
    expect(await run("state", "pull")).not.toContain("hashicorp/null");

    expect(await logOf("apply", "-var=since=2030")).toEqual([]);
    expect(await logOf("apply", "-var=host=b")).toEqual(["deregister a 2020", "register b", "announce"]);
    expect(await logOf("destroy", "-var=host=b")).toEqual(["deregister b 2020"]);
  },
);
