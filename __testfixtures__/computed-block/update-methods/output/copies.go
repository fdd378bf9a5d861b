package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type copiesModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

type copies struct{}

func (*copies) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (*copies) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data copiesModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items, _ = types.ListValueFrom(ctx, itemType, []item{{ID: "a"}})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*copies) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data copiesModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	var old copiesModel
	resp.Diagnostics.Append(req.State.Get(ctx, &old)...)
	data.Items = old.Items
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
