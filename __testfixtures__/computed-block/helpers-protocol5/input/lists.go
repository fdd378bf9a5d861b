package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type item struct {
	ID string `tfsdk:"id"`
}

func fetch() []string { return nil }

const ownerKey = "owner"

var itemObject = schema.NestedBlockObject{
	Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
	},
}

func itemAttributes() map[string]schema.Attribute {
	return map[string]schema.Attribute{"id": readOnly(true)}
}

func readOnly(computed bool) schema.Attribute {
	return schema.StringAttribute{Computed: computed, Optional: !computed}
}

func listOf(attributes map[string]schema.Attribute) schema.ListNestedBlock {
	return schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: attributes}}
}

type listsModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
	Old   []item       `tfsdk:"old"`
	Owner *item        `tfsdk:"owner"`
}

type lists struct{}

func (*lists) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	owner := schema.SingleNestedBlock{Attributes: itemAttributes()}
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items":  schema.ListNestedBlock{NestedObject: itemObject}, // newest first
			"old":    listOf(itemAttributes()),
			ownerKey: owner,
			"flags":  schema.SingleNestedBlock{Attributes: map[string]schema.Attribute{"on": readOnly(false)}},
		},
	}
}

func (*lists) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data listsModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items, data.Old = []item{}, []item{}
	_ = itemObject.Type()
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
