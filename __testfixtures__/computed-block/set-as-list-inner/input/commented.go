package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type commented struct{}

type commentedModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.Set    `tfsdk:"items"`
}

func (r *commented) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.SetNestedBlock{
				PlanModifiers: []planmodifier.Set{
					// keep
					setplanmodifier.UseStateForUnknown(),
				},
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (r *commented) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var commentedData commentedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &commentedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	commentedData.Items = commentedValue(commentedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &commentedData)...)
}

func (r *commented) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var commentedData commentedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &commentedData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	resp.Diagnostics.Append(resp.State.Set(ctx, &commentedData)...)
}

func commentedValue(n string) types.Set {
	v, _ := types.SetValueFrom(context.Background(), itemType, []item{{ID: types.StringValue(n)}})
	return v
}
