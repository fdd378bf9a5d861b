import { unstableBetween } from "../../lib/commands/verify/compare.ts";
import { parsePlan, readPlanFile } from "../../lib/commands/verify/plan.ts";
import { withRealPaths } from "../../lib/commands/verify/planning/relocation.ts";
import { renderVerification } from "../../lib/commands/verify/report.ts";
import { compared, judgedAlone } from "../../lib/commands/verify/result.ts";
import { scratch } from "../support/files.js";
import { configuring, plan, resource } from "./plans.js";

const compare = (before, after, rest) => compared(plan(before, rest), plan(after, rest), []);
const update = (after, rest) => resource("a.b", "update", after, rest);
const attributesOf = ({ differences }) => differences.flatMap(({ attributes }) => attributes);

describe("objects", () => {
  test("a move that also changes a value is both", () => {
    const after = resource('a.b["k"]', "update", { x: 2 }, { previous_address: "a.b[0]" });
    expect(compare([resource("a.b[0]", "no-op", { x: 1 })], [after])).toMatchObject({
      moves: [{ from: "a.b[0]", to: 'a.b["k"]' }],
      differences: [{ address: 'a.b["k"]', attributes: [{ path: "x", before: { value: 1 }, after: { value: 2 } }] }],
    });
  });

  test("a new object at the address that another has left is not that other", () => {
    const after = [resource("a.b", "create"), resource("a.c", "no-op", {}, { previous_address: "a.b" })];
    expect(compare([resource("a.b", "no-op")], after).differences).toEqual([
      { address: "a.b", before: null, after: "create", attributes: [] },
    ]);
  });

  test("objects yet to be made may change their keys, but not their values", () => {
    const before = [resource("a.b[0]", "create", { x: 1 })];
    expect(compare(before, [resource('a.b["k"]', "create", { x: 1 })]).verdict).toBe("same");
    expect(compare(before, [resource('a.b["k"]', "create", { x: 2 })]).verdict).toBe("different");
  });

  test("a deposed object is apart from the current one", () => {
    const changes = [resource("a.b", "delete", null, { deposed: "00aa" }), resource("a.b", "no-op")];
    expect(compare(changes, changes.toReversed())).toMatchObject({
      verdict: "same",
      drift: [{ address: "a.b (deposed 00aa)", action: "destroy" }],
    });
  });

  test.each([
    ["a lost import", resource("a.b", "no-op", {}, { importing: { id: "1" } }), resource("a.b", "create")],
    ["another order of replacing", resource("a.b", "create,delete"), resource("a.b", "delete,create")],
    ["destroying in place of forgetting", resource("a.b", "forget", null), resource("a.b", "delete", null)],
    ["drift that is gone", update({ x: 1 }), resource("a.b", "no-op", { x: 0 })],
    ["an update with no visible cause", resource("a.b", "no-op"), update({})],
    ["an empty text in place of null", update({ x: null }), update({ x: "" })],
    ["a number in place of its text", update({ x: "1" }), update({ x: 1 })],
    ["a longer list", update({ x: [1] }), update({ x: [1, null] })],
  ])("%s is a difference", (_, before, after) => {
    expect(compare([before], [after]).verdict).toBe("different");
  });

  test("a data source that is no longer read is none", () => {
    expect(compare([resource("data.template_file.a", "read", {}, { mode: "data" })], []).verdict).toBe("same");
  });

  test.each([
    ["9007199254740992", "9007199254740993"],
    ["1e400", "2e400"],
    ["1.5e-400", "2.5e-400"],
  ])("%s and %s are compared beyond the precision of a double", (...numbers) => {
    const [before, after] = numbers.map((digits) =>
      parsePlan(`{"format_version":"1.2","output_changes":{"n":{"actions":["create"],"after":${digits}}}}`, "plan"),
    );
    expect(compared(before, after, []).verdict).toBe("different");
  });
});

describe("values that cannot be compared", () => {
  const unknown = (actions) => resource("a.b", actions, {}, { after_unknown: { text: true, id: true } });
  const known = (actions) => resource("a.b", actions, { text: "t", id: "1" });

  test("one that is known sooner excuses a milder action, and is listed", () => {
    expect(compare([unknown("delete,create")], [known("no-op")], configuring("text"))).toMatchObject({
      verdict: "same",
      uncompared: [{ address: "a.b", path: "text", reason: "unknown" }],
    });
    expect(compare([unknown("update")], [known("delete,create")], configuring("text")).verdict).toBe("different");
    expect(compare([unknown("delete,create")], [known("no-op")], configuring()).verdict).toBe("different");
  });

  test("one that is known later is a difference; what the provider computes is left out", () => {
    expect(attributesOf(compare([known("no-op")], [unknown("delete,create")], configuring("text")))).toEqual([
      { path: "text", kind: "value", before: { value: "t" }, after: { hidden: "unknown" } },
    ]);
  });

  test("a list of another length differs though its items are unknown", () => {
    const list = (length) =>
      update({ x: Array(length).fill(null) }, { after_unknown: { x: Array(length).fill(true) } });
    expect(compare([list(1)], [list(2)]).verdict).toBe("different");
  });

  test("the time of the plan is no difference", () => {
    const at = (timestamp) => plan([update({ x: `at ${timestamp}` })], { timestamp });
    expect(compared(at("2030-01-01T00:00:00Z"), at("2030-01-01T00:00:09Z"), []).verdict).toBe("same");
  });

  test("a value that changes by itself excuses no other", () => {
    const [first, second, third] = [1, 2, 3].map((token) => plan([update({ token, x: token === 2 })]));
    const result = compared(first, second, [], unstableBetween(first, third));
    expect(attributesOf(result)).toMatchObject([{ path: "x" }]);
    expect(result.uncompared).toEqual([{ address: "a.b", path: "token", reason: "unstable" }]);
  });
});

describe("secrets", () => {
  const base64 = (text) => Buffer.from(text).toString("base64");
  const variable = (value) => ({
    variables: { v: { value } },
    configuration: { root_module: { variables: { v: { sensitive: true } } } },
  });
  const [a, b] = [{ x: "hunter-a" }, { x: "hunter-b" }];

  test.each(
    [
      ["the first plan alone marks it", update(a, { after_sensitive: { x: true } }), update(b)],
      ["the second alone does", update(a), update(b, { after_sensitive: { x: true } })],
      ["the state alone does", update(a, { before_sensitive: { x: true } }), update(b)],
      ["it is a key", update({ x: { hunter: 1 } }, { after_sensitive: { x: true } }), update({ x: { hunter: 2 } })],
      ["it lies within", update({ x: [a] }, { after_sensitive: { x: [{ x: true }] } }), update({ x: [] })],
      ["only a variable is marked", update(a), update(b), variable("hunter")],
      ["it is a key within an unmarked value", update({ x: { hunter: 1 } }), update({ x: null }), variable("hunter")],
      ["it is in base64", update({ x: base64("a hunter") }), update({ x: base64("b hunter") }), variable("hunter")],
      ["it is in JSON", update({ x: '"<hunter\\""' }), update({ x: "" }), variable('<hunter"')],
      ["it is in Terraform's JSON", update({ x: '"\\u003chunter"' }), update({ x: "" }), variable("<hunter")],
    ].map(([name, before, after, rest = {}]) => [name, before, after, rest]),
  )("are masked where %s", (_, before, after, rest) => {
    const result = compare([before], [after], rest);
    const hidden = { hidden: "sensitive" };
    expect(attributesOf(result)).toEqual([{ path: "x", kind: "value", before: hidden, after: hidden }]);
    expect(JSON.stringify(result) + renderVerification(result, false)).not.toContain("hunter");
  });

  test("a change of sensitivity alone shows through drift", () => {
    const [plain, marked] = [update(a), update(a, { after_sensitive: { x: true } })];
    expect(attributesOf(compare([plain], [marked]))).toMatchObject([{ kind: "now-sensitive" }]);
    expect(attributesOf(compare([marked], [plain]))).toMatchObject([{ kind: "no-longer-sensitive" }]);
  });
});

describe("a migrated plan alone", () => {
  const failure = { side: "original", command: "terraform init", message: "no provider" };
  const judge = (...changes) => judgedAlone(plan(changes), failure, []);

  test("may move, but not change or create", () => {
    const moved = resource("a.c", "no-op", {}, { previous_address: "a.z" });
    expect(judge(moved)).toMatchObject({ verdict: "same", moves: [{ from: "a.z", to: "a.c" }] });
    expect(judge(moved, resource("a.b", "create")).verdict).toBe("different");
    expect(attributesOf(judge(update({ x: 2 }, { before: { x: 1 } })))).toMatchObject([{ before: { value: 1 } }]);
  });

  test("is not blamed for the path of the mirror", () => {
    const replacing = (path) =>
      resource("a.b", "delete,create", { path }, { before: { path: "/x", id: "1" }, after_unknown: { id: true } });
    const actionFor = (path) =>
      withRealPaths(plan([replacing(path)], configuring("path")), "/mirror").changes[0].action;
    expect(["/mirror/x", "/mirror/y", "/x"].map(actionFor)).toEqual(["no change", "replace", "replace"]);
  });
});

test("the text report shows where long texts part, and bytes that do not print", () => {
  const text = (middle) => ({ "user data": `${"line\n".repeat(50)}${middle}${"z".repeat(500)}` });
  expect(renderVerification(compare([update(text(""))], [update(text("\uFEFF"))]), false)).toBe(
    [
      "a.b: update in both plans",
      '  ["user data"], from line 51:',
      `    - ..."${"line\\n".repeat(8)}${"z".repeat(80)}"...`,
      `    + ..."${"line\\n".repeat(8)}\\ufeff${"z".repeat(79)}"...`,
      "",
      "Different: the plans disagree on 1 address.\n",
    ].join("\n"),
  );
});

describe("plan files", () => {
  const read = (contents) => readPlanFile(`${scratch({ "p.json": contents })}/p.json`);

  test("may be UTF-16", () => {
    expect(read(Buffer.from('\uFEFF{"format_version":"1.0","planned_values":{}}\r\n', "utf16le")).changes).toEqual([]);
  });

  test.each([
    ["", "p.json: The file is empty"],
    ['{"format_version":', "p.json:1:19: This is not valid JSON"],
    ['{"@level":"info"}\n{"@level":"info"}\n', "p.json: This is the log of `terraform plan -json`"],
    ['{"version":4,"lineage":"x"}', "p.json: This is a state"],
    ['{"format_version":"1.0","values":{}}', "p.json: This is a state"],
    ['{"format_version":"1.0"}', "p.json: This JSON is not a Terraform plan"],
    ["[]", "p.json: This JSON is not a Terraform plan"],
    ['{"format_version":"2.0","planned_values":{}}', 'p.json: Version "2.0"'],
    ['{"format_version":"1.2","planned_values":{},"errored":true}', "p.json: Terraform met an error"],
    ['{"format_version":"1.2","resource_changes":[{"address":"a.b"}]}', "p.json: resource_changes[0] lacks"],
    ['{"format_version":"1.2","output_changes":{"o":1}}', 'p.json: output_changes["o"] lacks'],
  ])("%j is refused", (contents, message) => {
    expect(() => read(contents)).toThrow(message);
  });

  test("a missing one is named", () => {
    expect(() => readPlanFile("absent.json")).toThrow("absent.json: The plan cannot be read: no such file");
  });
});
