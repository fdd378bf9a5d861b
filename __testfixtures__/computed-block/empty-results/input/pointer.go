package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type pointerModel struct {
	Name  types.String `tfsdk:"name"`
	Items *[]item      `tfsdk:"items"`
}

type pointer struct{}

func (*pointer) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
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

func (*pointer) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data pointerModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = nil
	if ids := fetch(); len(ids) > 0 {
		items := make([]item, len(ids))
		data.Items = &items
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
