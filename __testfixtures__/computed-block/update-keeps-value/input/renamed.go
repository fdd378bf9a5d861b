package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type renamed struct{}

type renamedModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *renamed) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{
				PlanModifiers: []planmodifier.List{listplanmodifier.UseStateForUnknown()},
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (r *renamed) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var renamedData renamedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &renamedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	renamedData.Items = listOf(renamedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &renamedData)...)
}

func (r *renamed) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var renamedData renamedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &renamedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	renamedData.Items = listOf(renamedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &renamedData)...)
}
