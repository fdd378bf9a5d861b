package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type accumulates struct{}

type accumulatesModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

func (r *accumulates) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *accumulates) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var accumulatesData accumulatesModel
	// The planned "items" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("items"), []item(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &accumulatesData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	accumulatesData.Items = []item{}
	for _, u := range listIDs("a") {
		accumulatesData.Items = append(accumulatesData.Items, item{ID: types.StringValue(u)})
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &accumulatesData)...)
}

func (r *accumulates) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var accumulatesData accumulatesModel
	// The planned "items" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("items"), []item(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &accumulatesData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	accumulatesData.Items = []item{}
	for _, u := range listIDs("a") {
		accumulatesData.Items = append(accumulatesData.Items, item{ID: types.StringValue(u)})
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &accumulatesData)...)
}
