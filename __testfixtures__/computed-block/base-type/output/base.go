package main

import (
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

type base struct{ Schema *schema.Schema }

func (b *base) describe(resp *resource.SchemaResponse) {
	resp.Schema = *b.Schema
	resp.Schema.Blocks["timeouts"] = schema.SingleNestedBlock{}
}
