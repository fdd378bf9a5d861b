package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"example.com/demo/internal/framework/flex"
	fwtypes "example.com/demo/internal/framework/types"
)

type item struct {
	ID types.String `tfsdk:"id"`
}

type channelModel struct {
	Name  types.String                         `tfsdk:"name"`
	Items fwtypes.SetNestedObjectValueOf[item] `tfsdk:"items"`
}

type channel struct{}

func (*channel) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.SetAttribute{
				Computed:      true,
				CustomType:    fwtypes.NewSetNestedObjectTypeOf[item](ctx),
				PlanModifiers: []planmodifier.Set{setplanmodifier.UseStateForUnknown()},
				ElementType:   fwtypes.NewObjectTypeOf[item](ctx),
			},
		},
	}
}

func (*channel) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data channelModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	flex.Flatten(ctx, struct{}{}, &data)
	// Users rely on an empty list here, never null.
	if data.Items.IsUnknown() || data.Items.IsNull() {
		data.Items.SetValue = types.SetValueMust(data.Items.ElementType(ctx), []attr.Value{})
	}

	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*channel) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data channelModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
