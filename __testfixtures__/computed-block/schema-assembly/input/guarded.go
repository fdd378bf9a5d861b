package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type guarded struct{}

type guardedModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *guarded) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true},
	}}
	if s.Blocks == nil {
		s.Blocks = make(map[string]schema.Block)
	}
	s.Blocks["items"] = schema.ListNestedBlock{
		NestedObject: schema.NestedBlockObject{
			Attributes: map[string]schema.Attribute{
				"id": schema.StringAttribute{Computed: true},
			},
		},
	}
	resp.Schema = s
}

func (r *guarded) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var guardedData guardedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &guardedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	guardedData.Items = listOf(guardedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &guardedData)...)
}

func (r *guarded) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var guardedData guardedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &guardedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	guardedData.Items = listOf(guardedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &guardedData)...)
}
