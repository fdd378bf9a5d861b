package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type commented struct{}

type commentedModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *commented) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed: true,
				PlanModifiers: []planmodifier.List{
					// keep
					listplanmodifier.UseStateForUnknown(),
				},
				NestedObject: schema.NestedAttributeObject{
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

func commentedValue(n string) types.List {
	v, _ := types.ListValueFrom(context.Background(), itemType, []item{{ID: types.StringValue(n)}})
	return v
}
