package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type aliased struct{}

type aliasedModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *aliased) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: aliasedAttrs{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: aliasedBlocks{
			"items": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{
				Blocks: aliasedBlocks{
					"in": schema.ListNestedBlock{
						NestedObject: schema.NestedBlockObject{
							Attributes: map[string]schema.Attribute{
								"id": schema.StringAttribute{Computed: true},
							},
						},
					},
				},
			}},
		},
	}
}

func (r *aliased) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var aliasedData aliasedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &aliasedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	aliasedData.Items = listOf(aliasedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &aliasedData)...)
}

func (r *aliased) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var aliasedData aliasedModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &aliasedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	aliasedData.Items = listOf(aliasedData.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &aliasedData)...)
}

type aliasedAttrs = map[string]schema.Attribute
type aliasedBlocks = map[string]schema.Block
