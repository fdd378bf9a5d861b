package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type appendsModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

type appends struct{}

func (*appends) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (*appends) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data appendsModel
	// The planned "items" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("items"), []item(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = []item{}
	data.refresh()
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*appends) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data appendsModel
	// The planned "items" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("items"), []item(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = []item{}
	data.refresh()
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (m *appendsModel) refresh() {
	for _, id := range fetch() {
		m.Items = append(m.Items, item{ID: id})
	}
}
