package main

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type tolerated struct{}

type toleratedModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

func (r *tolerated) Schema(ctx context.Context, req datasource.SchemaRequest, resp *datasource.SchemaResponse) {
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

func (r *tolerated) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var toleratedData toleratedModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &toleratedData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	items, err := toleratedList()
	if err != nil && !errors.Is(err, toleratedErrGone) {
		resp.Diagnostics.AddError("a", err.Error())
		return
	}
	toleratedData.Items = items
	resp.Diagnostics.Append(resp.State.Set(ctx, &toleratedData)...)
}

var toleratedErrGone = errors.New("gone")

func toleratedList() ([]item, error) {
	if _, err := fetch("a"); err != nil {
		return nil, err
	}
	return []item{}, nil
}
