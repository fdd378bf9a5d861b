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
