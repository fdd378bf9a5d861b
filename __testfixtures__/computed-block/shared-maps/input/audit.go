package main

import (
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func auditBlocks() map[string]schema.Block {
	return map[string]schema.Block{
		"audit": schema.SingleNestedBlock{
			Attributes: map[string]schema.Attribute{
				"by": schema.ListAttribute{Computed: true, ElementType: types.StringType},
			},
		},
	}
}
