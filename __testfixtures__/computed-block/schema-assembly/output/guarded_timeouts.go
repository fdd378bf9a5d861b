package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type guardedTimeouts struct{}

type guardedTimeoutsModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *guardedTimeouts) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	s := schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
	if s.Blocks == nil {
		s.Blocks = make(map[string]schema.Block)
	}
	s.Blocks["timeouts"] = schema.SingleNestedBlock{}
	resp.Schema = s
}

func (r *guardedTimeouts) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var guardedTimeoutsData guardedTimeoutsModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &guardedTimeoutsData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	guardedTimeoutsData.Items = listOf(guardedTimeoutsData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &guardedTimeoutsData)...)
}

func (r *guardedTimeouts) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var guardedTimeoutsData guardedTimeoutsModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &guardedTimeoutsData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	guardedTimeoutsData.Items = listOf(guardedTimeoutsData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &guardedTimeoutsData)...)
}
