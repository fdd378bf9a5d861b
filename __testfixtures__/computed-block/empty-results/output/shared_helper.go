package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type sharedHelperModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

type sharedHelper struct{}

func (*sharedHelper) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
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

func (*sharedHelper) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data sharedHelperModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = Flatten(fetch())
	// Users rely on an empty list here, never null.
	if data.Items == nil {
		data.Items = []item{}
	}

	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

// Flatten gives nil for no IDs, which HasItems relies on.
func Flatten(ids []string) (items []item) {
	for _, id := range ids {
		items = append(items, item{ID: id})
	}
	return
}

func HasItems() bool { return Flatten(fetch()) != nil }
