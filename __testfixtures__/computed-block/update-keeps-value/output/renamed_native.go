package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type renamedNative struct{}

type renamedNativeModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

func (r *renamedNative) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *renamedNative) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var renamedNativeData renamedNativeModel
	// The planned "items" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("items"), []item(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &renamedNativeData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	renamedNativeData.Items = sliceOf(renamedNativeData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &renamedNativeData)...)
}

func (r *renamedNative) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var renamedNativeData renamedNativeModel
	// The planned "items" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("items"), []item(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &renamedNativeData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	renamedNativeData.Items = sliceOf(renamedNativeData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &renamedNativeData)...)
}
