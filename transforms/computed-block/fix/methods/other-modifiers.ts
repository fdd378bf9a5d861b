// The plan modifiers of a schema's other attributes are given the whole plan, and may be in any package.
import { memoizePair } from "../../../../lib/core/memo.ts";
import type { GoModule } from "../../../../lib/go/module.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { FUNCTIONS, signatureOf, topLevelOf } from "../../../../lib/go/syntax/query.ts";
import { isLocal } from "../../../../lib/go/syntax/scope.ts";
import { bareType, functionOf, methodOf, sourceUsesOf } from "../../../../lib/go/types.ts";
import { FRAMEWORK } from "../../find/framework.ts";
import type { Schema } from "../../find/schemas.ts";
import { runMethod } from "../../trace/run-methods.ts";
import type { Trace } from "../../trace/trace.ts";

const METHODS = "Bool Dynamic Float32 Float64 Int32 Int64 List Map Number Object Set String"
  .split(" ")
  .map((type) => `PlanModify${type}`);

function takesRequest(module: GoModule, fn: GoNode): boolean {
  const type = FUNCTIONS.includes(fn.type) ? signatureOf(fn, "parameters")[1]?.type : undefined;
  return module.qualifiedName(type)?.package === `${FRAMEWORK}/resource/schema/planmodifier`;
}

/** The functions, variables and types of the module that a declaration names, and a type's plan modifier methods. */
const namedBy = memoizePair((module: GoModule, declaration: GoNode): GoNode[] => {
  if (declaration.type === "type_spec")
    return METHODS.flatMap((name) => methodOf(module, declaration.field("name"), name) ?? []);
  const names = declaration.descendants("identifier", "type_identifier", "qualified_type", "selector_expression");
  return names.flatMap((name) => {
    // The keys of a schema's literals are many, and name nothing.
    const found = name.parent?.role === "key" ? undefined : module.resolve(name);
    if (found) return isLocal(found) || found.parent?.type === "const_spec" ? [] : topLevelOf(found);
    return (name.type === "selector_expression" && functionOf(module, name)) || [];
  });
});

/** The traces of the plan modifiers that the code which makes a schema, or its resource, can get at. */
export const modifiersOf = memoizePair((module: GoModule, { at, owner }: Schema): Trace[] => {
  const type = owner && module.resolve(bareType(owner));
  const constructors = (type ? sourceUsesOf(module, type) : [])
    .map(topLevelOf)
    .filter((user) => user.type === "function_declaration");
  const reached = new Set([topLevelOf(at), ...constructors]);
  for (const declaration of reached) for (const named of namedBy(module, declaration)) reached.add(named);
  return [...reached]
    .flatMap((declaration) => [declaration, ...declaration.descendants("func_literal")])
    .filter((fn) => takesRequest(module, fn))
    .map((fn) => runMethod(module, fn));
});
