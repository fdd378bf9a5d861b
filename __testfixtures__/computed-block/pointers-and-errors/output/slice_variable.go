package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type sliceVariable struct{}

type sliceVariableModel struct {
	Name  types.String             `tfsdk:"name"`
	Rules []sliceVariableRuleModel `tfsdk:"rule"`
}

type sliceVariableRuleModel struct {
	Port  types.Int64 `tfsdk:"port"`
	Items types.List  `tfsdk:"items"`
}

func (r *sliceVariable) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *sliceVariable) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var sliceVariableData sliceVariableModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &sliceVariableData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	rules := sliceVariableData.Rules
	for i := range rules {
		rules[i].Items = listOf("a")
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &sliceVariableData)...)
}

func (r *sliceVariable) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var sliceVariableData sliceVariableModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &sliceVariableData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	rules := sliceVariableData.Rules
	for i := range rules {
		rules[i].Items = listOf("a")
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &sliceVariableData)...)
}
