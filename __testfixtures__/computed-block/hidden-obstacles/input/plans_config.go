package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type plansConfig struct{}

type plansConfigModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

func (r *plansConfig) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *plansConfig) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plansConfigData plansConfigModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plansConfigData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	plansConfigData.Items = sliceOf(plansConfigData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &plansConfigData)...)
}

func (r *plansConfig) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plansConfigData plansConfigModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plansConfigData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	plansConfigData.Items = sliceOf(plansConfigData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &plansConfigData)...)
}

func (r *plansConfig) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var plansConfigData plansConfigModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &plansConfigData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	resp.Diagnostics.Append(resp.Plan.Set(ctx, &plansConfigData)...)
}
