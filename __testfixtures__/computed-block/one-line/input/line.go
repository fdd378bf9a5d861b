package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
)

var limit, names = new(1 + 2), new([]string)

type line struct{}

func (*line) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{"name": schema.StringAttribute{Required: true}},
		Blocks:     map[string]schema.Block{"a": schema.SingleNestedBlock{Attributes: map[string]schema.Attribute{"id": schema.StringAttribute{Computed: true}}}, "on": schema.SingleNestedBlock{}},
	}
}
