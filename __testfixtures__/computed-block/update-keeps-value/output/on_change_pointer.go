package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type onChangePointer struct{}

type onChangePointerModel struct {
	Name  types.String `tfsdk:"name"`
	Items *item        `tfsdk:"items"`
}

func (r *onChangePointer) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.SingleNestedAttribute{
				Computed: true,
				Attributes: map[string]schema.Attribute{
					"id": schema.StringAttribute{Computed: true},
				},
			},
		},
	}
}

func (r *onChangePointer) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var onChangePointerData onChangePointerModel
	// The planned "items" is unknown, which a pointer cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("items"), (*item)(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &onChangePointerData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	onChangePointerData.Items = pointerTo(onChangePointerData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &onChangePointerData)...)
}

func (r *onChangePointer) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var onChangePointerData onChangePointerModel
	// The planned "items" is unknown, which a pointer cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("items"), (*item)(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &onChangePointerData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var onChangePointerOld onChangePointerModel
	resp.Diagnostics.Append(req.State.Get(ctx, &onChangePointerOld)...)
	if resp.Diagnostics.HasError() {
		return
	}
	if !onChangePointerData.Name.Equal(onChangePointerOld.Name) {
		onChangePointerData.Items = pointerTo(onChangePointerData.Name.ValueString())
	}
	if onChangePointerData.Items == nil {
		resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("items"), &onChangePointerData.Items)...)
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &onChangePointerData)...)
}
