package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type opaque struct{ cached types.Set }

type opaqueModel struct {
	Name  types.String  `tfsdk:"name"`
	Items []opaqueOuter `tfsdk:"items"`
}

type opaqueOuter struct {
	ID types.String `tfsdk:"id"`
	In types.Set    `tfsdk:"in"`
}

func (r *opaque) Schema(ctx context.Context, req datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
						"in": schema.SetNestedAttribute{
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

func (r *opaque) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var opaqueData opaqueModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &opaqueData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	opaqueData.Items = []opaqueOuter{{In: r.cached}}
	// Users rely on an empty list here, never null.
	for i := range opaqueData.Items {
		if opaqueData.Items[i].In.IsNull() {
			opaqueData.Items[i].In = types.SetValueMust(opaqueData.Items[i].In.ElementType(ctx), []attr.Value{})
		}
	}

	resp.Diagnostics.Append(resp.State.Set(ctx, &opaqueData)...)
}
