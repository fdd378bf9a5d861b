package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type upgraded struct{}

type upgradedModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *upgraded) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (r *upgraded) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var upgradedData upgradedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &upgradedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	upgradedData.Items = listOf(upgradedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &upgradedData)...)
}

func (r *upgraded) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var upgradedData upgradedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &upgradedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	upgradedData.Items = listOf(upgradedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &upgradedData)...)
}

func upgradedUpgrader(s schema.Schema) resource.StateUpgrader {
	return resource.StateUpgrader{PriorSchema: &s}
}
func (r *upgraded) UpgradeState(ctx context.Context) map[int64]resource.StateUpgrader {
	v0 := schema.Schema{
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
	return map[int64]resource.StateUpgrader{0: upgradedUpgrader(v0)}
}
