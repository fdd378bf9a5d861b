package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"example.com/demo/internal/util"
)

type model struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

type rulesModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"rules"`
}

var itemType = types.ObjectType{AttrTypes: map[string]attr.Type{"id": types.StringType}}

type ranged struct{}

func (*ranged) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*ranged) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	for name, block := range req.Config.Schema.GetBlocks() {
		if name == "items" {
			itemType = block.GetNestedObject().Type().(types.ObjectType)
		}
	}
	data.Items = types.ListValueMust(itemType, []attr.Value{})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type unknownKey struct{}

func (*unknownKey) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*unknownKey) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = types.ListValueMust(req.Config.Schema.GetBlocks()[data.Name.ValueString()].GetNestedObject().Type(), []attr.Value{})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type byVariable struct{}

func (*byVariable) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*byVariable) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	blocks := req.Config.Schema.GetBlocks()
	block := blocks["items"].(schema.ListNestedBlock)
	data.Items = types.ListValueMust(block.NestedObject.Type(), []attr.Value{})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type otherPackage struct{}

func (*otherPackage) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*otherPackage) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = types.ListValueMust(util.ElementType(req.Config, "items"), []attr.Value{})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type otherKey struct{}

func (*otherKey) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"filter": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Optional: true},
					},
				},
			},
			"items": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*otherKey) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = types.ListValueMust(util.FilterType(req.Config), []attr.Value{})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type takesBoth struct{}

func (*takesBoth) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*takesBoth) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	_ = util.Descriptions(req.Config)
	data.Items = types.ListValueMust(itemType, []attr.Value{})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type anySchema struct{}

func (*anySchema) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"rules": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*anySchema) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data rulesModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = types.ListValueMust(itemType, []attr.Value{})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type page struct{ Blocks map[string]string }

func title(p page) string { return p.Blocks["items"] }
