package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type nullsModel struct {
	Name   types.String `tfsdk:"name"`
	Items  []item       `tfsdk:"items"`
	Others types.Set    `tfsdk:"others"`
}

type nulls struct{}

func (*nulls) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
			"others": schema.SetNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*nulls) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data nullsModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	if len(fetch()) == 0 {
		data.Items = nil
		data.Others = types.SetNull(itemType)
	} else {
		data.Items = firstOf(fetch())
		data.Others, _ = types.SetValueFrom(ctx, itemType, []item{})
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func firstOf(ids []string) []item {
	if ids[0] == "" {
		return nil
	}
	return []item{{ID: ids[0]}}
}
