package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func init() {
	dataSources = append(dataSources, func() datasource.DataSource { return &zonesDataSource{} })
}

type zonesDataSource struct{}

type zonesModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

type zonesItem struct {
	ID types.String `tfsdk:"id"`
}

func (d *zonesDataSource) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_zones"
}

func (d *zonesDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (d *zonesDataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data zonesModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	if resp.Diagnostics.HasError() {
		return
	}
	element := req.Config.Schema.GetAttributes()["items"].(schema.ListNestedAttribute).NestedObject.Type()
	items := []zonesItem{{ID: data.Name}}
	list, diags := types.ListValueFrom(ctx, element, items)
	resp.Diagnostics.Append(diags...)
	data.Items = list
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
