package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type unlessFailed struct{}

type unlessFailedModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *unlessFailed) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *unlessFailed) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var unlessFailedData unlessFailedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &unlessFailedData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	unlessFailedItems := []item{}
	for _, u := range listIDs(unlessFailedData.Name.ValueString()) {
		unlessFailedItems = append(unlessFailedItems, item{ID: types.StringValue(u)})
	}
	v, d := types.ListValueFrom(ctx, itemType, unlessFailedItems)
	resp.Diagnostics.Append(d...)
	if !d.HasError() {
		unlessFailedData.Items = v
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &unlessFailedData)...)
}

func (r *unlessFailed) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var unlessFailedData unlessFailedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &unlessFailedData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	unlessFailedItems := []item{}
	for _, u := range listIDs(unlessFailedData.Name.ValueString()) {
		unlessFailedItems = append(unlessFailedItems, item{ID: types.StringValue(u)})
	}
	v, d := types.ListValueFrom(ctx, itemType, unlessFailedItems)
	resp.Diagnostics.Append(d...)
	if !d.HasError() {
		unlessFailedData.Items = v
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &unlessFailedData)...)
}
