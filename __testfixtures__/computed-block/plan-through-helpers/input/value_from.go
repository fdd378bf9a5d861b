package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type valueFrom struct{}

type valueFromModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *valueFrom) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *valueFrom) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var valueFromData valueFromModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &valueFromData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var valueFromItems []item
	for _, u := range listIDs(valueFromData.Name.ValueString()) {
		valueFromItems = append(valueFromItems, item{ID: types.StringValue(u)})
	}
	resp.Diagnostics.Append(tfsdk.ValueFrom(ctx, valueFromItems, types.ListType{ElemType: itemType}, &valueFromData.Items)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, &valueFromData)...)
}

func (r *valueFrom) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var valueFromData valueFromModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &valueFromData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var valueFromItems []item
	for _, u := range listIDs(valueFromData.Name.ValueString()) {
		valueFromItems = append(valueFromItems, item{ID: types.StringValue(u)})
	}
	resp.Diagnostics.Append(tfsdk.ValueFrom(ctx, valueFromItems, types.ListType{ElemType: itemType}, &valueFromData.Items)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, &valueFromData)...)
}
