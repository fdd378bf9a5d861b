package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

const itemsKey = "items"

type model struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

type asserted struct{}

func (*asserted) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*asserted) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = types.ListValueMust(req.Config.Schema.GetAttributes()[itemsKey].(schema.ListNestedAttribute).NestedObject.Type(), []attr.Value{})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type getter struct{}

func (*getter) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*getter) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = types.ListValueMust(resp.State.Schema.GetAttributes()["items"].(schema.ListNestedAttribute).GetNestedObject().Type(), []attr.Value{})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type whole struct{}

func (*whole) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*whole) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	list := req.Config.Schema.GetAttributes()["items"].GetType().(types.ListType)
	data.Items = types.ListValueMust(list.ElemType, []attr.Value{})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type byHelper struct{}

func (*byHelper) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*byHelper) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = types.ListValueMust(elementOf(req, "items"), []attr.Value{})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func elementOf(req datasource.ReadRequest, key string) attr.Type {
	s := req.Config.Schema.(schema.Schema)
	return s.Attributes[key].(schema.ListNestedAttribute).NestedObject.Type()
}

type inner struct{}

func (*inner) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
						"tags": schema.ListNestedAttribute{
							Computed: true,
							NestedObject: schema.NestedAttributeObject{
								Attributes: map[string]schema.Attribute{
									"id": schema.StringAttribute{Computed: true},
								},
							},
						},
					},
				},
			},
		},
	}
}

func (*inner) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	tag := req.Config.Schema.GetAttributes()["items"].(schema.ListNestedAttribute).NestedObject.Attributes["tags"].GetType()
	data.Items = types.ListValueMust(types.ObjectType{AttrTypes: map[string]attr.Type{"id": types.StringType, "tags": tag}}, []attr.Value{})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
