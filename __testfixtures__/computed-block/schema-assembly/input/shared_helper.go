package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type sharedHelper struct{}

type sharedHelperModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *sharedHelper) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: sharedHelperCommon(),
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

func (r *sharedHelper) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var sharedHelperData sharedHelperModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &sharedHelperData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	sharedHelperData.Items = listOf(sharedHelperData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &sharedHelperData)...)
}

func (r *sharedHelper) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var sharedHelperData sharedHelperModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &sharedHelperData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	sharedHelperData.Items = listOf(sharedHelperData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &sharedHelperData)...)
}

func sharedHelperCommon() map[string]schema.Attribute {
	return map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true},
	}
}

type sharedHelperOther struct{}

func (o *sharedHelperOther) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: sharedHelperCommon()}
}
