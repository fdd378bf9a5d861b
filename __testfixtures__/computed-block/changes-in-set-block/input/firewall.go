package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type item struct {
	ID string `tfsdk:"id"`
}

func fetch() []string { return nil }

var itemType = types.ObjectType{AttrTypes: map[string]attr.Type{"id": types.StringType}}

type rule struct {
	Port  types.Int64 `tfsdk:"port"`
	Items types.List  `tfsdk:"items"`
}

type firewallModel struct {
	Name  types.String `tfsdk:"name"`
	Rules []rule       `tfsdk:"rules"`
}

type firewall struct{}

func (*firewall) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"rules": schema.SetNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"port": schema.Int64Attribute{Required: true},
					},
					Blocks: map[string]schema.Block{
						"items": schema.ListNestedBlock{
							PlanModifiers: []planmodifier.List{listplanmodifier.UseStateForUnknown()},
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

func (*firewall) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data firewallModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	for i := range data.Rules {
		data.Rules[i].Items, _ = types.ListValueFrom(ctx, itemType, []item{{ID: data.Name.ValueString()}})
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*firewall) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data firewallModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	for i := range data.Rules {
		data.Rules[i].Items, _ = types.ListValueFrom(ctx, itemType, []item{{ID: data.Name.ValueString()}})
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
