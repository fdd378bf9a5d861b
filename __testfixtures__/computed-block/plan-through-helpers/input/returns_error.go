package main

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type returnsError struct{}

type returnsErrorModel struct {
	Name  types.String `tfsdk:"name"`
	Items types.List   `tfsdk:"items"`
}

func (r *returnsError) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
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

func (r *returnsError) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var returnsErrorData returnsErrorModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &returnsErrorData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	if err := r.load(&returnsErrorData); err != nil {
		resp.Diagnostics.AddError("a", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &returnsErrorData)...)
}

func (r *returnsError) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var returnsErrorData returnsErrorModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &returnsErrorData)...)
	if resp.Diagnostics.HasError() {
		return
	}
	if err := r.load(&returnsErrorData); err != nil {
		resp.Diagnostics.AddError("a", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &returnsErrorData)...)
}

var returnsErrorErrGone = errors.New("gone")

func (r *returnsError) load(returnsErrorData *returnsErrorModel) error {
	u, e := fetch("a")
	if e != nil {
		return e
	}
	if len(u) == 0 {
		return returnsErrorErrGone
	}
	returnsErrorData.Items = listOf(returnsErrorData.Name.ValueString())
	return nil
}
