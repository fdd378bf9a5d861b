package common

import "github.com/hashicorp/terraform-plugin-framework/datasource/schema"

func ItemsAttribute() schema.Attribute {
	return schema.ListNestedAttribute{
		Computed: true,
		NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"id": schema.StringAttribute{Computed: true},
			},
		},
	}
}
