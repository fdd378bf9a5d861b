package main

import (
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
)

var Generic = schema.Schema{
	Attributes: map[string]schema.Attribute{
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
