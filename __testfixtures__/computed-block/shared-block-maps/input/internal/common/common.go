package common

import "github.com/hashicorp/terraform-plugin-framework/datasource/schema"

func Blocks() map[string]schema.Block {
	return map[string]schema.Block{
		"items": schema.ListNestedBlock{
			NestedObject: schema.NestedBlockObject{
				Attributes: map[string]schema.Attribute{
					"id": schema.StringAttribute{Computed: true},
				},
			},
		},
	}
}
