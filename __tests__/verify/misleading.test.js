// Plans that could pass for the same, or give a secret away, if they were taken at their word.
import { unstableBetween } from "../../lib/commands/verify/compare.ts";
import { parsePlan } from "../../lib/commands/verify/plan.ts";
import { renderVerification, summaryOf } from "../../lib/commands/verify/report.ts";
import { compared, unplannedMigration } from "../../lib/commands/verify/result.ts";
import { withoutSecrets } from "../../lib/commands/verify/messages.ts";
import { holdsSecret, secretsOfState } from "../../lib/commands/verify/secrets.ts";
import { configuring, plan, resource } from "./plans.js";

const compare = (before, after, rest) => compared(plan(before, rest), plan(after, rest), []);
const parse = (json) => parsePlan(JSON.stringify(json), "p.json");
const withState = (...resources) => ({ prior_state: { values: { root_module: { child_modules: [{ resources }] } } } });
const text = (x, rest) => plan([resource("a.b", "update", { x })], rest);

describe("a text that changes by itself", () => {
  const verdict = (first, migrated, again) => compared(first, migrated, [], unstableBetween(first, again)).verdict;

  test.each([
    ["token 2\nrun a", "same"],
    ["token 2\nrun b", "different"],
    ["token 2\nrun a\n", "different"],
  ])("is still compared in its other lines: %j", (migrated, expected) => {
    expect(verdict(text("token 1\nrun a"), text(migrated), text("token 3\nrun a"))).toBe(expected);
  });

  test("is not excused by the time of the plan", () => {
    const at = (second, word) =>
      text(`${word} 2030-01-01T00:00:0${second}Z`, { timestamp: `2030-01-01T00:00:0${second}Z` });
    expect(verdict(at(1, "a"), at(2, "b"), at(3, "a"))).toBe("different");
  });
});

describe("an object that neither plan changes", () => {
  const [one, two] = [1, 2].map((x) => [resource("a.b", "no-op", { x })]);

  test("differs if the second plan was made after an apply", () => {
    const result = compare(one, two);
    expect(result).toMatchObject({ verdict: "different", differences: [{ attributes: [{ path: "x" }] }] });
    expect(result.notes.join()).toContain("two states");
  });

  test("does not if the provider computes the value or has just read it anew", () => {
    expect(compare(one, two, configuring("y")).verdict).toBe("same");
    expect(compare(one, two, { resource_drift: [{ address: "a.b" }] }).verdict).toBe("same");
  });
});

describe("a plan of less than the whole state", () => {
  const state = withState({ address: "a.b", mode: "managed" }, { address: "a.c", mode: "managed" });

  test("lists what it leaves out", () => {
    const targeted = [resource("a.b", "no-op")];
    expect(compare(targeted, targeted, state).uncompared).toEqual([{ address: "a.c", path: "", reason: "omitted" }]);
  });

  test("is refused if that is everything", () => {
    expect(() => parse({ format_version: "1.2", output_changes: {}, ...state })).toThrow("-refresh-only");
    expect(() => parse({ planned_values: { outputs: { o: { value: 1 } } } })).toThrow("neither resource_changes");
  });
});

describe("a plan that a script has cut down", () => {
  test("needs no version, no modes and no idle objects", () => {
    const before = parse({ resource_changes: [{ address: 'module.m["k"].data.t.x', change: { actions: ["read"] } }] });
    const after = parse({
      resource_changes: [{ address: "a.c", previous_address: "a.b", change: { actions: ["no-op"] } }],
    });
    expect(compared(before, after, [])).toMatchObject({ verdict: "same", moves: [{ from: "a.b", to: "a.c" }] });
  });

  test("cannot steer the terminal", () => {
    const result = compare(
      [resource("a.\x1b[2J", "update")],
      [resource("a.\x1b[2J", "update"), resource("b.\x1b", "\x1b")],
    );
    expect(renderVerification(result, false)).not.toContain("\x1b");
  });
});

describe("a secret", () => {
  const values = { vars: { pin: "x7", pw: "hunter2" }, rendered: "PIN=X7\n" };

  test("is masked whatever a template makes of it", () => {
    const state = withState({ mode: "data", type: "template_file", values, sensitive_values: { vars: { pin: true } } });
    const result = compared(text("#!\nPIN=X7\n", state), text("#!\nPIN = X7\n"), []);
    expect(result.differences[0].attributes).toMatchObject([
      { before: { hidden: "sensitive" }, after: { hidden: "sensitive" } },
    ]);
  });

  test("is known from the state alone", () => {
    const steps = [
      { type: "get_attr", value: "vars" },
      { type: "index", value: { value: "pw", type: "string" } },
    ];
    const stateWith = (...paths) => ({
      resources: [{ type: "template_file", instances: [{ attributes: values, sensitive_attributes: paths }] }],
    });
    expect(secretsOfState(stateWith(steps))).toEqual(["hunter2", "PIN=X7"]);
    expect(secretsOfState(stateWith())).toEqual([]);
  });

  test.each([`auth: ${Buffer.from("me:p@ss word").toString("base64")}\n`, "db://me:p%40ss+word@host"])(
    "is found within %j",
    (value) => expect(holdsSecret(value, ["p@ss word"])).toBe(true),
  );

  test("is taken out of a message", () => {
    expect(withoutSecrets('x is "hunter2"', ["hunt", "hunter2"])).toBe('x is "(sensitive value)"');
  });
});

describe("migrated code that does not plan, where the original does", () => {
  const before = plan([], { output_changes: { a: { actions: ["no-op"] }, b: { actions: ["create"] } } });
  const judge = (...errors) =>
    unplannedMigration(before, { side: "migrated", command: "terraform plan", message: errors.join("\n\n") }, []);
  const native = 'Error: Output refers to sensitive values\n\n  on main.tf line 2:\n   2: output "a" {\n\nTo reduce';
  const json = 'Error: Output refers to sensitive values\n\n  on o.tf.json line 4, in output.b:\n   4:     "b": {';
  const other = "Error: No valid credential sources found";

  test("differs if outputs have turned sensitive", () => {
    expect(judge(native, json)).toMatchObject({
      verdict: "different",
      differences: [{ address: "output.a", attributes: [{ kind: "now-sensitive" }] }, { address: "output.b" }],
      errors: [{ side: "migrated" }],
    });
  });

  test.each([[[other]], [[native, other]], [["Killed"]]])("has no verdict after %j", (errors) => {
    expect(summaryOf(judge(...errors))).toBe("Not verified: the original plans, but the migrated code does not.");
  });
});
