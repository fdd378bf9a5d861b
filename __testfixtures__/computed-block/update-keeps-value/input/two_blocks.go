package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type twoBlocks struct{}

type twoBlocksModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
	More  types.List   `tfsdk:"more"`
}

func (r *twoBlocks) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": twoBlocksBlock(),

			// second
			"more": twoBlocksBlock(),
		},
	}
}

func (r *twoBlocks) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var twoBlocksData twoBlocksModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &twoBlocksData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	twoBlocksData.Items = listOf(twoBlocksData.Name.ValueString())
	twoBlocksData.More = twoBlocksData.Items
	resp.Diagnostics.Append(resp.State.Set(ctx, &twoBlocksData)...)
}

func (r *twoBlocks) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var twoBlocksData twoBlocksModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &twoBlocksData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	twoBlocksData.Items = listOf(twoBlocksData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &twoBlocksData)...)
}

func twoBlocksBlock() schema.Block {
	return schema.ListNestedBlock{
		NestedObject: schema.NestedBlockObject{
			Attributes: map[string]schema.Attribute{
				"id": schema.StringAttribute{Computed: true},
			},
		},
	}
}
