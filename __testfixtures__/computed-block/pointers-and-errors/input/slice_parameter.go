package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type sliceParameter struct{}

type sliceParameterModel struct {
	Name  types.String              `tfsdk:"name"`
	Rules []sliceParameterRuleModel `tfsdk:"rule"`
}

type sliceParameterRuleModel struct {
	Port  types.Int64 `tfsdk:"port"`
	Items types.List  `tfsdk:"items"`
}

func (r *sliceParameter) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *sliceParameter) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var sliceParameterData sliceParameterModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &sliceParameterData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	sliceParameterFill(sliceParameterData.Rules)
	resp.Diagnostics.Append(resp.State.Set(ctx, &sliceParameterData)...)
}

func (r *sliceParameter) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var sliceParameterData sliceParameterModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &sliceParameterData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	sliceParameterFill(sliceParameterData.Rules)
	resp.Diagnostics.Append(resp.State.Set(ctx, &sliceParameterData)...)
}

func sliceParameterFill(rules []sliceParameterRuleModel) {
	for i := range rules {
		rules[i].Items = listOf("a")
	}
}
