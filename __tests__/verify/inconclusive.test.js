// What two plans alone cannot show is no pass.
import path from "node:path";
import { verifyPlanFiles } from "../../lib/commands/verify/index.ts";
import { withoutSecrets } from "../../lib/commands/verify/messages.ts";
import { compared, overallVerdict } from "../../lib/commands/verify/result.ts";
import { scratch } from "../support/files.js";
import { plan, resource } from "./plans.js";

const IDLE = resource("a.b", "no-op");

function verifyPlans(before, after) {
  const texts = [before, after].map((parts) => JSON.stringify({ resource_changes: [IDLE], ...parts }));
  const directory = scratch({ "a.json": texts[0], "b.json": texts[1] });
  return verifyPlanFiles(path.join(directory, "a.json"), path.join(directory, "b.json"));
}

test.each([
  ['the action "teleport"', [resource("a.b", "teleport")], {}],
  ['the mode "list"', [resource("a.b", "no-op", {}, { mode: "list" })], {}],
  ['the part "deferred_changes"', [IDLE], { deferred_changes: [{ reason: "unknown" }] }],
])("%s is not known, even in both plans", (kind, resources, rest) => {
  const result = compared(plan(resources, rest), plan(resources, rest), []);
  expect(result).toMatchObject({ verdict: "inconclusive", notes: [expect.stringContaining(kind)] });
});

test("an action's secret argument differs without being shown", () => {
  const invoking = (token) =>
    plan([IDLE], {
      action_invocations: [{ address: "action.x.y", config_values: { token }, config_sensitive: { token: true } }],
    });
  expect(compared(invoking("hunter2"), invoking("hunter2"), []).verdict).toBe("same");
  const result = compared(invoking("hunter2"), invoking("hunter3"), []);
  expect(result.verdict).toBe("different");
  expect(JSON.stringify(result)).not.toContain("hunter");
});

describe("a template that only the first plan has", () => {
  const address = "data.template_file.t";
  const read = {
    prior_state: { values: { root_module: { resources: [{ address, mode: "data", values: { rendered: "x" } }] } } },
  };
  const calling = (reference) => ({
    configuration: {
      root_module: {
        module_calls: {
          m: {
            expressions: { text: { references: [reference] } },
            module: {
              resources: [
                { address: "a.b", provisioners: [{ expressions: { command: { references: ["var.text"] } } }] },
              ],
            },
          },
        },
      },
    },
  });
  const deferred = resource(address, "read", {}, { mode: "data", after_unknown: { rendered: true } });

  test.each([
    ["same", "is read", { ...read, ...calling("data.other.t") }],
    ["inconclusive", "is unknown", { resource_changes: [IDLE, deferred] }],
    ["inconclusive", "goes to a module's provisioner", { ...read, ...calling(`${address}[0].rendered`) }],
    ["inconclusive", "may go there through a local", { ...read, ...calling("local.text") }],
  ])("is %s if it %s", (verdict, _, before) => {
    expect(verifyPlans(before, {})).toMatchObject({
      verdict,
      sites: { changed: 1, compared: Number(verdict === "same") },
    });
  });
});

describe("a text that an object may ignore", () => {
  const address = "data.template_file.t";
  const using = (reference) => ({ references: [reference] });
  const before = (input, output) => ({
    prior_state: { values: { root_module: { resources: [{ address, mode: "data", values: { rendered: "x" } }] } } },
    configuration: {
      root_module: {
        outputs: { o: { expression: using(output) } },
        resources: [
          { address: "a.b", expressions: { input: using(input) } },
          { address: "data.other.t", expressions: { text: using(address) } },
        ],
      },
    },
  });

  test.each([
    ["inconclusive", "no-op", address, "a.b.input"],
    ["inconclusive", "update", "local.text", "a.b.input"],
    ["inconclusive", "no-op", "data.other.t", "a.b.input"],
    ["same", "no-op", address, address],
    ["same", "delete,create", "local.text", "a.b.input"],
  ])("is %s on %s of one that takes %s, with an output of %s", (verdict, action, input, output) => {
    const parts = {
      resource_changes: [resource("a.b", action, { input: "x" })],
      output_changes: { o: { actions: ["no-op"], before: "x", after: "x" } },
    };
    expect(verifyPlans({ ...before(input, output), ...parts }, parts).verdict).toBe(verdict);
  });
});

test("a copy of a plan verifies nothing", () => {
  const parts = { timestamp: "2030-01-01T00:00:00Z" };
  expect(verifyPlans(parts, parts)).toMatchObject({ verdict: "inconclusive", basis: "unchanged" });
});

test("the time is linear in the number of resources", () => {
  const secondsFor = (length) => {
    const addresses = Array.from({ length }, (_, index) => `a.r${index}`);
    const parts = {
      resource_changes: addresses.map((address) => resource(address, "no-op")),
      configuration: { root_module: { resources: addresses.map((address) => ({ address })) } },
    };
    const start = process.cpuUsage();
    expect(verifyPlans(parts, parts).verdict).toBe("same");
    return process.cpuUsage(start).user;
  };
  expect(secondsFor(2000) * 30).toBeGreaterThan(secondsFor(20_000));
});

test.each([
  [["same", "failed", "different"], "different"],
  [["same", "inconclusive", "failed"], "failed"],
  [["same", "inconclusive"], "inconclusive"],
  [[], "inconclusive"],
  [["same"], "same"],
])("%j is %s in all", (verdicts, verdict) => {
  expect(overallVerdict(verdicts)).toBe(verdict);
});

test("an error keeps its code and its paths, but no value, also where a line is wrapped", () => {
  const message = (shown, quoted, known) => `  on main.tf line 6, in resource "pass" "word":
   6:   input = tonumber(local.text)
    │ local.text is ${shown}
    │ path.module is "modules/app"

cannot convert ${quoted} to number, nor ${known}; see key "other".`;
  expect(withoutSecrets(message('"my pass word"', '"PASS\nWORD"', "open\nsesame"), ["open sesame"])).toBe(
    message("(sensitive value)", "(sensitive value)", "(sensitive value)"),
  );
});
