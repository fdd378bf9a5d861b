package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type neverCreated struct{}

type neverCreatedModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

func (r *neverCreated) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *neverCreated) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var neverCreatedPlan neverCreatedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &neverCreatedPlan)...)
	if resp.Diagnostics.HasError() {
		return
	}
	neverCreatedData := neverCreatedModel{Name: neverCreatedPlan.Name}
	resp.Diagnostics.Append(resp.State.Set(ctx, &neverCreatedData)...)
}

func (r *neverCreated) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var neverCreatedData neverCreatedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &neverCreatedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	neverCreatedData.Items = sliceOf(neverCreatedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &neverCreatedData)...)
}
