package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type sometimesModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

type sometimes struct{}

func (*sometimes) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (*sometimes) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data sometimesModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	if len(fetch()) > 0 {
		data.Items, _ = types.ListValueFrom(ctx, itemType, []item{{ID: "a"}})
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*sometimes) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data sometimesModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items, _ = types.ListValueFrom(ctx, itemType, []item{{ID: "a"}})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
