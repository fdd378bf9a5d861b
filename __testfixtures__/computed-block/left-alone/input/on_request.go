package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type onRequestModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

type onRequest struct{}

func (*onRequest) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (*onRequest) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data onRequestModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	if len(data.Items) > 0 {
		data.Items = []item{{ID: "a"}}
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*onRequest) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data onRequestModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
