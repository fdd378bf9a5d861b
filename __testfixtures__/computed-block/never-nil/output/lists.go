package main

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type item struct {
	ID string `tfsdk:"id"`
}

func fetch() []string { return nil }

type group struct {
	ID    string `tfsdk:"id"`
	Items []item `tfsdk:"items"`
}

type listsModel struct {
	Name   types.String `tfsdk:"name"`
	Items  []item       `tfsdk:"items"`
	Groups []*group     `tfsdk:"groups"`
}

type lists struct{}

func (*lists) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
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
			"groups": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
						"items": schema.ListNestedAttribute{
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

func (*lists) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var data listsModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
	items, err := load()
	if err != nil {
		resp.Diagnostics.AddError("Cannot load", err.Error())
		return
	}
	if items == nil {
		items = []item{}
	}
	data.Items = items
	data.Groups = make([]*group, len(items))
	for i := range data.Groups {
		data.Groups[i] = &group{}
		data.Groups[i].fill()
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (g *group) fill() { g.Items = make([]item, 0) }

func load() ([]item, error) {
	if fetch() == nil {
		return nil, fmt.Errorf("no answer")
	}
	var items []item
	return items, nil
}
