package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type item struct {
	ID string `tfsdk:"id"`
}

func fetch() []string { return nil }

type secretsModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
	Extra types.Object `tfsdk:"extra"`
}

type secrets struct{}

func (*secrets) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true, Sensitive: true},
					},
				},
			},
			"extra": schema.SingleNestedBlock{
				Attributes: map[string]schema.Attribute{
					"value": schema.DynamicAttribute{Computed: true},
				},
			},
		},
	}
}

func (*secrets) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data secretsModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
