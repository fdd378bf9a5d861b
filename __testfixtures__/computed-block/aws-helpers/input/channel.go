package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	fwtypes "example.com/demo/internal/framework/types"
)

type item struct {
	ID types.String `tfsdk:"id"`
}

type channelModel struct {
	Name  types.String                          `tfsdk:"name"`
	Items fwtypes.ListNestedObjectValueOf[item] `tfsdk:"items"`
}

type channel struct{}

func (*channel) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{
				CustomType:    fwtypes.NewListNestedObjectTypeOf[item](ctx),
				PlanModifiers: []planmodifier.List{listplanmodifier.UseStateForUnknown()},
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*channel) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data channelModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items, _ = fwtypes.NewListNestedObjectValueOfValueSlice(ctx, []item{{ID: data.Name}})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*channel) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data channelModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
