package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type untypedPlan struct{}

type untypedPlanModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

func (r *untypedPlan) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *untypedPlan) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var untypedPlanData untypedPlanModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &untypedPlanData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	untypedPlanData.Items = sliceOf(untypedPlanData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &untypedPlanData)...)
}

func (r *untypedPlan) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var untypedPlanData untypedPlanModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &untypedPlanData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	untypedPlanData.Items = sliceOf(untypedPlanData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &untypedPlanData)...)
}

func (r *untypedPlan) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var untypedPlanData untypedPlanModel
	untypedPlanLoad(ctx, req.Plan, &untypedPlanData)
}

func untypedPlanLoad(ctx context.Context, from tfsdk.Plan, v any) {
	from.Get(ctx, v)
}
