package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type fromConfig struct{}

type fromConfigModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

func (r *fromConfig) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.ListNestedBlock{
				PlanModifiers: []planmodifier.List{listplanmodifier.UseStateForUnknown()},
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (r *fromConfig) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var fromConfigData fromConfigModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &fromConfigData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	fromConfigData.Items = sliceOf(fromConfigData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &fromConfigData)...)
}

func (r *fromConfig) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var fromConfigData fromConfigModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &fromConfigData)...)
	if resp.Diagnostics.HasError() {
		return
	}

	resp.Diagnostics.Append(resp.State.Set(ctx, &fromConfigData)...)
}
