package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type group struct {
	ID    string `tfsdk:"id"`
	Items []item `tfsdk:"items"`
}

type innerModel struct {
	Name   types.String `tfsdk:"name"`
	Groups []group      `tfsdk:"groups"`
}

type inner struct{}

func (*inner) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"groups": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
						"items": schema.ListNestedAttribute{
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

func (*inner) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data innerModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Groups = make([]group, len(fetch()))
	for i, id := range fetch() {
		data.Groups[i].ID = id
		if id == "" {
			continue
		}
		data.Groups[i].Items = []item{{ID: id}}
	}
	// Users rely on an empty list here, never null.
	for i := range data.Groups {
		if data.Groups[i].Items == nil {
			data.Groups[i].Items = []item{}
		}
	}

	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
