package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type merged struct{}

type mergedModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *merged) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: mergedMerge(map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		}, nil),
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

func (r *merged) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var mergedData mergedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &mergedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	mergedData.Items = listOf(mergedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &mergedData)...)
}

func (r *merged) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var mergedData mergedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &mergedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	mergedData.Items = listOf(mergedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &mergedData)...)
}

func mergedMerge(ms ...map[string]schema.Attribute) map[string]schema.Attribute {
	out := map[string]schema.Attribute{}
	for _, m := range ms {
		for k, v := range m {
			out[k] = v
		}
	}
	return out
}
