package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type aliasedBlocks struct{}

type aliasedBlocksModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *aliasedBlocks) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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
	b := resp.Schema.Blocks
	b["timeouts"] = schema.SingleNestedBlock{}
}

func (r *aliasedBlocks) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var aliasedBlocksData aliasedBlocksModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &aliasedBlocksData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	aliasedBlocksData.Items = listOf(aliasedBlocksData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &aliasedBlocksData)...)
}

func (r *aliasedBlocks) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var aliasedBlocksData aliasedBlocksModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &aliasedBlocksData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	aliasedBlocksData.Items = listOf(aliasedBlocksData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &aliasedBlocksData)...)
}
