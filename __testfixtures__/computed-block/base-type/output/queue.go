package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type item struct {
	ID string `tfsdk:"id"`
}

func fetch() []string { return nil }

var itemType = types.ObjectType{AttrTypes: map[string]attr.Type{"id": types.StringType}}

type queueModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

type queue struct{ base }

func newQueue() *queue { return &queue{base: base{Schema: &queueSchema}} }

var queueSchema = schema.Schema{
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
	Blocks: map[string]schema.Block{},
}

func (*queue) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data queueModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items, _ = types.ListValueFrom(ctx, itemType, []item{{ID: "a"}})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*queue) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data queueModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items, _ = types.ListValueFrom(ctx, itemType, []item{{ID: "a"}})
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
