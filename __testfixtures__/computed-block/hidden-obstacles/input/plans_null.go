package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type plansNull struct{}

type plansNullModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *plansNull) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *plansNull) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plansNullData plansNullModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plansNullData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	plansNullData.Items = listOf(plansNullData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &plansNullData)...)
}

func (r *plansNull) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plansNullData plansNullModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plansNullData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	plansNullData.Items = listOf(plansNullData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &plansNullData)...)
}

func (r *plansNull) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var plansNullData plansNullModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plansNullData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	plansNullData.Items = types.ListNull(itemType)
	resp.Diagnostics.Append(resp.Plan.Set(ctx, &plansNullData)...)
}
