package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type conditionalModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

type conditional struct{}

func (*conditional) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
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

func (*conditional) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data conditionalModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	if len(fetch()) > 0 {
		data.Items, _ = types.ListValueFrom(ctx, itemType, []item{{ID: "a"}})
	}
	// Users rely on an empty list here, never null.
	if data.Items.IsNull() {
		data.Items = types.ListValueMust(data.Items.ElementType(ctx), []attr.Value{})
	}

	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
