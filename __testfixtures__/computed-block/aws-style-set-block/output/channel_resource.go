package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	fwtypes "example.com/demo/internal/framework/types"
	"example.com/demo/names"
)

func init() {
	resources = append(resources, func() resource.Resource { return &channelResource{} })
}

type channelResource struct{}

type channelModel struct {
	ARN             types.String                                        `tfsdk:"arn"`
	Name            types.String                                        `tfsdk:"name"`
	IngestEndpoints fwtypes.SetNestedObjectValueOf[ingestEndpointModel] `tfsdk:"ingest_endpoints"`
}

type ingestEndpointModel struct {
	ID  types.String `tfsdk:"id"`
	URL types.String `tfsdk:"url"`
}

func (r *channelResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_channel"
}

func (r *channelResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			names.AttrARN: schema.StringAttribute{
				Computed: true,
				PlanModifiers: []planmodifier.String{
					stringplanmodifier.UseStateForUnknown(),
				},
			},
			names.AttrName: schema.StringAttribute{
				Required: true,
			},
			"ingest_endpoints": schema.SetAttribute{
				Computed:   true,
				CustomType: fwtypes.NewSetNestedObjectTypeOf[ingestEndpointModel](ctx),
				PlanModifiers: []planmodifier.Set{
					setplanmodifier.UseStateForUnknown(),
				},
				ElementType: fwtypes.NewObjectTypeOf[ingestEndpointModel](ctx),
			},
		},
	}
}

func (r *channelResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data channelModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	if resp.Diagnostics.HasError() {
		return
	}
	data.ARN = types.StringValue("arn:demo:channel/1")
	endpoints, diags := fwtypes.NewSetNestedObjectValueOfValueSlice(ctx, []ingestEndpointModel{
		{ID: types.StringValue("1"), URL: types.StringValue("https://a.example.com/in")},
		{ID: types.StringValue("2"), URL: types.StringValue("https://b.example.com/in")},
	})
	resp.Diagnostics.Append(diags...)
	data.IngestEndpoints = endpoints
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (r *channelResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var data channelModel
	resp.Diagnostics.Append(req.State.Get(ctx, &data)...)
	if resp.Diagnostics.HasError() {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (r *channelResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data channelModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	if resp.Diagnostics.HasError() {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (r *channelResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {
}
