package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type helperModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

type helper struct{}

func (*helper) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (*helper) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data helperModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = listOf(ctx, fetch())
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*helper) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data helperModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = listOf(ctx, fetch())
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func listOf(ctx context.Context, ids []string) types.List {
	var items []item
	for _, id := range ids {
		items = append(items, item{ID: id})
	}
	list, _ := types.ListValueFrom(ctx, itemType, items)
	return list
}
