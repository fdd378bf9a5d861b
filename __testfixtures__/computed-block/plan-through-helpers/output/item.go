package main

import (
	"context"
	"strings"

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

func listOf(n string) types.List {
	v, _ := types.ListValueFrom(context.Background(), itemType, []item{{ID: types.StringValue(n)}})
	return v
}

func listIDs(n string) []string { return strings.Fields(n) }

func fetch(n string) ([]string, error) { return strings.Fields(n), nil }
