package main

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
)

var common = map[string]schema.Attribute{"name": schema.StringAttribute{Required: true}}

type cloned struct{}

func (*cloned) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	attributes := maps.Clone(common)
	maps.Copy(attributes, common)
	// The account.
	attributes["owner"] = schema.SingleNestedAttribute{
		Computed: true,
		Attributes: map[string]schema.Attribute{
			"id": schema.StringAttribute{Computed: true},
		},
	}
	resp.Schema = schema.Schema{
		Attributes: attributes,
	}
}
