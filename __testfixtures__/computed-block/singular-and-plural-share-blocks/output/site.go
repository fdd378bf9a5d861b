package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func init() {
	dataSources = append(dataSources, func() datasource.DataSource { return &siteDataSource{} })
}

type siteDataSource struct{}

type siteModel struct {
	Name  types.String `tfsdk:"name"`
	Items []siteItem   `tfsdk:"items"`
}

type siteItem struct {
	ID types.String `tfsdk:"id"`
}

func (d *siteDataSource) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_site"
}

func (d *siteDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name":  schema.StringAttribute{Required: true},
			"items": siteItemsAttribute,
		},
	}
}

func (d *siteDataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data siteModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	if resp.Diagnostics.HasError() {
		return
	}
	data.Items = []siteItem{{ID: data.Name}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

var (
	_ datasource.DataSource = &siteDataSource{}

	siteItemsAttribute = schema.ListNestedAttribute{
		Computed: true,
		NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"id": schema.StringAttribute{Computed: true},
			},
		},
	}
)
