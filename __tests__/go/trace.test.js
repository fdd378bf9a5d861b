// What the trace of computed-block makes of the code round a schema.
import { dataSourceFiles, NEVER_NIL, resourceFiles, RESOURCES, SAVES_NIL } from "./method-bodies.js";
import { FRAMEWORK, migrate } from "./support.js";

const methodsIn = (text) => text.slice(text.search(/\) (Create|Read)\(/));

describe("a data source", () => {
  const files = dataSourceFiles({ ...SAVES_NIL, ...NEVER_NIL });
  let after;
  beforeAll(async () => ({ after } = await migrate(files, { protocol: 6 })));

  test.each(Object.keys(SAVES_NIL))("whose Read saves nil is edited: %s", (name) => {
    expect(methodsIn(after[`${name}.go`])).not.toBe(methodsIn(files[`${name}.go`]));
  });

  test.each(Object.keys(NEVER_NIL))("whose Read never saves nil is not: %s", (name) => {
    expect(methodsIn(after[`${name}.go`])).toBe(methodsIn(files[`${name}.go`]));
  });

  test("that returns early gets one line at the top of Read", () => {
    const line = 'resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("items"), []item{})...)';
    expect(methodsIn(after["returnsEarly.go"]).split("\n")[2].trim()).toBe(line);
  });
});

describe("a resource", () => {
  let after;
  beforeAll(async () => ({ after } = await migrate(resourceFiles(RESOURCES), { protocol: 6 })));

  test.each(Object.keys(RESOURCES))("whose Update can set the value does not keep the old one: %s", (name) => {
    expect(after[`${name}.go`]).toContain("ListNestedAttribute");
    expect(after[`${name}.go`]).not.toContain("UseStateForUnknown");
  });

  test("whose Read returns early keeps its old state", () => {
    expect(after["readFindsNothing.go"]).not.toContain("State.SetAttribute");
  });
});

describe("what a resource relied on a block for", () => {
  const outcome = async (one, { protocol = 6, change = (text) => text, ...files } = {}) => {
    const sources = resourceFiles({ one });
    const { findings, after } = await migrate(
      { ...sources, "one.go": change(sources["one.go"]), ...files },
      { protocol },
    );
    return { code: findings[0].code, text: after["one.go"] };
  };
  const method = (name, body) =>
    `func (r *one) ${name}(ctx context.Context, req resource.${name}Request, resp *resource.${name}Response) {\n${body}\n}\n`;
  const native = { model: "model", apply: "data.Items = full()", read: "data.Items = full()" };
  const deletes = (body) => ({
    ...native,
    more: method("Delete", `var data model\nreq.State.Get(ctx, &data)\n${body}`),
  });

  test("inner lists that no edit can keep empty need --unsafe", async () => {
    const one = { apply: "data.Items = other.List()", imports: ["example.com/other"] };
    expect((await outcome(one)).text).toContain("tftypes.Transform");
    const old = { "go.mod": `module example.com/demo\n\nrequire ${FRAMEWORK} v1.3.0\n` };
    expect((await outcome(one, old)).code).toBe("unproved-value");
  });

  test.each([
    ["if data.Items != nil { _ = data.Items[0] }", "unproved-value"],
    ["for _, one := range data.Items { if one.Tags == nil { continue }; _ = one.Tags[0] }", "unproved-value"],
    ["if data.Items != nil && len(data.Items) > 0 { _ = data.Items[0] }", "nested-attribute"],
    ["if data.Items != nil { for range data.Items {} }", "nested-attribute"],
  ])("an empty list was read as nil: `%s` gives %s", async (body, code) => {
    expect((await outcome(deletes(body))).code).toBe(code);
  });

  test.each([
    ["if data.Items == nil { data.Items = full() }", "unproved-value"],
    ["if data.Items == nil { data.Items = []item{} }", "nested-attribute"],
    ["if len(data.Items) == 0 { data.Items = full() }", "nested-attribute"],
  ])("a Read with `%s` gives %s", async (read, code) => {
    expect((await outcome({ ...native, read })).code).toBe(code);
  });

  test.each([
    ["an upgrader", "func (r *one) UpgradeState(context.Context) map[int64]resource.StateUpgrader { return nil }\n"],
    ["an import that saves a model", method("ImportState", "resp.State.Set(ctx, model{})")],
  ])("after %s, a Read that does not save makes the lists empty", async (_, more) => {
    expect((await outcome({ ...native, read: "return", more })).text).toContain("tftypes.Transform");
    expect((await outcome({ ...native, read: "return" })).text).not.toContain("tftypes.Transform");
  });

  test.each([
    ['types.StringValue("a")', true],
    ["r.client.Get()", false],
    ["types.StringValue(time.Now().String())", false],
    ["latest", false],
  ])("UseStateForUnknown, where Update makes the value from %s, is kept: %s", async (source, isKept) => {
    const imports = [
      "time",
      `${FRAMEWORK}/types`,
      ...["", "list"].map((kind) => `${FRAMEWORK}/resource/schema/${kind}planmodifier`),
    ];
    const modifier = "PlanModifiers: []planmodifier.List{listplanmodifier.UseStateForUnknown()}, ";
    const change = (text) =>
      text.replace("ListNestedBlock{", `$&${modifier}`).replace("one struct{}", "one struct{ client *api }");
    const { text } = await outcome(
      { apply: `data.Items = listOf(ctx, ${source})`, more: "var latest types.String\n", imports },
      { change },
    );
    expect(text.includes("UseStateForUnknown")).toBe(isKept);
  });

  test("a pointer to the model that may be nil is not followed", async () => {
    const read =
      "var found *model\nif yes { found = &model{Items: map[bool][]item{}[yes]} }\nresp.State.Set(ctx, found)\nreturn";
    const { text } = await outcome({ ...native, read });
    expect(text).toContain("tftypes.Transform");
    expect(text).not.toContain("found.Items");
  });

  const CHILD = 'path.Root("items").AtListIndex(0).AtName("id")';
  test.each([
    [`req.State.Schema.AttributeAtPath(ctx, ${CHILD})`, 5, "block-looked-up"],
    [`at := ${CHILD}\nreq.State.Schema.AttributeAtPath(ctx, at)`, 5, "block-looked-up"],
    [
      'all, _ := req.State.PathMatches(ctx, path.MatchRoot("items").AtAnyListIndex().AtName("id"))\nfor _, at := range all { req.State.Schema.AttributeAtPath(ctx, at) }',
      5,
      "block-looked-up",
    ],
    ["req.State.Schema.AttributeAtPath(ctx, anywhere())", 5, "unproved-value"],
    ['req.State.Schema.AttributeAtPath(ctx, path.Root("name"))', 5, "typed-attribute"],
    [`req.State.Schema.TypeAtPath(ctx, ${CHILD})`, 5, "typed-attribute"],
    [`req.State.Schema.AttributeAtPath(ctx, ${CHILD})`, 6, "nested-attribute"],
  ])("`%s` on protocol %i gives %s", async (body, protocol, code) => {
    expect((await outcome(deletes(body), { protocol })).code).toBe(code);
  });
});

test("pointers that form many rings are traced to the end", async () => {
  const keys = "a b c d e f g h".split(" ");
  const links = keys.map((key) => `root.${key} = &node{a: root}`).join("\n");
  const files = dataSourceFiles({ rings: `root := &node{}\nfor range two {\n${links}\n}\ndata.Items = full()` });
  const { findings } = await migrate({
    ...files,
    "node.go": `package main\n\ntype node struct{ ${keys.join(", ")} *node }\n`,
  });
  expect(findings.map(({ status }) => status)).toEqual(["fixed"]);
});

test("a method with a thousand branches and returns is traced to the end", async () => {
  const step =
    "if yes {\nitems, d := failing()\nresp.Diagnostics.Append(d...)\ndata.Items = items\nif !yes { resp.State.Set(ctx, &data); return }\n}\n";
  const files = dataSourceFiles({ long: `data.Items = full()\n${step.repeat(1000)}` });
  const { after } = await migrate(files, { protocol: 6 });
  expect(methodsIn(after["long.go"])).toBe(methodsIn(files["long.go"]));
});

describe("code that is handed the plan", () => {
  const MODIFIER = `${FRAMEWORK}/resource/schema/planmodifier`;
  const modifiers = (body) => `package modifiers

import (
	"context"

	"example.com/other"
	"${FRAMEWORK}/path"
	"${MODIFIER}"
	"${FRAMEWORK}/tfsdk"
	"${FRAMEWORK}/types"
)

type entry struct {
	ID string \`tfsdk:"id"\`
}

type check struct{ at path.Path }

func New() planmodifier.String { return check{} }

func load(ctx context.Context, plan tfsdk.Plan, target any) { plan.GetAttribute(ctx, path.Root("items"), target) }

func (c check) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	var entries []entry
	var list types.List
	${body}
}
`;
  const modified = {
    options: ", PlanModifiers: []planmodifier.String{modifiers.New()}",
    imports: [MODIFIER, "example.com/demo/modifiers"],
  };

  test.each([
    ['req.Plan.GetAttribute(ctx, path.Root("items"), &entries)', "native-model-field"],
    ["load(ctx, req.Plan, &entries)", "native-model-field"],
    ["load(ctx, req.Plan, &list); list.ElementsAs(ctx, &entries, false)", "planned-value-read"],
    ["req.Plan.GetAttribute(ctx, c.at, &entries)", "unproved-value"],
    ["other.Check(ctx, req.Plan)", "unproved-value"],
    ["load(ctx, req.Plan, &list); if !list.IsUnknown() { list.ElementsAs(ctx, &entries, false) }", "nested-attribute"],
    ['req.State.GetAttribute(ctx, path.Root("items"), &entries)', "nested-attribute"],
    ['req.Plan.GetAttribute(ctx, req.Path.ParentPath().AtName("rules"), &entries)', "nested-attribute"],
  ])("a modifier in another package with `%s` gives %s, in its own schema only", async (body, code) => {
    const files = { ...resourceFiles({ modified, plain: {} }), "modifiers/check.go": modifiers(body) };
    const { findings } = await migrate(files, { protocol: 6 });
    expect(findings.map((finding) => finding.code)).toEqual([code, "nested-attribute"]);
  });

  const modifyPlan = (body) => ({
    more: `func (r *one) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {\n${body}\n}\n`,
  });
  test.each([
    ["ModifyPlan passes it out of the module", modifyPlan("other.Check(&resp.Plan)"), "unproved-value"],
    ["ModifyPlan asks whether all of it is known", modifyPlan("_ = req.Plan.Raw.IsFullyKnown()"), "unproved-value"],
    ["ModifyPlan asks whether it is null", modifyPlan("_ = req.Plan.Raw.IsNull()"), "nested-attribute"],
    ["Create passes the model out of the module", { apply: "other.Send(data)\ndata.fill(ctx)" }, "unproved-value"],
    ["Create does that once it is filled", { apply: "data.fill(ctx)\nother.Send(data)" }, "nested-attribute"],
  ])("%s", async (_, one, code) => {
    const { findings } = await migrate(resourceFiles({ one: { ...one, imports: ["example.com/other"] } }), {
      protocol: 6,
    });
    expect(findings.map((finding) => finding.code)).toEqual([code]);
  });
});
