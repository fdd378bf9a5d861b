package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type byField struct{}

type byFieldModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *byField) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true},
		"items": schema.ListNestedAttribute{
			Computed: true,
			NestedObject: schema.NestedAttributeObject{
				Attributes: map[string]schema.Attribute{
					"id": schema.StringAttribute{Computed: true},
				},
			},
		},
	}
}

func (r *byField) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var byFieldData byFieldModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &byFieldData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	byFieldData.Items = listOf(byFieldData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &byFieldData)...)
}

func (r *byField) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var byFieldData byFieldModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &byFieldData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	byFieldData.Items = listOf(byFieldData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &byFieldData)...)
}
