package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type methodValue struct{}

type methodValueModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

func (r *methodValue) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *methodValue) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var methodValueData methodValueModel
	// The planned "items" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("items"), []item(nil))...)
	methodValueLoad(ctx, req.Plan.Get, &methodValueData)
	methodValueData.Items = sliceOf(methodValueData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &methodValueData)...)
}

func (r *methodValue) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var methodValueData methodValueModel
	// The planned "items" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("items"), []item(nil))...)
	methodValueLoad(ctx, req.Plan.Get, &methodValueData)
	methodValueData.Items = sliceOf(methodValueData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &methodValueData)...)
}

func methodValueLoad(ctx context.Context, get func(context.Context, any) diag.Diagnostics, v *methodValueModel) {
	get(ctx, v)
}
