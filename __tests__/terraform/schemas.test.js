import { planPaths } from "../../lib/commands/migration.ts";
import { loadSchemas } from "../../lib/terraform/schemas/kinds.ts";
import { legacySyntax } from "../../transforms/legacy-syntax/index.ts";
import { scratch } from "../support/files.js";

const ACME = {
  provider_schemas: {
    "registry.terraform.io/acme/acme": {
      resource_schemas: {
        acme_site: {
          block: { attributes: { headers: { type: ["map", "string"] } }, block_types: { route: { block: {} } } },
        },
      },
    },
  },
};

function migrate(schema) {
  const cwd = scratch({
    "schema.json": schema,
    "main.tf": 'resource "acme_site" "www" {\n  headers {\n    a = "1"\n  }\n\n  route = {\n    to = "/"\n  }\n}\n',
  });
  return planPaths(["."], { cwd, transforms: [legacySyntax], schema: ["schema.json"] });
}

test("the built-in table tells one name's kinds apart by where it stands", async () => {
  const schemas = await loadSchemas([]);
  expect(schemas.kindOf("aws_instance", ["tags"])).toBe("map");
  expect(schemas.kindOf("aws_lambda_function", ["environment"])).toBe("block");
  expect(schemas.kindOf("aws_lambda_function", ["environment", "variables"])).toBe("map");
  expect(schemas.kindOf("aws_db_parameter_group", ["parameter"])).toBe("block");
  expect(schemas.kindOf("aws_glue_catalog_table", ["parameters"])).toBe("map");
  expect(schemas.kindOf("aws_ssm_maintenance_window_task", ["targets"])).toBe("block");
  expect(schemas.kindOf("acme_site", ["tags"])).toBeUndefined();
});

test("--schema tells the blocks and maps of another provider", async () => {
  const { changes } = await migrate(JSON.stringify(ACME));
  expect(changes[0].after).toContain("headers = {");
  expect(changes[0].after).toContain("route {");
});

test.each(["{", "[]", "null", '{ "provider_schemas": { "a": null } }'])("the schema %s is refused by name", (text) =>
  expect(migrate(text)).rejects.toMatchObject({ name: "UsageError", message: expect.stringContaining("schema.json") }),
);
