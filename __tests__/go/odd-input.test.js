// Go as people save it, generic helpers, and code that is nested or chained beyond reason.
import { FRAMEWORK, migrate } from "./support.js";

const LOAD = "var data model\n\treq.Config.Get(ctx, &data)";

/** A data source whose list stays nil unless something is done about it. */
const dataSource = ({ load = LOAD, fill = "", save = "resp.State.Set(ctx, &data)", rest = "" } = {}) => `package main

import (
	"context"

	"${FRAMEWORK}/datasource"
	"${FRAMEWORK}/datasource/schema"
	"${FRAMEWORK}/types"
)

type source struct{}

type item struct {
	ID types.String \`tfsdk:"id"\`
}

type model struct {
	Items []item \`tfsdk:"items"\`
}

func (s *source) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	${[load, fill, save].filter(Boolean).join("\n\t")}
}
${rest && `\n${rest}\n`}
func (s *source) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Description: "Résumés 😀",
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}
`;

async function outcome(text) {
  const { after, findings } = await migrate({ "a.go": text });
  return { text: after["a.go"], codes: findings.map(({ code }) => code), message: findings[0]?.message };
}

describe("a file gives the result of the clean one, in its own style, with", () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const marked = (text) => `\uFEFF${text}`;
  const unended = (text) => text.trimEnd();

  test.each([
    ["CRLF", crlf],
    ["a byte order mark", marked],
    ["no final newline", unended],
    ["all three", (text) => marked(unended(crlf(text)))],
  ])("%s", async (_, saved) => {
    const clean = await outcome(dataSource());
    expect(clean.text).toContain("data.Items = []item{}");
    expect(await outcome(saved(dataSource()))).toEqual({ ...clean, text: saved(clean.text) });
  });
});

describe("a generic helper", () => {
  const FILL = "data.Items = make([]item, 0)";
  const REQUEST = "ctx context.Context, req datasource.ReadRequest";
  const helpers = [
    [
      "fills a pointer",
      `func load[T any](${REQUEST}, into *T) {\n\treq.Config.Get(ctx, into)\n}`,
      "var data model\n\tload[model](ctx, req, &data)",
    ],
    [
      "returns a value",
      `func load[T any](${REQUEST}) T {\n\tvar out T\n\treq.Config.Get(ctx, &out)\n\treturn out\n}`,
      "data := load[model](ctx, req)",
    ],
    [
      "returns a pointer",
      `func load[T any](${REQUEST}) *T {\n\tout := new(T)\n\treq.Config.Get(ctx, out)\n\treturn out\n}`,
      "data := load[model](ctx, req)",
    ],
    [
      "takes one argument",
      "func load[T any](req datasource.ReadRequest) (out T) {\n\treq.Config.Get(nil, &out)\n\treturn\n}",
      "data := load[model](req)",
    ],
    [
      "has two type parameters",
      `func load[K, T any](${REQUEST}) (out T, key K) {\n\treq.Config.Get(ctx, &out)\n\treturn\n}`,
      "data, _ := load[string, model](ctx, req)",
    ],
    [
      "infers its type",
      `func load[T any](${REQUEST}, out T) T {\n\treq.Config.Get(ctx, &out)\n\treturn out\n}`,
      "data := load(ctx, req, model{})",
    ],
  ];

  test.each(helpers)("that %s needs no edit if the list is always made", async (_, rest, load) => {
    const { text, codes } = await outcome(dataSource({ load, fill: FILL, rest }));
    expect(codes).toEqual(["typed-attribute"]);
    expect(text).not.toContain("[]item{}");
  });

  test.each(helpers)("that %s is left alone, and a list that may be nil is made empty", async (_, rest, load) => {
    const { text, codes } = await outcome(dataSource({ load, rest }));
    expect(codes).toEqual(["typed-attribute"]);
    expect(text).toContain("data.Items = []item{}");
    expect(text).toContain(rest);
  });

  test("that returns an empty model does not hide that the list is nil", async () => {
    const rest = "func fresh[T any]() *T {\n\treturn new(T)\n}";
    expect((await outcome(dataSource({ load: "data := fresh[model]()", rest }))).text).toContain(
      "data.Items = []item{}",
    );
  });

  test.each([
    ["types.List", "data.Items = types.ListValueMust(nil, nil)", 0],
    ["[]item", FILL, 2],
  ])("that reads the plan into a %s has it cleared first only if it is a slice", async (type, fill, count) => {
    const method = (
      name,
    ) => `func (s *source) ${name}(ctx context.Context, req resource.${name}Request, resp *resource.${name}Response) {
	data := load[model](ctx, req.Plan)
	${fill}
	resp.State.Set(ctx, &data)
}`;
    const helper =
      "func load[T any](ctx context.Context, plan tfsdk.Plan) (out T) {\n\tplan.Get(ctx, &out)\n\treturn\n}";
    const text = dataSource({ load: "", save: "", rest: [method("Create"), method("Update"), helper].join("\n\n") });
    const resource = text.replaceAll("datasource", "resource").replace("Items []item", `Items ${type}`);
    const result = await outcome(resource);
    expect(result.codes).toEqual(["typed-attribute"]);
    expect(result.text.split('req.Plan.SetAttribute(ctx, path.Root("items"), []item(nil))')).toHaveLength(count + 1);
  });
});

describe("deep code", () => {
  const shapes = [
    ["parentheses", (depth) => `_ = ${"(".repeat(depth)}1${")".repeat(depth)}`],
    ["sums", (depth) => `_ = 1${" + 1".repeat(depth)}`],
    ["conditions", (depth) => `if data.Items == nil${" || a".repeat(depth)} {}`],
    ["chained calls", (depth) => `s${".f()".repeat(depth / 2)}`],
    ["calls in arguments", (depth) => `${"f(".repeat(depth / 2)}${")".repeat(depth / 2)}`],
    ["else if", (depth) => `if a {}${" else if a {}".repeat(depth)}`],
    ["loops", (depth) => `${"for a {\n".repeat(depth / 3)}${"}\n".repeat(depth / 3)}`],
    ["callbacks", (depth) => `${"f(func() {\n".repeat(depth / 6)}${"})\n".repeat(depth / 6)}`],
  ];

  test.each(shapes)("of %s is refused beyond the limit", async (_, nest) => {
    expect(await outcome(dataSource({ fill: nest(30_000) }))).toEqual({
      text: undefined,
      codes: ["parse-error"],
      message: "The code is nested too deeply",
    });
  });

  test.each(shapes)("of %s is converted within it", async (_, nest) => {
    expect((await outcome(dataSource({ fill: nest(570) }))).codes).toEqual(["typed-attribute"]);
  });

  test("that calls deep code, and so on, is taken to set anything", async () => {
    const helper = (_, index) =>
      `func f${index}(m *model) {\n${"if a {\n".repeat(190)}f${index + 1}(m)\n${"}\n".repeat(190)}}`;
    const rest = Array.from({ length: 12 }, helper).join("\n\n");
    expect((await outcome(dataSource({ fill: "data.Items = []item{}\n\tf0(&data)", rest }))).text).toContain(
      "if data.Items == nil {",
    );
  });

  test("of blocks that are chained through variables is not followed to the end", async () => {
    const leaves = 'Attributes: map[string]schema.Attribute{"id": schema.StringAttribute{Computed: true}}';
    const block = (_, index) =>
      `var b${index} = schema.SingleNestedBlock{${leaves}, Blocks: map[string]schema.Block{"a": b${index + 1}}}`;
    const rest = Array.from({ length: 300 }, block).join("\n");
    const text = dataSource({ rest: `${rest}\nvar b300 = schema.SingleNestedBlock{${leaves}}` }).replace(
      '"items": schema',
      '"chain": b0,\n"items": schema',
    );
    expect((await outcome(text)).codes).toContain("schema-not-followed");
  });
});
