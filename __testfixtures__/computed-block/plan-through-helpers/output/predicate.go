package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type predicate struct{}

type predicateModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *predicate) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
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
}

func (r *predicate) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var predicateData predicateModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &predicateData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var predicateOld []item
	if predicateKnown(predicateData.Items) {
		resp.Diagnostics.Append(predicateData.Items.ElementsAs(ctx, &predicateOld, false)...)
	}
	predicateData.Items = listOf(predicateData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &predicateData)...)
}

func (r *predicate) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var predicateData predicateModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &predicateData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var predicateOld []item
	if predicateKnown(predicateData.Items) {
		resp.Diagnostics.Append(predicateData.Items.ElementsAs(ctx, &predicateOld, false)...)
	}
	predicateData.Items = listOf(predicateData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &predicateData)...)
}

func predicateKnown(v attr.Value) bool { return !v.IsNull() && !v.IsUnknown() }
