package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type typedFlatten struct{}

type typedFlattenModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *typedFlatten) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *typedFlatten) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var typedFlattenData typedFlattenModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &typedFlattenData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	typedFlattenFlattenThing(map[string]any{}, &typedFlattenData)
	resp.Diagnostics.Append(resp.State.Set(ctx, &typedFlattenData)...)
}

func (r *typedFlatten) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var typedFlattenData typedFlattenModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &typedFlattenData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	typedFlattenFlattenThing(map[string]any{}, &typedFlattenData)
	resp.Diagnostics.Append(resp.State.Set(ctx, &typedFlattenData)...)
}

func typedFlattenFlattenThing(in any, typedFlattenData *typedFlattenModel) {
	typedFlattenData.Name = types.StringValue("a")
}
