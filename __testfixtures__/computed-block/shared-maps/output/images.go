package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type imagesModel struct {
	Name   types.String `tfsdk:"name"`
	Images []imageModel `tfsdk:"images"`
}

type images struct{}

func (*images) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"images": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: imageAttributes,
				},
			},
		},
	}
}

func (*images) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data imagesModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Images = []imageModel{{Name: data.Name, Items: []item{}}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
