package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type earlyReturnModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

type earlyReturn struct{}

func (*earlyReturn) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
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

func (*earlyReturn) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data earlyReturnModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	if data.Name.IsNull() {
		return
	}
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
