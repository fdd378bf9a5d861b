package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type planAsState struct{}

type planAsStateModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *planAsState) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *planAsState) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var planAsStateData planAsStateModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &planAsStateData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	planAsStateData.Items = listOf(planAsStateData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &planAsStateData)...)
}

func (r *planAsState) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State = tfsdk.State(req.Plan)
}
