package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"example.com/demo/internal/common"
)

type item struct {
	ID string `tfsdk:"id"`
}

type outer struct {
	ID    string `tfsdk:"id"`
	Items []item `tfsdk:"items"`
}

type model struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

type outerModel struct {
	Name  types.String `tfsdk:"name"`
	Items *outer       `tfsdk:"items"`
}

// Sorted by ID.
func zoneItemsAttribute(description string) schema.Attribute {
	return schema.ListNestedAttribute{
		Computed:    true,
		Description: description,
		NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"id": schema.StringAttribute{Computed: true},
			},
		},
	}
}

type zone struct{}

func (*zone) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name":  schema.StringAttribute{Required: true},
			"items": zoneItemsAttribute("The records."),
		},
	}
}

func (*zone) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type zones struct{}

func (*zones) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.SingleNestedAttribute{
				Computed: true,
				Attributes: map[string]schema.Attribute{
					"id":    schema.StringAttribute{Computed: true},
					"items": zoneItemsAttribute("The records of each."),
				},
			},
		},
	}
}

func (*zones) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data outerModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = &outer{Items: []item{{ID: "a"}}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

var hostItemsAttribute = schema.ListNestedAttribute{
	Computed: true,
	NestedObject: schema.NestedAttributeObject{
		Attributes: map[string]schema.Attribute{
			"id": schema.StringAttribute{Computed: true},
		},
	},
}

type host struct{}

func (*host) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name":  schema.StringAttribute{Required: true},
			"items": hostItemsAttribute,
		},
	}
}

func (*host) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type hosts struct{}

func (*hosts) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.SingleNestedAttribute{
				Computed: true,
				Attributes: map[string]schema.Attribute{
					"items": hostItemsAttribute,
				},
			},
		},
	}
}

func (*hosts) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data hostsModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = &hostList{Items: []item{{ID: "a"}}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type hostList struct {
	Items []item `tfsdk:"items"`
}

type hostsModel struct {
	Name  types.String `tfsdk:"name"`
	Items *hostList    `tfsdk:"items"`
}

type otherPackage struct{}

func (*otherPackage) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name":  schema.StringAttribute{Required: true},
			"items": common.ItemsAttribute(),
		},
	}
}

func (*otherPackage) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

var searchItemsAttribute = schema.ListNestedAttribute{
	Computed: true,
	NestedObject: schema.NestedAttributeObject{
		Attributes: map[string]schema.Attribute{
			"id": schema.StringAttribute{Computed: true},
		},
	},
}

var searchBlocks = map[string]schema.Block{
	"filter": schema.SingleNestedBlock{
		Attributes: map[string]schema.Attribute{
			"id": schema.StringAttribute{Optional: true},
		},
	},
}

type searchModel struct {
	Name   types.String `tfsdk:"name"`
	Filter types.Object `tfsdk:"filter"`
	Items  []item       `tfsdk:"items"`
}

type search struct{}

func (*search) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name":  schema.StringAttribute{Required: true},
			"items": searchItemsAttribute,
		},
		Blocks: searchBlocks,
	}
}

func (*search) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data searchModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type quickSearch struct{}

func (*quickSearch) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name":  schema.StringAttribute{Required: true},
			"items": searchItemsAttribute,
		},
		Blocks: searchBlocks,
	}
}

func (*quickSearch) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data searchModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func ruleAttributes() map[string]schema.Attribute {
	return map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true},
	}
}

func ruleItemsAttribute() schema.Attribute {
	return schema.ListNestedAttribute{
		Computed: true,
		NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"id": schema.StringAttribute{Computed: true},
			},
		},
	}
}

// rule has attributes that tag uses without its blocks.
type rule struct{}

func (*rule) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	itemsAttributes := ruleAttributes()
	itemsAttributes["items"] = ruleItemsAttribute()
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.SingleNestedAttribute{
				Computed:   true,
				Attributes: itemsAttributes,
			},
		},
	}
}

func (*rule) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data outerModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = &outer{Items: []item{{ID: "a"}}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

type tag struct{}

func (*tag) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: ruleAttributes(),
				},
			},
		},
	}
}

func (*tag) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data model
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
