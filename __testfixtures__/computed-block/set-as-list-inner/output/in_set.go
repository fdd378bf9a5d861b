package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type inSet struct{}

type inSetModel struct {
	Name  types.String `tfsdk:"name"`
	Items []inSetOuter `tfsdk:"items"`
}

type inSetOuter struct {
	ID types.String `tfsdk:"id"`
	In types.List   `tfsdk:"in"`
}

func (r *inSet) Schema(ctx context.Context, req datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
						"in": schema.ListNestedAttribute{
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

func (r *inSet) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var inSetData inSetModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &inSetData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	inSetData.Items = []inSetOuter{{In: inSetValue("a")}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &inSetData)...)
}

func inSetValue(n string) types.List {
	v, _ := types.ListValueFrom(context.Background(), itemType, []item{{ID: types.StringValue(n)}})
	return v
}
