package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type untyped struct{}

type untypedModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

func (r *untyped) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *untyped) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var untypedData untypedModel
	if !untypedLoad(ctx, req.Plan, &untypedData, &resp.Diagnostics) {
		return
	}
	untypedData.Items = sliceOf(untypedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &untypedData)...)
}

func (r *untyped) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var untypedData untypedModel
	if !untypedLoad(ctx, req.Plan, &untypedData, &resp.Diagnostics) {
		return
	}
	untypedData.Items = sliceOf(untypedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &untypedData)...)
}

func untypedLoad(ctx context.Context, from tfsdk.Plan, v any, diags *diag.Diagnostics) bool {
	diags.Append(from.Get(ctx, v)...)
	return !diags.HasError()
}
