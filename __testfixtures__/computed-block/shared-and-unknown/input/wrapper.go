package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
)

func single(attributes map[string]schema.Attribute) schema.Block {
	return schema.SingleNestedBlock{Attributes: attributes}
}

type wrapper struct{}

func (*wrapper) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Blocks: map[string]schema.Block{
			"result": single(map[string]schema.Attribute{"id": schema.StringAttribute{Computed: true}}),
			"filter": single(map[string]schema.Attribute{"id": schema.StringAttribute{Optional: true}}),
		},
	}
}
