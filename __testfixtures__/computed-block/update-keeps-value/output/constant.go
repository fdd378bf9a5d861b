package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type constant struct{}

type constantModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *constant) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed:      true,
				PlanModifiers: []planmodifier.List{listplanmodifier.UseStateForUnknown()},
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (r *constant) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var constantData constantModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &constantData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	constantData.Items = listOf("a")
	resp.Diagnostics.Append(resp.State.Set(ctx, &constantData)...)
}

func (r *constant) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var constantData constantModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &constantData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	constantData.Items = listOf("a")
	resp.Diagnostics.Append(resp.State.Set(ctx, &constantData)...)
}
