package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type namedBySibling struct{}

type namedBySiblingModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *namedBySibling) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": namedBySiblingNameAttr(),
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

func (r *namedBySibling) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var namedBySiblingData namedBySiblingModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &namedBySiblingData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	namedBySiblingData.Items = listOf(namedBySiblingData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &namedBySiblingData)...)
}

func (r *namedBySibling) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var namedBySiblingData namedBySiblingModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &namedBySiblingData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	namedBySiblingData.Items = listOf(namedBySiblingData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &namedBySiblingData)...)
}

func namedBySiblingNameAttr() schema.Attribute {
	return schema.StringAttribute{Optional: true, Validators: []validator.String{stringvalidator.ExactlyOneOf(path.MatchRoot("items"))}}
}
