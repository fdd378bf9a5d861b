package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type onlyBlocks struct{}

type onlyBlocksModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *onlyBlocks) Schema(ctx context.Context, req datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Description = "x"
	resp.Schema.Blocks = map[string]schema.Block{
		"items": schema.ListNestedBlock{
			NestedObject: schema.NestedBlockObject{
				Attributes: map[string]schema.Attribute{
					"id": schema.StringAttribute{Computed: true},
				},
			},
		},
	}
}

func (r *onlyBlocks) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var onlyBlocksData onlyBlocksModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &onlyBlocksData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	onlyBlocksData.Items = listOf(onlyBlocksData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &onlyBlocksData)...)
}
