package main

import (
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
)

var Generic = schema.Schema{
	Blocks: map[string]schema.Block{
		"items": schema.ListNestedBlock{
			NestedObject: schema.NestedBlockObject{
				Attributes: map[string]schema.Attribute{
					"id": schema.StringAttribute{Computed: true},
				},
			},
		},
	},
}
