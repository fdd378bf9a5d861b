// A provider with one resource, which cannot be created until tfshift has migrated it.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

func main() {
	options := providerserver.ServeOpts{Address: "example.com/test/demo"}
	if err := providerserver.Serve(context.Background(), func() provider.Provider { return demo{} }, options); err != nil {
		log.Fatal(err)
	}
}

type demo struct{}

func (demo) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "demo"
}

func (demo) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (demo) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

func (demo) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (demo) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return cluster{} }}
}
