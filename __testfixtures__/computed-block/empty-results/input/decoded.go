package main

import (
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type decodedModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

type decoded struct{}

func (*decoded) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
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

func (*decoded) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data decodedModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	_ = json.Unmarshal([]byte(data.Name.ValueString()), &data.Items)
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
