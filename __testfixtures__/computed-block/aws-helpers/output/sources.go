package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"

	"example.com/demo/internal/framework"
	fwtypes "example.com/demo/internal/framework/types"
)

type plain struct{}

func (*plain) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name":  schema.StringAttribute{Required: true},
			"items": framework.DataSourceComputedListOfObjectAttribute[item](ctx),
		},
	}
}

func (*plain) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data channelModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items, _ = fwtypes.NewListNestedObjectValueOfValueSlice(ctx, []item{{ID: data.Name}})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type described struct{}

func (*described) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListAttribute{
				Computed:    true,
				CustomType:  fwtypes.NewListNestedObjectTypeOf[item](ctx),
				Description: "The inputs of the channel.",
				ElementType: fwtypes.NewObjectTypeOf[item](ctx),
			},
		},
	}
}

func (*described) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data channelModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items, _ = fwtypes.NewListNestedObjectValueOfValueSlice(ctx, []item{{ID: data.Name}})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
