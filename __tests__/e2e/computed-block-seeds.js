// Seeded resources and data sources, each with a computed-only block. Any number of them make one provider.
import fc from "fast-check";

const FRAMEWORK = "github.com/hashicorp/terraform-plugin-framework";
const MODULE = "example.com/terraform-provider-demo";
const PACKAGES = [
  "context",
  `${MODULE}/api`,
  `${MODULE}/flat`,
  ..."attr datasource diag path provider providerserver resource tfsdk types"
    .split(" ")
    .map((name) => `${FRAMEWORK}/${name}`),
  ...["", "list", "set", "object"].map((kind) => `${FRAMEWORK}/resource/schema/${kind}planmodifier`),
];
const KINDS = { list: "List", set: "Set", single: "Single" };

/** Its answer has no items for a name that starts with "none". */
const API = `package api

type Item struct {
	ID     string
	Tags   []string
}

func List(name string) []Item {
	if name[:4] == "none" {
		return nil
	}
	return []Item{{ID: name + "-a", Tags: []string{"x", name}}, {ID: name + "-b"}, {ID: name + "-c"}}
}

func Map[From, To any](all []From, convert func(From) To) []To {
	var out []To
	for _, one := range all {
		out = append(out, convert(one))
	}
	return out
}

func Each[T any](all []T, visit func(T)) {
	for _, one := range all {
		visit(one)
	}
}

func Pointer[T any](value T) *T { return &value }
`;

/** Statements that leave in `out` a slice of `type`, with `make(one)` for the entries of `from`. */
const LOOPS = {
  appends: ({ type, from, make }) =>
    `var out []${type}\nfor _, one := range ${from} {\nout = append(out, ${make("one")})\n}`,
  startsEmpty: ({ type, from, make }) =>
    `out := make([]${type}, 0, len(${from}))\nfor _, one := range ${from} {\nout = append(out, ${make("one")})\n}`,
  indexes: ({ type, from, make }) =>
    `out := make([]${type}, len(${from}))\nfor i, one := range ${from} {\nout[i] = ${make("one")}\n}`,
  skips: ({ type, from, make }) =>
    `var out []${type}\nfor i, one := range ${from} {\nif i == 1 {\ncontinue\n}\nout = append(out, ${make("one")})\n}`,
  // The entry that is skipped stays a zero value, with nil for its own lists.
  leavesGaps: ({ type, from, make }) =>
    `out := make([]${type}, len(${from}))\nfor i, one := range ${from} {\nif i == 1 {\n${type.startsWith("*") ? `out[i] = new(${type.slice(1)})\n` : ""}continue\n}\nout[i] = ${make("one")}\n}`,
  looksUp: ({ type, from, make }) =>
    `groups := map[string][]${type}{}\nfor _, one := range ${from} {\ngroups["all"] = append(groups["all"], ${make("one")})\n}\nout := groups["all"]`,
  generic: ({ type, from, source, make }) =>
    `out := api.Map(${from}, func(one ${source}) ${type} { return ${make("one")} })`,
  closure: ({ type, from, source, make }) =>
    `var out []${type}\napi.Each(${from}, func(one ${source}) { out = append(out, ${make("one")}) })`,
  switches: ({ type, from, make }) =>
    `out := []${type}{}\nswitch len(${from}) {\ncase 0:\nout = nil\ndefault:\nout = append(out, ${make(`${from}[0]`)})\n}`,
};

/** The same for a pointer to the first entry. */
const FIRSTS = {
  tests: ({ type, from, make }) => `var out ${type}\nif len(${from}) > 0 {\nout = ${make(`${from}[0]`)}\n}`,
  breaks: ({ type, from, make }) => `var out ${type}\nfor _, one := range ${from} {\nout = ${make("one")}\nbreak\n}`,
};

/** Statements that set the block in `data` from `items`. */
const FILLS = {
  assigns: (s) => s.assign(s.flatten),
  inline: (s) => `{\n${s.build}\n${s.assign("value")}\n}`,
  method: () => "data.fill(ctx, items)",
  pointer: (s) => `fill${s.id}(ctx, &data, items)`,
  copy: (s) => `data = filled${s.id}(ctx, data, items)`,
  closure: (s) => `fill := func() {\n${s.assign(s.flatten)}\n}\nfill()`,
  ifAny: (s) => `if len(items) > 0 {\n${s.assign(s.flatten)}\n}`,
  switches: (s) => `switch {\ncase len(items) == 0:\n${s.assign(s.none)}\ndefault:\n${s.assign(s.flatten)}\n}`,
};

const checked = (call) => `resp.Diagnostics.Append(${call}...)\nif resp.Diagnostics.HasError() {\nreturn\n}`;
const load = (s, from, name = "data") => `var ${name} model${s.id}\n${checked(`req.${from}.Get(ctx, &${name})`)}`;
const FETCH = "items := api.List(data.Name.ValueString())";
const SAVE = "resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)";

/** Bodies of methods, as lists of statements. `from` is the part of the request that they start from. */
const ANY_METHOD = {
  plain: (s, from) => [load(s, from), FETCH, s.fill, SAVE],
  defers: (s, from) => [load(s, from), `defer func() { ${SAVE} }()`, FETCH, s.fill],
  savesEarly: (s, from) => [load(s, from), FETCH, `if len(items) == 0 {\n${SAVE}\nreturn\n}`, s.fill, SAVE],
  delegates: (s, from) => [load(s, from), "resp.Diagnostics.Append(r.refresh(ctx, data, &resp.State)...)"],
  setsAttribute: (s, from) =>
    s.parent
      ? ANY_METHOD.plain(s, from)
      : [
          load(s, from),
          FETCH,
          SAVE,
          `resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("items"), ${s.flatten})...)`,
        ],
};
const READS = {
  ...ANY_METHOD,
  returnsEarly: (s, from) => [load(s, from), FETCH, "if len(items) == 0 {\nreturn\n}", s.fill, SAVE],
};
const CREATES = {
  ...ANY_METHOD,
  fromConfig: (s) => ANY_METHOD.plain(s, "Config"),
  callsRead: (s, from) => [
    load(s, from),
    SAVE,
    "read := resource.ReadResponse{State: resp.State}",
    "r.Read(ctx, resource.ReadRequest{State: resp.State}, &read)",
    "resp.Diagnostics.Append(read.Diagnostics...)",
    "resp.State = read.State",
  ],
};
const UPDATES = {
  ...CREATES,
  keeps: (s, from) => [load(s, from), SAVE],
  copies: (s, from) => [
    load(s, from),
    load(s, "State", "old"),
    s.parent ? "data.Rules = old.Rules" : "data.Items = old.Items",
    SAVE,
  ],
  onChange: (s, from) => [
    load(s, from),
    load(s, "State", "old"),
    `if !data.Name.Equal(old.Name) {\n${FETCH}\n${s.fill}\n}`,
    SAVE,
  ],
};

const keyOf = (table) => fc.constantFrom(...Object.keys(table));
const seldom = (usual, ...others) => fc.constantFrom(...others.flatMap(() => [usual, usual]), ...others);
const user = fc.record({
  fill: keyOf(FILLS),
  create: keyOf(CREATES),
  read: keyOf(READS),
  update: keyOf(UPDATES),
  planReader: seldom("", "modifyPlan", "modifyPlanName", "modifier", "foreignModifier"),
});
const shape = fc.record({
  mode: fc.constantFrom("resource", "resource", "datasource"),
  kind: fc.constantFrom("list", "list", "set", "single"),
  inner: fc.constantFrom("", "", "list", "set", "single"),
  parent: seldom("", "list", "set"),
  model: fc.constantFrom("framework", "framework", "values", "pointers"),
  embeds: seldom(false, true),
  schema: fc.constantFrom("inline", "children", "block", "variable", "assigned"),
  keepsState: seldom(false, true),
  isFlatForeign: fc.boolean(),
  flatten: fc.constantFrom("plain", "returnsEarly", "namedResult"),
  loop: keyOf(LOOPS),
  innerLoop: keyOf(LOOPS),
  first: keyOf(FIRSTS),
  // A second one shares the helpers.
  users: fc.oneof({ arbitrary: fc.tuple(user), weight: 3 }, { arbitrary: fc.tuple(user, user), weight: 1 }),
});

/** A seed always gives the same code, whichever others are built with it. */
export function seeded(seed) {
  const [choices] = fc.sample(shape, { seed, numRuns: 1, unbiased: true });
  const isResource = choices.mode === "resource";
  const users = choices.users.map((own, index) => ({
    ...(isResource ? own : { fill: own.fill, read: own.read }),
    name: `s${seed}${"ab"[index]}`,
  }));
  return { ...choices, seed, users };
}

/** Whether Update may save without having set the value. The block was then empty, and the attribute keeps the old one. */
export function mayKeep({ update, read, fill }) {
  const flow = update === "callsRead" ? read : update;
  return ["keeps", "savesEarly", "returnsEarly"].includes(flow) || fill === "ifAny";
}

/** The files of a provider that serves them all. Those of a seed are named after it. */
export function providerOf(shapes, protocol) {
  const constructors = (mode, type) =>
    shapes
      .filter((one) => one.mode === mode)
      .flatMap(({ users }) => users.map(({ name }) => `func() ${type} { return &${name}{} },\n`))
      .join("");
  const main = `type demo struct{}

func (demo) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) { resp.TypeName = "demo" }
func (demo) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}
func (demo) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

func (demo) Resources(context.Context) []func() resource.Resource {
return []func() resource.Resource{\n${constructors("resource", "resource.Resource")}}
}

func (demo) DataSources(context.Context) []func() datasource.DataSource {
return []func() datasource.DataSource{\n${constructors("datasource", "datasource.DataSource")}}
}

func main() {
options := providerserver.ServeOpts{Address: "example.com/test/demo", ProtocolVersion: ${protocol}}
_ = providerserver.Serve(context.Background(), func() provider.Provider { return demo{} }, options)
}`;
  return Object.assign(
    {
      "go.mod": `module ${MODULE}\n\ngo 1.25.0\n\nrequire ${FRAMEWORK} v1.19.0\n`,
      "api/api.go": API,
      "main.go": goFile("main", [main]),
    },
    ...shapes.map(filesOf),
  );
}

function goFile(name, declarations, mode) {
  const code = declarations.filter(Boolean).join("\n\n");
  const imports = [...PACKAGES, `${FRAMEWORK}/${mode}/schema`].filter((one) =>
    new RegExp(`(?<![\\w.])${one.split("/").at(-1)}\\.[A-Z]`).test(code),
  );
  return `package ${name}\n\nimport (\n${imports.map((one) => `"${one}"\n`).join("")})\n\n${code}\n`;
}

function filesOf(choices) {
  const { seed, mode, users, isFlatForeign } = choices;
  const flat = flattenCode(choices);
  const schema = schemaCode(choices);
  const own = users.flatMap((one) => userCode(choices, one, schema));
  const foreign = [...(isFlatForeign ? flat : []), ...users.map((one) => foreignModifier(choices, one))].filter(
    Boolean,
  );
  return {
    [`s${seed}.go`]: goFile("main", [...own, schema.helper, ...(isFlatForeign ? [] : flat)], mode),
    ...(foreign.length > 0 && { [`flat/s${seed}.go`]: goFile("flat", foreign, mode) }),
  };
}

/** The Go type of the block's field and the code that makes its value, as a package that names the helpers with `from` sees them. */
function valueCode({ seed, kind, model, loop, first }, from) {
  const isPointer = kind === "single" || model === "pointers";
  const element = `${isPointer ? "*" : ""}${from}Item${seed}`;
  const make = (one) => (isPointer ? `api.Pointer(${from}One${seed}(${one}))` : `${from}One${seed}(${one})`);
  const out = (kind === "single" ? FIRSTS[first] : LOOPS[loop])({
    type: element,
    from: "items",
    source: "api.Item",
    make,
  });
  if (model !== "framework")
    return { type: kind === "single" ? element : `[]${element}`, none: "nil", build: `${out}\nvalue := out` };
  const name = kind === "single" ? "Object" : KINDS[kind];
  const elementType = `${from}ItemType${seed}${kind === "single" ? ".AttrTypes" : ""}`;
  return {
    type: `types.${name}`,
    none: `types.${name}Null(${elementType})`,
    build: `${out}\nvalue, _ := types.${name}ValueFrom(ctx, ${elementType}, out)`,
  };
}

function flattenCode(choices) {
  const { seed, inner, innerLoop, first, flatten } = choices;
  const { type, none, build } = valueCode(choices, "");
  const tagObject = 'types.ObjectType{AttrTypes: map[string]attr.Type{"key": types.StringType}}';
  const isOne = inner === "single";
  const tags = (isOne ? FIRSTS[first] : LOOPS[innerLoop])({
    type: `${isOne ? "*" : ""}Tag${seed}`,
    from: "in.Tags",
    source: "string",
    make: (one) => `${isOne ? "&" : ""}Tag${seed}{Key: ${one}}`,
  });
  const tagsType = isOne ? tagObject : `types.${KINDS[inner]}Type{ElemType: ${tagObject}}`;
  const bodies = {
    plain: `${type} {\n${build}\nreturn value`,
    returnsEarly: `${type} {\nif len(items) == 0 {\nreturn ${none}\n}\n${build}\nreturn value`,
    namedResult: `(result ${type}) {\nif len(items) > 0 {\n${build}\nresult = value\n}${none === "nil" ? "" : ` else {\nresult = ${none}\n}`}\nreturn`,
  };
  return [
    `type Item${seed} struct {\nID types.String \`tfsdk:"id"\`\n${inner && `Tags ${isOne ? "*" : "[]"}Tag${seed} \`tfsdk:"tags"\`\n`}}`,
    inner && `type Tag${seed} struct {\nKey string \`tfsdk:"key"\`\n}`,
    none !== "nil" &&
      `var ItemType${seed} = types.ObjectType{AttrTypes: map[string]attr.Type{\n"id": types.StringType,\n${inner && `"tags": ${tagsType},\n`}}}`,
    `func One${seed}(in api.Item) Item${seed} {\n${inner && `${tags}\n`}return Item${seed}{ID: types.StringValue(in.ID)${inner && ", Tags: out"}}\n}`,
    `func Flatten${seed}(ctx context.Context, items []api.Item) ${bodies[flatten]}\n}`,
  ];
}

const attributes = (entries) => `map[string]schema.Attribute{\n${entries},\n}`;
const blocks = (name, value) => `Blocks: map[string]schema.Block{\n"${name}": ${value},\n},\n`;
const computed = (name) => attributes(`"${name}": schema.StringAttribute{Computed: true}`);

function block(kind, body, fields = "") {
  return `schema.${KINDS[kind]}NestedBlock{\n${fields}${kind === "single" ? body : `NestedObject: schema.NestedBlockObject{\n${body}},\n`}}`;
}

/** `statement(name)` sets the schema, given the fields of the attribute `name`. */
function schemaCode({ seed, mode, kind, inner, parent, schema, keepsState }) {
  const children = schema === "children" ? `children${seed}()` : computed("id");
  const modifier = kind === "single" ? "Object" : KINDS[kind];
  const fields =
    keepsState && mode === "resource"
      ? `PlanModifiers: []planmodifier.${modifier}{${modifier.toLowerCase()}planmodifier.UseStateForUnknown()},\n`
      : "";
  const literal = block(
    kind,
    `Attributes: ${children},\n${inner && blocks("tags", block(inner, `Attributes: ${computed("key")},\n`))}`,
    fields,
  );
  const items = { block: `block${seed}()`, variable: `block${seed}` }[schema] ?? literal;
  const [key, outer] = parent
    ? [
        "rules",
        block(
          parent,
          `Attributes: ${attributes('"port": schema.Int64Attribute{Required: true}')},\n${blocks("items", items)}`,
        ),
      ]
    : ["items", items];
  const helpers = {
    children: `func children${seed}() map[string]schema.Attribute {\nreturn ${computed("id")}\n}`,
    block: `func block${seed}() schema.Block {\nreturn ${literal}\n}`,
    variable: `var block${seed} = ${literal}`,
  };
  const rest =
    schema === "assigned"
      ? `Blocks: map[string]schema.Block{},\n}\nresp.Schema.Blocks["${key}"] = ${outer}`
      : `${blocks(key, outer)}}`;
  return {
    helper: helpers[schema],
    statement: (name) =>
      `resp.Schema = schema.Schema{\nAttributes: ${attributes(`"name": schema.StringAttribute{${name}}`)},\n${rest}`,
  };
}

function modifierCode(type, body) {
  return `type ${type} struct{}

func (${type}) Description(context.Context) string { return "" }
func (${type}) MarkdownDescription(context.Context) string { return "" }

func (${type}) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {\n${body}\n}`;
}

/** A plan modifier in another package, which reads the block by its path. */
function foreignModifier(choices, { name, planReader }) {
  if (planReader !== "foreignModifier") return "";
  const { seed, kind, parent, isFlatForeign } = choices;
  const one = isFlatForeign ? `*Item${seed}` : "types.Object";
  const [target, key] = parent ? ["[]types.Object", "rules"] : [kind === "single" ? one : `[]${one}`, "items"];
  return modifierCode(
    `Check${name}`,
    `var planned ${target}\nresp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("${key}"), &planned)...)`,
  );
}

function userCode(choices, { name, fill, create, read, update, planReader }, schema) {
  const { seed, mode, parent, embeds, isFlatForeign } = choices;
  const from = isFlatForeign ? "flat." : "";
  const { type, none, build } = valueCode(choices, from);
  const id = name.toUpperCase();
  const assign = (value) =>
    parent ? `for i := range data.Rules {\ndata.Rules[i].Items = ${value}\n}` : `data.Items = ${value}`;
  const parts = { id, parent, none, assign, build, flatten: `${from}Flatten${seed}(ctx, items)` };
  const s = { ...parts, fill: FILLS[fill](parts) };

  const field = `Items ${type} \`tfsdk:"items"\``;
  const holder = embeds ? `results${id}` : field;
  const method = (verb, statements) =>
    `func (r *${name}) ${verb}(ctx context.Context, req ${mode}.${verb}Request, resp *${mode}.${verb}Response) {\n${statements.join("\n")}\n}`;
  const modifier = { modifier: `check${id}{}`, foreignModifier: `flat.Check${name}{}` }[planReader];
  const planned = {
    modifyPlan: load(s, "Plan"),
    modifyPlanName: `var name types.String\n${checked('req.Plan.GetAttribute(ctx, path.Root("name"), &name)')}`,
  }[planReader];
  const fillers = {
    method: `func (data *model${id}) fill(ctx context.Context, items []api.Item) {\n${assign(s.flatten)}\n}`,
    pointer: `func fill${id}(ctx context.Context, data *model${id}, items []api.Item) {\n${assign(s.flatten)}\n}`,
    copy: `func filled${id}(ctx context.Context, data model${id}, items []api.Item) model${id} {\n${assign(s.flatten)}\nreturn data\n}`,
  };
  return [
    `type ${name} struct{}`,
    `type model${id} struct {\nName types.String \`tfsdk:"name"\`\n${parent ? `Rules []rule${id} \`tfsdk:"rules"\`` : holder}\n}`,
    parent && `type rule${id} struct {\nPort types.Int64 \`tfsdk:"port"\`\n${holder}\n}`,
    embeds && `type results${id} struct {\n${field}\n}`,
    method("Metadata", [`resp.TypeName = req.ProviderTypeName + "_${name}"`]),
    method("Schema", [
      schema.statement(`Required: true${modifier ? `, PlanModifiers: []planmodifier.String{${modifier}}` : ""}`),
    ]),
    method("Read", READS[read](s, create ? "State" : "Config")),
    create && method("Create", CREATES[create](s, "Plan")),
    create && method("Update", UPDATES[update](s, "Plan")),
    create && method("Delete", []),
    planned && method("ModifyPlan", ["if req.Plan.Raw.IsNull() {\nreturn\n}", planned]),
    planReader === "modifier" && modifierCode(`check${id}`, load(s, "Plan")),
    [create, read, update].includes("delegates") &&
      `func (r *${name}) refresh(ctx context.Context, data model${id}, state *tfsdk.State) diag.Diagnostics {\n${FETCH}\n${s.fill}\nreturn state.Set(ctx, &data)\n}`,
    fillers[fill],
  ];
}
