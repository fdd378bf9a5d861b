package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type aliasedChildren struct{}

type aliasedChildrenModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *aliasedChildren) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	kids := map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
	}
	m := kids
	m["x"] = schema.StringAttribute{Optional: true}
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: kids}},
		},
	}
}

func (r *aliasedChildren) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var aliasedChildrenData aliasedChildrenModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &aliasedChildrenData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	aliasedChildrenData.Items = listOf(aliasedChildrenData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &aliasedChildrenData)...)
}

func (r *aliasedChildren) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var aliasedChildrenData aliasedChildrenModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &aliasedChildrenData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	aliasedChildrenData.Items = listOf(aliasedChildrenData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &aliasedChildrenData)...)
}
