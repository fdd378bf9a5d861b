// Changes a model's field from a set to a list, and with it whatever makes its value.
import {
  assignedTo,
  callOf,
  callTo,
  elementNamed,
  nameNodeOf,
  pointee,
  resultsOf,
  returnsOf,
  selectedFrom,
  signatureOf,
} from "../../../../lib/go/syntax/query.ts";
import { isFieldKey } from "../../../../lib/go/syntax/scope.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { bareType, fieldsOf, functionOf, selectedField, typeOf, usesOf, type Field } from "../../../../lib/go/types.ts";
import type { BlockFix } from "../block-fix.ts";
import { typesName } from "../../find/framework.ts";

/** The methods that a list has as well. */
const COMMON_METHODS = /^(IsNull|IsUnknown|Elements|ElementsAs|ElementType|Equal|String|ToSlice|ToPtr|Length)$/;

export class SetRewriter {
  /** The expressions whose value has become a list. */
  readonly #changed = new Set<GoNode>();
  readonly #uses: GoNode[] = [];

  constructor(
    private readonly fix: BlockFix,
    private readonly refuse: (at: GoNode) => void,
  ) {}

  /** Renames a type or a constructor to its list twin, if its package has one. */
  rename(node: GoNode): boolean {
    const { module, editor } = this.fix;
    const bare = bareType(node);
    const name = nameNodeOf(bare);
    const twin = name.text.replace(/^(New)?Set(?=[A-Z]|$)/, "$1List");
    const qualified = module.qualifiedName(bare);
    const directory = qualified && module.directoryFor(qualified.package);
    const exists = typesName(module, bare) ?? (directory !== undefined && module.lookup(directory, twin));
    if (twin === name.text || !exists) return false;
    editor.replace(name, twin);
    return true;
  }

  field(field: Field): void {
    const { module } = this.fix;
    const name = field.node.field("name");
    if (!name || !this.fix.isFirst("list", name)) return;
    if (!this.rename(field.type)) this.refuse(field.type);
    for (const mention of module.mentions(name)) {
      const { parent } = mention;
      const literal = isFieldKey(mention) ? mention.closest("literal_value") : undefined;
      const given =
        literal && fieldsOf(module, typeOf(module, literal)).includes(field) && elementNamed(literal, name.text)?.value;
      if (given) this.#value(given, 0);
      else if (parent && mention.role === "field" && selectedField(module, parent) === field) this.#use(parent);
    }
    for (const use of this.#uses) {
      const isCompared = callOf(use.parent?.parent)?.callee.text.endsWith(".Equal");
      if (!this.#changed.has(use) && !isCompared && !COMMON_METHODS.test(selectedFrom(use) ?? "")) this.refuse(use);
    }
  }

  #use(use: GoNode): void {
    const assigned = assignedTo(use);
    if (assigned) this.#value(assigned.value, assigned.result);
    else this.#uses.push(use);
  }

  /** Follows a value back to where it is made. */
  #value(expression: GoNode, result: number): void {
    const { module } = this.fix;
    const node = pointee(expression);
    if (this.#changed.has(node) || node.type === "nil") return;
    this.#changed.add(node);
    const call = callOf(node);
    const made = call?.callee ?? (node.type === "composite_literal" ? node.field("type") : undefined);
    if (made && this.rename(made)) return;

    const fn = call && functionOf(module, call.callee);
    const [name, type] = [fn?.field("name"), fn && signatureOf(fn, "result")[result]?.type];
    if (fn && name && type && this.rename(type)) {
      this.#uses.push(...usesOf(module, name).map((use) => callTo(use) ?? use));
      for (const values of returnsOf(fn).map(resultsOf)) {
        const value = values.length > 1 ? values[result] : (values[0] ?? signatureOf(fn, "result")[result]?.name);
        if (value) this.#value(value, values.length === 1 ? result : 0);
      }
      return;
    }

    const variable = node.type === "identifier" ? module.resolve(node) : undefined;
    const declared = variable?.parent?.field("type");
    if (!variable)
      return node.type === "selector_expression" && this.#isRewritten(node) ? undefined : this.refuse(node);
    if (variable.parent?.parent?.role === "parameters" || (declared && !this.rename(declared)))
      return this.refuse(node);
    if (!this.fix.isFirst("list", variable)) return;
    for (const use of [...(assignedTo(variable) ? [variable] : []), ...module.references(variable)]) this.#use(use);
  }

  /** Whether a selector names a field that has become a list. */
  #isRewritten(selector: GoNode): boolean {
    const name = selectedField(this.fix.module, selector)?.node.field("name");
    return name !== undefined && !this.fix.isFirst("list", name);
  }
}
