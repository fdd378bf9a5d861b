package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	rschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type item struct {
	ID string `tfsdk:"id"`
}

func fetch() []string { return nil }

type namesModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
}

type names struct{}

func (*names) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	attr, about := "none", "The ID."
	limit := len(attr)
	resp.Schema = rschema.Schema{
		Attributes: map[string]rschema.Attribute{
			"name": rschema.StringAttribute{Required: true},
		},
		Blocks: map[string]rschema.Block{
			"items": rschema.ListNestedBlock{
				Validators: []validator.List{listvalidator.SizeAtMost(limit)},
				NestedObject: rschema.NestedBlockObject{
					Attributes: map[string]rschema.Attribute{
						"id": rschema.StringAttribute{
							Computed:           true, // set by the API
							Description:        about + "\nSecond line. */",
							DeprecationMessage: "Use name.",
							Default:            stringdefault.StaticString(attr),
						},
					},
				},
			},
		},
	}
}

func (*names) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data namesModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*names) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data namesModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

var path = "/v1"
