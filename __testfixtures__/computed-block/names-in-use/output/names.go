package main

import (
	"context"

	fwattr "github.com/hashicorp/terraform-plugin-framework/attr"
	fwpath "github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	rschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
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
	resp.Schema = rschema.Schema{
		Attributes: map[string]rschema.Attribute{
			"name": rschema.StringAttribute{Required: true},
			"items": rschema.ListAttribute{
				Computed: true,
				ElementType: types.ObjectType{
					AttrTypes: map[string]fwattr.Type{
						// set by the API
						// The ID.
						// Second line. */
						"id": types.StringType,
					},
				},
			},
		},
	}
}

func (*names) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data namesModel
	// The planned "items" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, fwpath.Root("items"), []item(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*names) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data namesModel
	// The planned "items" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, fwpath.Root("items"), []item(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

var path = "/v1"
