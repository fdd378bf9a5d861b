package main

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type item struct {
	ID string `tfsdk:"id"`
}

func fetch() []string { return nil }

var itemType = types.ObjectType{AttrTypes: map[string]attr.Type{"id": types.StringType}}
