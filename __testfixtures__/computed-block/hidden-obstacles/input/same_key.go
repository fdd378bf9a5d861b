package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type sameKey struct{}

type sameKeyModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *sameKey) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"items": schema.ListAttribute{Computed: true, ElementType: itemType},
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

func (r *sameKey) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var sameKeyData sameKeyModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &sameKeyData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	sameKeyData.Items = listOf(sameKeyData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &sameKeyData)...)
}

func (r *sameKey) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var sameKeyData sameKeyModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &sameKeyData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	sameKeyData.Items = listOf(sameKeyData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &sameKeyData)...)
}
