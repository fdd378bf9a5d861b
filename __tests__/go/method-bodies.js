// The ways in which Go code can fill a model. trace.test.js checks what is edited, and an end-to-end test runs the result.
const FRAMEWORK = "github.com/hashicorp/terraform-plugin-framework";
const SAVE = "resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)";

/** Bodies of a data source's Read that save a nil list. `yes` is true, `none` is empty and `two` has two strings. */
export const SAVES_NIL = {
  missingKey: `m := map[string][]item{"a": {}}\ndata.Items = m[data.Name.ValueString()]`,
  missingConstantKey: `m := make(map[string][]item)\nfor _, id := range two { m[id] = full() }\ndata.Items = m["z"]`,
  missingInnerKey: `m := map[string][]tag{}\ndata.Items = []item{{Tags: m[two[0]]}}`,
  missingStruct: `m := map[string]item{"z": {Tags: []tag{}}}\ndata.Items = []item{m[two[0]]}`,
  nilMap: `var m map[string]map[string][]item\ndata.Items = m["a"]["b"]`,
  overwrittenKey: `m := map[string][]item{"a": {}}\nm[two[0]] = nil\ndata.Items = m["a"]`,
  deletedKey: `m := map[string][]item{"a": {}}\ndelete(m, "a")\ndata.Items = m["a"]`,
  mapAlias: `m := map[string][]item{"a": {}}\nfunc(n map[string][]item) { n["a"] = nil }(m)\ndata.Items = m["a"]`,
  rangedMap: `data.Items = []item{}\nfor _, one := range map[string]item{"a": {}} { data.Items = append(data.Items, one) }`,
  failedAssertion: `var held any = full()\nif yes { held = "" }\nitems, _ := held.([]item)\ndata.Items = items`,
  laterClosure: `reset := func() { data.Items = nil }\ndata.Items = full()\nreset()`,
  closureInStruct: `step := struct{ run func() }{func() { data.Items = nil }}\ndata.Items = full()\nstep.run()`,
  closureFactory: `var other model\nclearer := func(m *model) func() { return func() { m.Items = nil } }\nmine, theirs := clearer(&data), clearer(&other)\ndata.Items = full()\nmine()\ntheirs()`,
  reassignedFunction: `get := full\nif yes { get = func() []item { return nil } }\ndata.Items = get()`,
  methodValue: `reset := data.reset\ndata.Items = full()\nreset()`,
  viaInterface: `var held resetter = &data\ndata.Items = full()\nheld.reset()`,
  interfaceParameter: `data.Items = full()\nresetAll(&data)`,
  wrappedPointer: `held := wrapper{&data}\ndata.Items = full()\nheld.clear()`,
  packageVariable: `current = &data\ndata.Items = full()\nresetCurrent()`,
  deferred: `func() {\ndefer func() { data.Items = nil }()\ndata.Items = full()\n}()`,
  deferredResult: `data.Items = func() (items []item) {\ndefer func() { items = nil }()\nreturn full()\n}()`,
  deferredSave: `data.Items = full()\ndefer resp.State.Set(ctx, &data)\ndata.Items = nil\nreturn`,
  recovered: `defer func() { _ = recover() }()\n_ = none[0]\ndata.Items = full()`,
  forwardGoto: `if yes { goto done }\ndata.Items = full()\ndone:`,
  backwardGoto: `data.Items = full()\nn := 0\nagain:\nif n++; n < 2 { goto again }\ndata.Items = nil`,
  labelledBreak: `data.Items = full()\nouter:\nfor range two {\nfor range two {\ndata.Items = nil\nbreak /* both */ outer\n}\ndata.Items = full()\n}`,
  fallsThrough: `data.Items = full()\nitems := full()\nswitch {\ncase yes:\nitems = nil\nfallthrough\ndefault:\ndata.Items = items\n}`,
  received: `c := make(chan []item, 1)\nc <- nil\ndata.Items = full()\nselect {\ncase data.Items = <-c:\ndefault:\n}`,
  goroutine: `start, done := make(chan bool), make(chan bool)\ngo func() { <-start; data.Items = nil; done <- true }()\ndata.Items = full()\nstart <- true\n<-done`,
  reflection: `field := reflect.ValueOf(&data).Elem().FieldByName("Items")\ndata.Items = full()\nfield.SetZero()`,
  thirdPass: `a, b, c := full(), full(), full()\nfor range 3 { a = b; b = c; c = nil }\ndata.Items = a`,
  rangeAssigns: `data.Items = full()\nfor _, data.Items = range [][]item{nil} {}`,
  shorterLoop: `data.Items = make([]item, 3)\nfor i := range two { data.Items[i].Tags = []tag{} }`,
  loopFromOne: `data.Items = make([]item, 2)\nfor i := 1; i < len(data.Items); i++ { data.Items[i].Tags = []tag{} }`,
  loopBreaks: `data.Items = make([]item, 2)\nfor i := range data.Items { data.Items[i].Tags = []tag{}\nif yes { break } }`,
  shrunkSource: `ids := two\ndata.Items = make([]item, len(ids))\nids = ids[1:]\nfor i := range ids { data.Items[i].Tags = []tag{} }`,
  firstPointer: `items := make([]*item, 2)\nfor i := range items { items[i] = &item{} }\nitems[0].Tags = []tag{}\ndata.Items = []item{*items[1]}`,
  sliceAlias: `data.Items = full()\nrest := data.Items[:1]\nrest[0].Tags = nil`,
  copied: `data.Items = full()\ncopy(data.Items, []item{{}})`,
  noVariadic: `data.Items = func(items ...item) []item { return items }()`,
  ignoredError: `data.Items, _ = func() ([]item, error) {\nif yes { return nil, errors.New("") }\nreturn full(), nil\n}()`,
  ignoredDiagnostics: `data.Items, _ = func() (items []item, diags diag.Diagnostics) {\nif yes {\ndiags.AddError("", "")\nreturn nil, diags\n}\nreturn full(), nil\n}()`,
  helperNamedAfterErrors: `if yes {\nresp.Diagnostics.Append(data.loadErrorPages()...)\ndata.Items = nil\n} else {\ndata.Items = full()\n}`,
  helperBeforeReturn: `func() {\nresp.Diagnostics.Append(data.loadErrorPages()...)\nreturn\n}()`,
  errorLetPass: `if err := missing; err != nil {\nresp.Diagnostics.Append(checkErr(err)...)\nreturn\n}\ndata.Items = full()`,
  errorAsWarning: `if err := missing; err != nil {\nwarn(&resp.Diagnostics, err)\nreturn\n}\ndata.Items = full()`,
  diagnosticsAsWarning: `items, d := failing()\nif d.HasError() {\nresp.Diagnostics.AddWarning("", "")\n}\ndata.Items = items`,
  diagnosticsOnlyTested: `items, d := failing()\nif d.HasError() {\nreturn\n}\ndata.Items = items`,
  setUnlessFailed: `if items, d := failing(); !d.HasError() {\ndata.Items = items\n}`,
  droppedFurtherUp: `data.Items, _ = func() ([]item, diag.Diagnostics) { return failing() }()`,
  ownDiagnostics: `var d diag.Diagnostics\nif yes {\nd.AddError("", "")\nreturn\n}\ndata.Items = full()`,
  namedLikeAnIndex: `i := model{Name: data.Name, Items: []item{{Tags: map[bool][]tag{}[yes]}}}\nresp.State.Set(ctx, &i)\nreturn`,
  returnsEarly: `if yes { return }\ndata.Items = full()`,
  unnamedModel: `resp.State.Set(ctx, model{Name: data.Name, Items: map[bool][]item{}[yes]})\nreturn`,
  setAfterwards: `${SAVE}\nresp.State.SetAttribute(ctx, path.Root("items"), map[bool][]item{}[yes])\nreturn`,
};

/** Bodies that never do, and need no edit. */
export const NEVER_NIL = {
  foundKey: `m := map[string][]item{"a": {}}\ndata.Items = full()\nif items, ok := m[two[0]]; ok { data.Items = items }`,
  writtenKey: `m := map[string][]item{}\nm["a"] = full()\ndata.Items = m["a"]`,
  calledClosure: `fill := func() { data.Items = full() }\nfill()`,
  passedClosure: `func(run func()) { run() }(func() { data.Items = full() })`,
  filledByDefer: `func() {\ndefer func() { data.Items = full() }()\ndata.Items = nil\n}()`,
  ownRange: `data.Items = make([]item, 3)\nfor i := range data.Items { data.Items[i].Tags = []tag{} }`,
  sourceRange: `n := len(two)\ndata.Items = make([]item, n)\nfor i := range two { data.Items[i] = item{Tags: []tag{}} }`,
  counted: `data.Items = make([]item, len(two))\nfor i := 0; i < len(two); i++ { data.Items[i].Tags = []tag{} }`,
  errorByHelper: `if err := error(nil); err != nil {\nresp.Diagnostics.Append(fromErr(err)...)\nreturn\n}\ndata.Items = full()`,
  errorByCases: `if err := error(nil); err != nil {\nreport(&resp.Diagnostics, err)\nreturn\n}\ndata.Items = full()`,
  jumpsOver: `data.Items = full()\nif yes { goto done }\ndata.Items = []item{}\ndone:`,
};

const READ_BACK = `${SAVE}\nread := resource.ReadResponse{State: resp.State}\nr.Read(ctx, resource.ReadRequest{State: resp.State}, &read)\nresp.State = read.State\nreturn`;
const SET = "data.Items = listOf(ctx, data.Name)";
const KEYS = ["one", "two"];

/** Resources, each with the ids that it has after Create and after Update. Read sets the value unless `read` is given. */
export const RESOURCES = {
  endsWithRead: { apply: READ_BACK, ids: KEYS },
  endsWithReadNative: {
    apply: READ_BACK,
    read: "data.Items = []item{{ID: data.Name.ValueString(), Tags: []tag{}}}",
    model: "model",
    ids: KEYS,
  },
  readsByPointer: {
    apply: `var ask resource.ReadRequest\nask.State = tfsdk.State{Schema: req.Plan.Schema, Raw: req.Plan.Raw.Copy()}\nread := &resource.ReadResponse{State: ask.State}\nr.Read(ctx, ask, read)\nresp.State.Raw = read.State.Raw\nreturn`,
    ids: KEYS,
  },
  readFindsNothing: { apply: READ_BACK, read: `if yes { return }\n${SET}`, ids: [] },
  readSetsSometimes: { apply: READ_BACK, read: `if !yes { ${SET} }`, ids: [] },
  setInClosure: { apply: `fill := func() { ${SET} }\nfill()`, ids: KEYS },
  setByMethodValue: { apply: "fill := data.fill\nfill(ctx)", ids: KEYS },
  setByInterface: { apply: "var held filler = &data\nheld.fill(ctx)", ids: KEYS },
  setInGoroutine: { apply: `done := make(chan bool)\ngo func() { ${SET}; done <- true }()\n<-done`, ids: KEYS },
  savedByDefer: { apply: `defer func() { ${SAVE} }()\n${SET}\nreturn`, ids: KEYS },
  loadedPointer: {
    apply:
      "var loaded *listModel\nreq.Plan.Get(ctx, &loaded)\nfunc(m *listModel) { m.fill(ctx) }(loaded)\ndata = *loaded",
    ids: KEYS,
  },
  asksForChildType: {
    apply: `_, asked := req.Plan.Schema.TypeAtPath(ctx, path.Root("items").AtListIndex(0).AtName("id"))\nresp.Diagnostics.Append(asked...)\n${SET}\n_, asked = req.Plan.PathMatches(ctx, path.MatchRoot("items").AtAnyListIndex().AtName("id"))\nresp.Diagnostics.Append(asked...)`,
    ids: KEYS,
  },
  hidesRequest: {
    apply: `if req := data.Name; yes {\nif !yes { data.Items = listOf(ctx, req) }\n${SAVE}\n}\nreturn`,
    read: "",
    ids: [],
  },
  savedAsLiteral: {
    apply: `if !yes { ${SET} }\nresp.State.Set(ctx, listModel{data.Name, data.Items})\nreturn`,
    read: "",
    ids: [],
  },
};

const SHARED = `package main

import (
	"context"
	"errors"

	"${FRAMEWORK}/attr"
	"${FRAMEWORK}/diag"
	"${FRAMEWORK}/types"
)

type tag struct {
	Key string \`tfsdk:"key"\`
}

type item struct {
	ID   string \`tfsdk:"id"\`
	Tags []tag  \`tfsdk:"tags"\`
}

type model struct {
	Name  types.String \`tfsdk:"name"\`
	Items []item       \`tfsdk:"items"\`
}

type listModel struct {
	Name  types.String \`tfsdk:"name"\`
	Items types.List   \`tfsdk:"items"\`
}

type resetter interface{ reset() }
type filler interface{ fill(context.Context) }
type wrapper struct{ held resetter }

var yes, none, two = true, []string{}, []string{"a", "b"}
var current *model

func full() []item                            { return []item{{Tags: []tag{}}} }
func resetAll(r resetter)                     { r.reset() }
func resetCurrent()                           { current.Items = nil }
func (w wrapper) clear()                      { w.held.reset() }
func (m *model) reset()                       { m.Items = map[bool][]item{}[yes] }
func (m *listModel) fill(ctx context.Context) { m.Items = listOf(ctx, m.Name) }

var missing = errors.New("missing")

func (m *model) loadErrorPages() diag.Diagnostics { return nil }
func warn(diags *diag.Diagnostics, err error)     { diags.AddWarning("", err.Error()) }

func failing() (items []item, diags diag.Diagnostics) {
	if yes {
		diags.AddError("", "")
		return nil, diags
	}
	return full(), diags
}

func fromErr(err error) diag.Diagnostics {
	if err == nil {
		return nil
	}
	return diag.Diagnostics{diag.NewErrorDiagnostic("", err.Error())}
}

func checkErr(err error) diag.Diagnostics {
	if errors.Is(err, missing) {
		return nil
	}
	return fromErr(err)
}

func report(diags *diag.Diagnostics, err error) {
	switch {
	case errors.Is(err, missing):
		diags.AddError("", "")
	default:
		diags.Append(fromErr(err)...)
	}
}

func listOf(ctx context.Context, name types.String) types.List {
	tags := types.ListType{ElemType: types.ObjectType{AttrTypes: map[string]attr.Type{"key": types.StringType}}}
	element := types.ObjectType{AttrTypes: map[string]attr.Type{"id": types.StringType, "tags": tags}}
	list, _ := types.ListValueFrom(ctx, element, []item{{ID: name.ValueString(), Tags: []tag{}}})
	return list
}
`;

const PACKAGES = ["errors", "reflect", `${FRAMEWORK}/diag`, `${FRAMEWORK}/path`, `${FRAMEWORK}/tfsdk`];

function method(type, mode, name, store, body, model = "model") {
  const save = body.endsWith("return") ? "" : SAVE;
  return `func (r *${type}) ${name}(ctx context.Context, req ${mode}.${name}Request, resp *${mode}.${name}Response) {
	var data ${model}
	resp.Diagnostics.Append(req.${store}.Get(ctx, &data)...)
	${body.replaceAll("\n", "\n\t")}
	${save}
}
`;
}

function file(type, mode, methods, { options = "", imports = [] } = {}) {
  const used = PACKAGES.filter((one) => methods.includes(`${one.split("/").at(-1)}.`));
  const paths = ["context", `${FRAMEWORK}/${mode}`, `${FRAMEWORK}/${mode}/schema`, ...used, ...imports];
  return `package main

import (
${paths.map((one) => `\t"${one}"\n`).join("")})

type ${type} struct{}

func (r *${type}) Schema(_ context.Context, _ ${mode}.SchemaRequest, resp *${mode}.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true${options}},
		},
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{
				Attributes: map[string]schema.Attribute{"id": schema.StringAttribute{Computed: true}},
				Blocks: map[string]schema.Block{
					"tags": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{
						Attributes: map[string]schema.Attribute{"key": schema.StringAttribute{Computed: true}},
					}},
				},
			}},
		},
	}
}

${methods}`;
}

const filesOf = (table, source) => ({
  "shared.go": SHARED,
  ...Object.fromEntries(Object.entries(table).map(([type, row]) => [`${type}.go`, source(type, row)])),
});

export const dataSourceFiles = (bodies) =>
  filesOf(bodies, (type, body) => file(type, "datasource", method(type, "datasource", "Read", "Config", body)));

export const resourceFiles = (resources) =>
  filesOf(resources, (type, { apply = SET, read = SET, model = "listModel", more = "", ...schema }) => {
    const methods = [
      ["Create", "Plan", apply],
      ["Read", "State", read],
      ["Update", "Plan", apply],
    ];
    return file(
      type,
      "resource",
      [...methods.map((one) => method(type, "resource", ...one, model)), more].join("\n"),
      schema,
    );
  });
