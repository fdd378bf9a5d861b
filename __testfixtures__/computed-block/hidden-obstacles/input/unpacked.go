package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type unpacked struct{}

type unpackedModel struct {
	Name  types.String `tfsdk:"name"`
	Rules types.List   `tfsdk:"rule"`
}

type unpackedRuleModel struct {
	Port  types.Int64 `tfsdk:"port"`
	Items []item      `tfsdk:"items"`
}

func (r *unpacked) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"rule": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"port": schema.Int64Attribute{Required: true},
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
				},
			},
		},
	}
}

func (r *unpacked) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var unpackedData unpackedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &unpackedData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var unpackedRules []unpackedRuleModel
	if !unpackedData.Rules.IsNull() && !unpackedData.Rules.IsUnknown() {
		resp.Diagnostics.Append(unpackedData.Rules.ElementsAs(ctx, &unpackedRules, false)...)
	}
	for i := range unpackedRules {
		unpackedRules[i].Items = sliceOf("a")
	}
	unpackedData.Rules, _ = types.ListValueFrom(ctx, unpackedData.Rules.ElementType(ctx), unpackedRules)
	resp.Diagnostics.Append(resp.State.Set(ctx, &unpackedData)...)
}

func (r *unpacked) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var unpackedData unpackedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &unpackedData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var unpackedRules []unpackedRuleModel
	if !unpackedData.Rules.IsNull() && !unpackedData.Rules.IsUnknown() {
		resp.Diagnostics.Append(unpackedData.Rules.ElementsAs(ctx, &unpackedRules, false)...)
	}
	for i := range unpackedRules {
		unpackedRules[i].Items = sliceOf("a")
	}
	unpackedData.Rules, _ = types.ListValueFrom(ctx, unpackedData.Rules.ElementType(ctx), unpackedRules)
	resp.Diagnostics.Append(resp.State.Set(ctx, &unpackedData)...)
}
