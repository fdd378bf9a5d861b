package main

import (
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
)

var userSchema = schema.Schema{
	Attributes: map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true},
	},
	Blocks: map[string]schema.Block{
		"owner": schema.SingleNestedBlock{
			Attributes: map[string]schema.Attribute{
				"id": schema.StringAttribute{Computed: true},
			},
		},
	},
}

var Users = schema.NestedAttributeObject{Attributes: userSchema.Attributes}
