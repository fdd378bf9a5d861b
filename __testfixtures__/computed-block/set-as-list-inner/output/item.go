package main

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type item struct {
	ID types.String `tfsdk:"id"`
}

var itemType = types.ObjectType{AttrTypes: map[string]attr.Type{"id": types.StringType}}

func sliceOf(n string) []item {
	return []item{{ID: types.StringValue(n)}}
}
