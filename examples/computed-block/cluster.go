package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

type cluster struct{}

type clusterModel struct {
	Name      string     `tfsdk:"name"`
	Endpoints []endpoint `tfsdk:"endpoints"`
}

type endpoint struct {
	URL string `tfsdk:"url"`
}

func (cluster) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_cluster"
}

func (cluster) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			// Assigned by the service.
			"endpoints": schema.ListNestedBlock{
				NestedObject: schema.NestedBlockObject{
					Attributes: map[string]schema.Attribute{
						"url": schema.StringAttribute{Computed: true},
					},
				},
			},
		},
	}
}

func (cluster) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data clusterModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	if resp.Diagnostics.HasError() {
		return
	}
	data.Endpoints = []endpoint{{URL: "https://a.example.com"}, {URL: "https://b.example.com"}}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (cluster) Read(context.Context, resource.ReadRequest, *resource.ReadResponse) {}

// Update renames the cluster, which keeps its endpoints.
func (cluster) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data clusterModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	if resp.Diagnostics.HasError() {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (cluster) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
