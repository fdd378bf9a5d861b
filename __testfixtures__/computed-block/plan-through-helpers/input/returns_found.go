package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type returnsFound struct{}

type returnsFoundModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *returnsFound) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *returnsFound) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var returnsFoundData returnsFoundModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &returnsFoundData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	if found := r.load(&returnsFoundData); !found {
		resp.Diagnostics.AddError("a", "gone")
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &returnsFoundData)...)
}

func (r *returnsFound) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var returnsFoundData returnsFoundModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &returnsFoundData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	if found := r.load(&returnsFoundData); !found {
		resp.Diagnostics.AddError("a", "gone")
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &returnsFoundData)...)
}

func (r *returnsFound) load(returnsFoundData *returnsFoundModel) bool {
	if len(listIDs("a")) == 0 {
		return false
	}
	returnsFoundData.Items = listOf(returnsFoundData.Name.ValueString())
	return true
}
