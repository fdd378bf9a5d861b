package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type byPath struct{}

type byPathModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.Set    `tfsdk:"items"`
}

func (r *byPath) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.SetNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (r *byPath) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var byPathData byPathModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &byPathData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	byPathData.Items = byPathValue(byPathData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &byPathData)...)
}

func (r *byPath) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var byPathData byPathModel
	resp.Diagnostics.Append(req.State.Get(ctx, &byPathData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	resp.Diagnostics.Append(resp.State.Set(ctx, &byPathData)...)
	resp.State.SetAttribute(ctx, path.Root("items"), types.SetValueMust(itemType, nil))
}

func (r *byPath) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var byPathData byPathModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &byPathData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	byPathData.Items = byPathValue(byPathData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &byPathData)...)
}

func byPathValue(n string) types.Set {
	v, _ := types.SetValueFrom(context.Background(), itemType, []item{{ID: types.StringValue(n)}})
	return v
}
