package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
)

type altered struct{}

func (*altered) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	fields := map[string]schema.Attribute{"id": schema.StringAttribute{Computed: true}}
	addFilter(fields)
	resp.Schema = schema.Schema{
		Blocks: map[string]schema.Block{
			"owner": schema.SingleNestedBlock{Attributes: fields},
		},
	}
}

func addFilter(fields map[string]schema.Attribute) {
	fields["filter"] = schema.StringAttribute{Optional: true}
}
