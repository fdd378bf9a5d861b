package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type fallsThrough struct{}

type fallsThroughModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *fallsThrough) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *fallsThrough) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var fallsThroughData fallsThroughModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &fallsThroughData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	if _, err := fetch("a"); err != nil {
		resp.Diagnostics.AddError("a", "b")
	} else {
		fallsThroughData.Items = listOf(fallsThroughData.Name.ValueString())
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &fallsThroughData)...)
}

func (r *fallsThrough) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var fallsThroughData fallsThroughModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &fallsThroughData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	if _, err := fetch("a"); err != nil {
		resp.Diagnostics.AddError("a", "b")
	} else {
		fallsThroughData.Items = listOf(fallsThroughData.Name.ValueString())
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &fallsThroughData)...)
}
