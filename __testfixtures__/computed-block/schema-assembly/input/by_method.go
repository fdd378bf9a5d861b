package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type byMethod struct{}

type byMethodModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *byMethod) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: r.blocks(),
	}
}

func (r *byMethod) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var byMethodData byMethodModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &byMethodData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	byMethodData.Items = listOf(byMethodData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &byMethodData)...)
}

func (r *byMethod) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var byMethodData byMethodModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &byMethodData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	byMethodData.Items = listOf(byMethodData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &byMethodData)...)
}

func (r *byMethod) blocks() map[string]schema.Block {
	return map[string]schema.Block{
		"items": schema.ListNestedBlock{
			NestedObject: schema.NestedBlockObject{
				Attributes: map[string]schema.Attribute{
					"id": schema.StringAttribute{Computed: true},
				},
			},
		},
	}
}
