package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type staysModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.Set    `tfsdk:"items"`
}

type stays struct{}

func (*stays) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.SetNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*stays) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data staysModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = types.SetValueMust(itemType, nil)
	audit(data.Items)
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*stays) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data staysModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func audit(types.Set) {}
