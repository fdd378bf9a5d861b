// The names of terraform-plugin-framework. Packages are told apart by import path, never by what a file calls them.
import type { GoModule } from "../../../lib/go/module.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import type { Term } from "../../../lib/go/terms.ts";

export const FRAMEWORK = "github.com/hashicorp/terraform-plugin-framework";

/** The schema packages that have `Computed`. */
export type Mode = "resource" | "datasource" | "ephemeral";
export type Kind = "List" | "Set" | "Single";

const MODES: readonly Mode[] = ["resource", "datasource", "ephemeral"];

export interface SchemaType {
  readonly mode: Mode;
  readonly name: string;
}

export function schemaType(module: GoModule, type: GoNode | undefined): SchemaType | undefined {
  const qualified = module.qualifiedName(type);
  const mode = MODES.find((one) => qualified?.package === schemaPackage(one));
  return mode && qualified && { mode, name: qualified.name };
}

/** The type of the schema literal that a term has been followed to. */
export function literalType(module: GoModule, { node, state }: Term): SchemaType | undefined {
  return !state && node.type === "composite_literal" ? schemaType(module, node.field("type")) : undefined;
}

export function schemaPackage(mode: Mode): string {
  return `${FRAMEWORK}/${mode}/schema`;
}

export function modeOfPackage(path: string | undefined): Mode | undefined {
  return MODES.find((mode) => path === `${FRAMEWORK}/${mode}`);
}

export function blockKind(typeName: string | undefined): Kind | undefined {
  return (["List", "Set", "Single"] as const).find((kind) => typeName === `${kind}NestedBlock`);
}

/** What the framework calls the value of a block. */
export function valueName(kind: Kind): "List" | "Set" | "Object" {
  return kind === "Single" ? "Object" : kind;
}

/** The name, if `node` is one of the `types` or `basetypes` package. */
export function typesName(module: GoModule, node: GoNode | undefined): string | undefined {
  const qualified = module.qualifiedName(node);
  return qualified?.package.startsWith(`${FRAMEWORK}/types`) ? qualified.name : undefined;
}

/** Whether go.mod asks for a framework older than `minimum`, given as major, minor and patch. */
export function isFrameworkBefore(module: GoModule, minimum: string): boolean {
  const version = /terraform-plugin-framework v([\d.]+)/.exec(module.read("go.mod")?.text ?? "")?.[1];
  const padded = (text: string) => text.replaceAll(/\d+/g, (digits) => digits.padStart(9, "0"));
  return version !== undefined && padded(version) < padded(minimum);
}
