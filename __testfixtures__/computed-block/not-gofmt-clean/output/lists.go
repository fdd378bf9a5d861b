package main

import (
  "context"

  "github.com/hashicorp/terraform-plugin-framework/datasource"
  "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
  "github.com/hashicorp/terraform-plugin-framework/types"
)

type item struct {
  ID string `tfsdk:"id"`
}

func fetch( ) []string   { return nil }

type listsModel struct {
  Name  types.String `tfsdk:"name"`
  Items []item       `tfsdk:"items"`
}

type lists struct{}

func (*lists) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
  resp.Schema = schema.Schema{
    Attributes: map[string]schema.Attribute{
      "name": schema.StringAttribute{Required: true},
      // All of them.
      "items": schema.ListNestedAttribute{
        Computed: true,
        Description: `Line one.
	Line two.`,
        NestedObject: schema.NestedAttributeObject{
          Attributes: map[string]schema.Attribute{
            "id": schema.StringAttribute{Computed: true},
          },
        },
      },
    },
  }
}

func (*lists) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
  var data listsModel
  resp.Diagnostics.Append(req.Config.Get(ctx, &data)...)
  data.Items = []item{}
  for _, id := range fetch() {
    data.Items = append(data.Items, item{ID: id})
  }
  resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}
