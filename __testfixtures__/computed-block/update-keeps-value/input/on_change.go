package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type onChange struct{}

type onChangeModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

func (r *onChange) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *onChange) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var onChangeData onChangeModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &onChangeData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	onChangeData.Items = sliceOf(onChangeData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &onChangeData)...)
}

func (r *onChange) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var onChangeData onChangeModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &onChangeData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var onChangeOld onChangeModel
	resp.Diagnostics.Append(req.State.Get(ctx, &onChangeOld)...)
	if resp.Diagnostics.HasError() {
		return
	}
	if !onChangeData.Name.Equal(onChangeOld.Name) {
		onChangeData.Items = sliceOf(onChangeData.Name.ValueString())
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &onChangeData)...)
}
