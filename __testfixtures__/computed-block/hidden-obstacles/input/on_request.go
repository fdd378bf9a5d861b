package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type onRequest struct{}

type onRequestModel struct {
	Name  types.String `tfsdk:"name"`
	Items *item        `tfsdk:"items"`
}

func (r *onRequest) Schema(ctx context.Context, req datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"items": schema.SingleNestedBlock{
				Attributes: map[string]schema.Attribute{
					"id": schema.StringAttribute{Computed: true},
				},
			},
		},
	}
}

func (r *onRequest) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var onRequestData onRequestModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &onRequestData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	if onRequestData.Items != nil {
		onRequestData.Items = pointerTo(onRequestData.Name.ValueString())
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &onRequestData)...)
}
