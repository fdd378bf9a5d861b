package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type declaredLate struct{}

type declaredLateModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *declaredLate) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	attrs := map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true},
	}
	b := schema.ListNestedAttribute{
		Computed: true,
		NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"id": schema.StringAttribute{Computed: true},
			},
		},
	}
	attrs["items"] = b
	resp.Schema = schema.Schema{
		Attributes: attrs,
	}
}

func (r *declaredLate) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var declaredLateData declaredLateModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &declaredLateData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	declaredLateData.Items = listOf(declaredLateData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &declaredLateData)...)
}

func (r *declaredLate) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var declaredLateData declaredLateModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &declaredLateData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	declaredLateData.Items = listOf(declaredLateData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &declaredLateData)...)
}
