package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// The lookup serves a block that users write too, so it cannot change.
func itemTypeOf(req datasource.ReadRequest) attr.Type {
	return req.Config.Schema.GetBlocks()["items"].(schema.ListNestedBlock).NestedObject.Type()
}

func baseSchema(blocks map[string]schema.Block) schema.Schema {
	return schema.Schema{Blocks: blocks}
}

type filled struct{}

func (*filled) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = baseSchema(map[string]schema.Block{
		"items": schema.ListNestedBlock{
			NestedObject: schema.NestedBlockObject{
				Attributes: map[string]schema.Attribute{
					"id": schema.StringAttribute{Computed: true},
				},
			},
		},
	})
}

func (*filled) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = types.ListValueMust(itemTypeOf(req), []attr.Value{})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type written struct{}

func (*written) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = baseSchema(map[string]schema.Block{
		"items": schema.ListNestedBlock{
			NestedObject: schema.NestedBlockObject{
				Attributes: map[string]schema.Attribute{
					"id": schema.StringAttribute{Optional: true},
				},
			},
		},
	})
}

func (*written) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = types.ListValueMust(itemTypeOf(req), []attr.Value{})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
