package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type importedModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

type imported struct{}

func (*imported) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (*imported) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data importedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*imported) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data importedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*imported) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var data importedModel
	resp.Diagnostics.Append(req.State.Get(ctx, &data)...)
	if len(fetch()) > 0 {
		data.Items = []item{{ID: "a"}}
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*imported) ImportState(context.Context, resource.ImportStateRequest, *resource.ImportStateResponse) {
}
