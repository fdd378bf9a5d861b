package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type skipsNativeModel struct {
	Name  types.String `tfsdk:"name"`
	Items []item       `tfsdk:"items"`
	Owner *item        `tfsdk:"owner"`
}

type skipsNative struct{}

func (*skipsNative) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"items": schema.ListNestedAttribute{
				Computed: true,
				PlanModifiers: []planmodifier.List{
					listplanmodifier.UseStateForUnknown(),
				},
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"id": schema.StringAttribute{Computed: true},
					},
				},
			},
			"owner": schema.SingleNestedAttribute{
				Computed: true,
				Attributes: map[string]schema.Attribute{
					"id": schema.StringAttribute{Computed: true},
				},
			},
		},
	}
}

func (*skipsNative) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data skipsNativeModel
	// The planned "items" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("items"), []item(nil))...)
	// The planned "owner" is unknown, which a pointer cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("owner"), (*item)(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Items = []item{{ID: "a"}}
	data.Owner = &item{ID: "me"}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (*skipsNative) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data skipsNativeModel
	// The planned "owner" is unknown, which a pointer cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("owner"), (*item)(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	data.Owner = &item{ID: "you"}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
