package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type lookedUp struct{}

type lookedUpModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *lookedUp) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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
	resp.Schema.Blocks["items"].(schema.ListNestedBlock).NestedObject.Attributes["x"] = schema.StringAttribute{Optional: true}
}

func (r *lookedUp) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var lookedUpData lookedUpModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &lookedUpData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	lookedUpData.Items = listOf(lookedUpData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &lookedUpData)...)
}

func (r *lookedUp) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var lookedUpData lookedUpModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &lookedUpData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	lookedUpData.Items = listOf(lookedUpData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &lookedUpData)...)
}
