package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type unnamedContext struct{}

type unnamedContextModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

func (r *unnamedContext) Schema(_ context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *unnamedContext) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var unnamedContextData unnamedContextModel
	resp.Diagnostics.Append(req.Plan.Get(context.TODO(), &unnamedContextData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	unnamedContextData.Items = sliceOf(unnamedContextData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(context.TODO(), &unnamedContextData)...)
}

func (r *unnamedContext) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var unnamedContextData unnamedContextModel
	resp.Diagnostics.Append(req.Plan.Get(context.TODO(), &unnamedContextData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	unnamedContextData.Items = sliceOf(unnamedContextData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(context.TODO(), &unnamedContextData)...)
}
