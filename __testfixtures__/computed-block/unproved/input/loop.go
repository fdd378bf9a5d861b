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
		Blocks: map[string]schema.Block{},
	}
	for _, name := range fetch() {
		resp.Schema.Blocks[name] = fields(fetch())
	}
}

func fields(names []string) schema.Block {
	attributes := make(map[string]schema.Attribute)
	for _, name := range names {
		attributes[name] = schema.StringAttribute{Computed: true}
	}
	return schema.SingleNestedBlock{Attributes: attributes}
}
