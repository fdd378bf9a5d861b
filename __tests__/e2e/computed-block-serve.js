// The small fixtures have only the methods that matter to them. This makes whole providers of them.
const FRAMEWORK = "github.com/hashicorp/terraform-plugin-framework";

/** A main.go that serves each Go type as `demo_` and its name in lower case. */
export function servingCode({ resources = [], dataSources = [] }) {
  const list = (types, wrapper, result) =>
    types.map((type) => `func() ${result} { return ${wrapper}{&${type}{}, "demo_${type.toLowerCase()}"} },`).join("\n");
  return `package main

import (
	"context"

	ds "${FRAMEWORK}/datasource"
	"${FRAMEWORK}/provider"
	"${FRAMEWORK}/providerserver"
	rs "${FRAMEWORK}/resource"
)

type writer interface {
	Schema(context.Context, rs.SchemaRequest, *rs.SchemaResponse)
	Create(context.Context, rs.CreateRequest, *rs.CreateResponse)
	Update(context.Context, rs.UpdateRequest, *rs.UpdateResponse)
}

type wholeResource struct {
	writer
	name string
}

func (r wholeResource) Metadata(_ context.Context, _ rs.MetadataRequest, resp *rs.MetadataResponse) { resp.TypeName = r.name }
func (wholeResource) Read(context.Context, rs.ReadRequest, *rs.ReadResponse) {}
func (wholeResource) Delete(context.Context, rs.DeleteRequest, *rs.DeleteResponse) {}

type reader interface {
	Schema(context.Context, ds.SchemaRequest, *ds.SchemaResponse)
	Read(context.Context, ds.ReadRequest, *ds.ReadResponse)
}

type wholeDataSource struct {
	reader
	name string
}

func (d wholeDataSource) Metadata(_ context.Context, _ ds.MetadataRequest, resp *ds.MetadataResponse) { resp.TypeName = d.name }

type demo struct{}

func (demo) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {}
func (demo) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}
func (demo) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

func (demo) Resources(context.Context) []func() rs.Resource {
	return []func() rs.Resource{${list(resources, "wholeResource", "rs.Resource")}}
}

func (demo) DataSources(context.Context) []func() ds.DataSource {
	return []func() ds.DataSource{${list(dataSources, "wholeDataSource", "ds.DataSource")}}
}

func main() {
	options := providerserver.ServeOpts{Address: "example.com/test/demo"}
	_ = providerserver.Serve(context.Background(), func() provider.Provider { return demo{} }, options)
}
`;
}

/** A configuration that uses each of them, and has an output for each. */
export function configuration({ resources = [], dataSources = [], body = "" }) {
  const use = (keyword, prefix) => (type) => {
    const name = `demo_${type.toLowerCase()}`;
    return `${keyword} "${name}" "this" {\n  name = var.name\n${body}}\noutput "${type}" { value = ${prefix}${name}.this }\n`;
  };
  return [
    'terraform {\n  required_providers {\n    demo = { source = "example.com/test/demo" }\n  }\n}\n',
    'variable "name" { default = "one" }\n',
    ...resources.map(use("resource", "")),
    ...dataSources.map(use("data", "data.")),
  ].join("\n");
}
