package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type skipsModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

type skips struct{}

func (*skips) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (*skips) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data skipsModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items, _ = types.ListValueFrom(ctx, itemType, []item{{ID: "a"}})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*skips) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data skipsModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
