package framework

import (
	"context"

	dsschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"

	fwtypes "example.com/demo/internal/framework/types"
)

func ResourceComputedListOfObjectsAttribute[M any](c context.Context, modifiers ...planmodifier.List) schema.ListAttribute {
	return schema.ListAttribute{Computed: true, PlanModifiers: modifiers, CustomType: fwtypes.NewListNestedObjectTypeOf[M](c)}
}

func DataSourceComputedListOfObjectAttribute[M any](c context.Context) dsschema.ListAttribute {
	return dsschema.ListAttribute{Computed: true, CustomType: fwtypes.NewListNestedObjectTypeOf[M](c)}
}
