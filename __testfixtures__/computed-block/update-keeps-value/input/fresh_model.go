package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type freshModel struct{}

type freshModelModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

func (r *freshModel) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *freshModel) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var freshModelData freshModelModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &freshModelData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	freshModelData.Items = sliceOf(freshModelData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &freshModelData)...)
}

func (r *freshModel) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var freshModelPlan freshModelModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &freshModelPlan)...)
	if resp.Diagnostics.HasError() {
		return
	}
	freshModelData := freshModelModel{Name: freshModelPlan.Name}
	resp.Diagnostics.Append(resp.State.Set(ctx, &freshModelData)...)
}
