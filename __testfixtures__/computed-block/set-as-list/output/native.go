package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type nativeModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

type native struct{}

func (*native) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (*native) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data nativeModel
	// The planned "items" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("items"), []item(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*native) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data nativeModel
	// The planned "items" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("items"), []item(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
