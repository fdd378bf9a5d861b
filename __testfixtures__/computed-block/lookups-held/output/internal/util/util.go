package util

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
)

func ElementType(config tfsdk.Config, key string) attr.Type {
	block := config.Schema.GetBlocks()[key]
	return block.GetNestedObject().Type()
}

func FilterType(config tfsdk.Config) attr.Type {
	return config.Schema.GetBlocks()["filter"].GetNestedObject().Type()
}

func Descriptions(config tfsdk.Config) (all []string) {
	for _, attribute := range config.Schema.GetAttributes() {
		all = append(all, attribute.GetDescription())
	}
	for _, block := range config.Schema.GetBlocks() {
		all = append(all, block.GetDescription())
	}
	return all
}

var RuleType = func(s schema.Schema) attr.Type { return s.Blocks["rules"].Type() }
