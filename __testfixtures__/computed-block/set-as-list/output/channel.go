package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type channelModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

type channel struct{}

func (*channel) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed:      true,
				PlanModifiers: []planmodifier.List{listplanmodifier.UseStateForUnknown()},
				NestedObject: schema.NestedAttributeObject{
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
	items, diags := flattenItems(ctx)
	resp.Diagnostics.Append(diags...)
	data.Items = items
	// Users rely on an empty list here, never null.
	if data.Items.IsNull() {
		data.Items = types.ListValueMust(data.Items.ElementType(ctx), []attr.Value{})
	}

	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*channel) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data channelModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func flattenItems(ctx context.Context) (types.List, diag.Diagnostics) {
	if fetch() == nil {
		return types.ListNull(itemType), nil
	}
	return types.ListValueFrom(ctx, itemType, []item{{ID: "a"}})
}
