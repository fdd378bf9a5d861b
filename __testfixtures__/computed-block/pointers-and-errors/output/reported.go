package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type reported struct{}

type reportedModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

func (r *reported) Schema(ctx context.Context, req datasource.SchemaRequest, resp *datasource.SchemaResponse) {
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

func (r *reported) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var reportedData reportedModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &reportedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	items, err := reportedList()
	if err != nil {
		resp.Diagnostics.AddError("a", err.Error())
		return
	}
	reportedData.Items = items
	resp.Diagnostics.Append(resp.State.Set(ctx, &reportedData)...)
}

func reportedList() ([]item, error) {
	if _, err := fetch("a"); err != nil {
		return nil, err
	}
	return []item{}, nil
}
