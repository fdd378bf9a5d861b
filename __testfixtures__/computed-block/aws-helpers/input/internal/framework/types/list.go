package types

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// ListNestedObjectTypeOf is the type of a list of T.
type ListNestedObjectTypeOf[T any] struct{ basetypes.ListType }

func NewListNestedObjectTypeOf[T any](ctx context.Context) ListNestedObjectTypeOf[T] {
	return ListNestedObjectTypeOf[T]{basetypes.ListType{ElemType: NewObjectTypeOf[T](ctx)}}
}

func (t ListNestedObjectTypeOf[T]) Equal(o attr.Type) bool {
	_, same := o.(ListNestedObjectTypeOf[T])
	return same
}

func (t ListNestedObjectTypeOf[T]) ValueType(context.Context) attr.Value {
	return ListNestedObjectValueOf[T]{}
}

func (t ListNestedObjectTypeOf[T]) ValueFromList(_ context.Context, v basetypes.ListValue) (basetypes.ListValuable, diag.Diagnostics) {
	return ListNestedObjectValueOf[T]{v}, nil
}

func (t ListNestedObjectTypeOf[T]) ValueFromTerraform(ctx context.Context, raw tftypes.Value) (attr.Value, error) {
	v, err := t.ListType.ValueFromTerraform(ctx, raw)
	if err != nil {
		return nil, err
	}
	return ListNestedObjectValueOf[T]{v.(basetypes.ListValue)}, nil
}

// ListNestedObjectValueOf is a list of T that may also be null or unknown.
type ListNestedObjectValueOf[T any] struct{ basetypes.ListValue }

func NewListNestedObjectValueOfValueSlice[T any](ctx context.Context, items []T) (ListNestedObjectValueOf[T], diag.Diagnostics) {
	v, diags := basetypes.NewListValueFrom(ctx, NewObjectTypeOf[T](ctx), items)
	return ListNestedObjectValueOf[T]{v}, diags
}

func (v ListNestedObjectValueOf[T]) Type(ctx context.Context) attr.Type {
	return NewListNestedObjectTypeOf[T](ctx)
}

func (v ListNestedObjectValueOf[T]) Equal(o attr.Value) bool {
	other, same := o.(ListNestedObjectValueOf[T])
	return same && v.ListValue.Equal(other.ListValue)
}
