package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type typedExpand struct{}

type typedExpandModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *typedExpand) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *typedExpand) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var typedExpandData typedExpandModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &typedExpandData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	typedExpandExpandThing(ctx, typedExpandData, nil)
	typedExpandData.Items = listOf(typedExpandData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &typedExpandData)...)
}

func (r *typedExpand) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var typedExpandData typedExpandModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &typedExpandData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	typedExpandExpandThing(ctx, typedExpandData, nil)
	typedExpandData.Items = listOf(typedExpandData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &typedExpandData)...)
}

func typedExpandExpandThing(ctx context.Context, typedExpandData typedExpandModel, into any) {
	var typedExpandE []item
	typedExpandData.Items.ElementsAs(ctx, &typedExpandE, false)
}
