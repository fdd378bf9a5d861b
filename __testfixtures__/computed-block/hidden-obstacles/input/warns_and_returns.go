package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type warnsAndReturns struct{}

type warnsAndReturnsModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *warnsAndReturns) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *warnsAndReturns) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var warnsAndReturnsData warnsAndReturnsModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &warnsAndReturnsData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	if _, err := fetch("a"); err != nil {
		resp.Diagnostics.AddWarning("a", err.Error())
		resp.Diagnostics.Append(resp.State.Set(ctx, &warnsAndReturnsData)...)
		return
	}
	warnsAndReturnsData.Items = listOf(warnsAndReturnsData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &warnsAndReturnsData)...)
}

func (r *warnsAndReturns) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var warnsAndReturnsData warnsAndReturnsModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &warnsAndReturnsData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	warnsAndReturnsData.Items = listOf(warnsAndReturnsData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &warnsAndReturnsData)...)
}
