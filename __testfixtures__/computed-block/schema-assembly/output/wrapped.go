package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type wrapped struct{}

type wrappedModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *wrapped) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: wrappedWithID(map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		}),
	}
}

func (r *wrapped) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var wrappedData wrappedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &wrappedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	wrappedData.Items = listOf(wrappedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &wrappedData)...)
}

func (r *wrapped) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var wrappedData wrappedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &wrappedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	wrappedData.Items = listOf(wrappedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &wrappedData)...)
}

func wrappedWithID(m map[string]schema.Attribute) map[string]schema.Attribute {
	m["id"] = schema.StringAttribute{Computed: true}
	return m
}

type wrappedOther struct{}

func (o *wrappedOther) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: wrappedWithID(map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true},
	})}
}
