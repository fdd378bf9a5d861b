package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func init() {
	resources = append(resources, func() resource.Resource { return &queueResource{} })
}

type queueResource struct{}

type queueModel struct {
	Name      types.String    `tfsdk:"name"`
	Endpoints []endpointModel `tfsdk:"endpoints"`
}

type endpointModel struct {
	URL types.String `tfsdk:"url"`
}

func endpointsOf(queue string) []endpointModel {
	return []endpointModel{
		{URL: types.StringValue("https://a.example.com/" + queue)},
		{URL: types.StringValue("https://b.example.com/" + queue)},
	}
}

func (r *queueResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_queue"
}

func (r *queueResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{
				Required: true,
			},
			"endpoints": schema.ListNestedAttribute{
				Computed: true,
				NestedObject: schema.NestedAttributeObject{
					Attributes: map[string]schema.Attribute{
						"url": schema.StringAttribute{
							Computed: true,
						},
					},
				},
			},
		},
	}
}

func (r *queueResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data queueModel
	// The planned "endpoints" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("endpoints"), []endpointModel(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	if resp.Diagnostics.HasError() {
		return
	}
	data.Endpoints = endpointsOf(data.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (r *queueResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var data queueModel
	resp.Diagnostics.Append(req.State.Get(ctx, &data)...)
	if resp.Diagnostics.HasError() {
		return
	}
	data.Endpoints = endpointsOf(data.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (r *queueResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data queueModel
	// The planned "endpoints" is unknown, which a slice cannot hold.
	resp.Diagnostics.Append(req.Plan.SetAttribute(ctx, path.Root("endpoints"), []endpointModel(nil))...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	if resp.Diagnostics.HasError() {
		return
	}
	data.Endpoints = endpointsOf(data.Name.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (r *queueResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {
}
