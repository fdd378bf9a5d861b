package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type pointerRules struct{}

type pointerRulesModel struct {
	Name  types.String             `tfsdk:"name"`
	Rules []*pointerRulesRuleModel `tfsdk:"rule"`
}

type pointerRulesRuleModel struct {
	Port  types.Int64 `tfsdk:"port"`
	Items types.List  `tfsdk:"items"`
}

func (r *pointerRules) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"rule": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"port": schema.Int64Attribute{Required: true},
						"items": schema.ListNestedAttribute{
							Computed: true,
							NestedObject: schema.NestedAttributeObject{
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

func (r *pointerRules) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var pointerRulesData pointerRulesModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &pointerRulesData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	for _, rule := range pointerRulesData.Rules {
		rule.Items = listOf("a")
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &pointerRulesData)...)
}

func (r *pointerRules) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var pointerRulesData pointerRulesModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &pointerRulesData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	for _, rule := range pointerRulesData.Rules {
		rule.Items = listOf("a")
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &pointerRulesData)...)
}
