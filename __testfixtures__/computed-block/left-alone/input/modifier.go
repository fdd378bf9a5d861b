package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

var sorted planmodifier.List

type modifierModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

type modifier struct{}

func (*modifier) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{
				PlanModifiers: []planmodifier.List{sorted},
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (*modifier) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data modifierModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items, _ = types.ListValueFrom(ctx, itemType, []item{{ID: "a"}})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*modifier) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data modifierModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items, _ = types.ListValueFrom(ctx, itemType, []item{{ID: "a"}})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
