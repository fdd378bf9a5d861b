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
	In types.Set    `tfsdk:"in"`
}

func (r *inSet) Schema(ctx context.Context, req datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.SetNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Blocks: map[string]schema.Block{
						"in": schema.SetNestedBlock{
							NestedObject: schema.NestedBlockObject{
								Attributes: map[string]schema.Attribute{
									"id": schema.StringAttribute{Computed: true},
								},
							},
						},
					},
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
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

func inSetValue(n string) types.Set {
	v, _ := types.SetValueFrom(context.Background(), itemType, []item{{ID: types.StringValue(n)}})
	return v
}
