package main

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type cloned struct{}

type clonedModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *cloned) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	attributes := maps.Clone(clonedCommon)
	attributes["items"] = schema.ListNestedAttribute{
		Computed: true,
		NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"id": schema.StringAttribute{Computed: true},
			},
		},
	}
	resp.Schema = schema.Schema{
		Attributes: attributes,
	}
}

func (r *cloned) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var clonedData clonedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &clonedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	clonedData.Items = listOf(clonedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &clonedData)...)
}

func (r *cloned) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var clonedData clonedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &clonedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	clonedData.Items = listOf(clonedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &clonedData)...)
}

var clonedCommon = map[string]schema.Attribute{
	"name": schema.StringAttribute{Required: true},
}
