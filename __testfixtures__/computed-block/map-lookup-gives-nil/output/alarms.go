package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func init() {
	dataSources = append(dataSources, func() datasource.DataSource { return &alarmsDataSource{} })
}

type alarmsDataSource struct{}

type alarmsModel struct {
	Name  types.String `tfsdk:"name"`
	Items []alarmsItem `tfsdk:"items"`
}

type alarmsItem struct {
	ID types.String `tfsdk:"id"`
}

func (d *alarmsDataSource) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_alarms"
}

func (d *alarmsDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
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

func (d *alarmsDataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data alarmsModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	if resp.Diagnostics.HasError() {
		return
	}
	byService := map[string][]alarmsItem{}
	for _, id := range lookup("billing") {
		byService["billing"] = append(byService["billing"], alarmsItem{ID: types.StringValue(id)})
	}
	data.Items = byService[data.Name.ValueString()]
	// Users rely on an empty list here, never null.
	if data.Items == nil {
		data.Items = []alarmsItem{}
	}

	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

// lookup stands for the API. It knows only "billing".
func lookup(name string) []string {
	return map[string][]string{"billing": {"cpu", "disk"}}[name]
}
