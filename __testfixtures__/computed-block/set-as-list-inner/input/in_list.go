package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type inList struct{}

type inListModel struct {
	Name  types.String  `tfsdk:"name"`
	Items []inListOuter `tfsdk:"items"`
}

type inListOuter struct {
	ID types.String `tfsdk:"id"`
	In []item       `tfsdk:"in"`
}

func (r *inList) Schema(ctx context.Context, req datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{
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

func (r *inList) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var inListData inListModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &inListData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	inListData.Items = []inListOuter{{In: sliceOf("a")}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &inListData)...)
}
