package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
)

type loop struct{}

func (*loop) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
	}
	for _, name := range fetch() {
		resp.Schema.Attributes[name] = fields(fetch())
	}
}

func fields(names []string) schema.Attribute {
	attributes := make(map[string]schema.Attribute)
	for _, name := range names {
		attributes[name] = schema.StringAttribute{Computed: true}
	}
	return schema.SingleNestedAttribute{Computed: true, Attributes: attributes}
}
