package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type twoFieldsModel struct {
	Name   types.String `tfsdk:"name"`
	Items  []item       `tfsdk:"items"`
	Copies []item       `tfsdk:"copies"`
}

type twoFields struct{}

func (*twoFields) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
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

func (*twoFields) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data twoFieldsModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	var items []item
	for _, id := range fetch() {
		items = append(items, item{ID: id})
	}
	data.Items, data.Copies = items, items
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
