package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type nativeRule struct {
	Port  types.Int64 `tfsdk:"port"`
	Items []item      `tfsdk:"items"`
}

type innerNativeModel struct {
	Name  types.String `tfsdk:"name"`
	Rules []nativeRule `tfsdk:"rules"`
}

type innerNative struct{}

func (*innerNative) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"rules": schema.ListNestedBlock{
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

func (*innerNative) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data innerNativeModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	for i := range data.Rules {
		data.Rules[i].Items = []item{}
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*innerNative) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data innerNativeModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	for i := range data.Rules {
		data.Rules[i].Items = []item{}
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
