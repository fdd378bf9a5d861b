// References and keywords in quotes: `depends_on`, `ignore_changes`, `provider`, `providers`, `when`, `on_failure`.
import { type Edit, replace, textOf } from "../../../../lib/core/source.ts";
import { quote } from "../../../../lib/hcl/edit/layout.ts";
import { removeItems } from "../../../../lib/hcl/edit/removal.ts";
import type { Attribute, Block, Expression } from "../../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../../lib/hcl/syntax/document.ts";
import { parseLoneExpression } from "../../../../lib/hcl/syntax/parser.ts";
import { soleInterpolation, stringValue } from "../../../../lib/hcl/syntax/query.ts";
import { localOf } from "../../../../lib/terraform/module.ts";
import { referentOf } from "../../../../lib/terraform/references.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { placeOf } from "../../find/items.ts";
import { type Context, outdated, suspected } from "../../find/rule.ts";
import type { SyntaxFix } from "../../fix/syntax-fix.ts";

interface Slot {
  /** The types of the blocks round the argument. */
  readonly place: RegExp;
  /** The text to write in place of the string, if there is one. */
  readonly unquote: (text: string) => string | undefined;
  readonly help: string;
  readonly isList?: true;
}

const NAME = /^[a-z_][\w-]*$/i;

const keyword: Slot = {
  place: /^(?:resource|removed) provisioner$/,
  unquote: (text) => (NAME.test(text) ? text : undefined),
  help: "Write the keyword without quotes.",
};

const provider: Omit<Slot, "place"> = {
  unquote: (text) => (/^[a-z_][\w-]*(?:\.[a-z_][\w-]*)?$/i.test(text) ? text : undefined),
  help: "Write the provider's name and alias without quotes. An alias has to start with a letter.",
};

const SLOTS: ReadonlyMap<string, Slot> = new Map([
  ["when", keyword],
  ["on_failure", keyword],
  ["provider", { ...provider, place: /^(?:resource|data|ephemeral|import)$/ }],
  ["providers", { ...provider, place: /^module$/ }],
  [
    "depends_on",
    {
      place: /^(?:resource|data|ephemeral|module|output)$/,
      isList: true,
      unquote: unquoteDependency,
      help: "Name whole resources or modules, without quotes.",
    },
  ],
  [
    "ignore_changes",
    {
      place: /^resource lifecycle$/,
      isList: true,
      unquote: unquotePath,
      help: 'Name a whole argument, such as `tags`, or one element, such as `tags["Name"]`.',
    },
  ],
]);

export function* quotedReference({ file, attributes }: FileIndex) {
  for (const { node, blocks } of attributes) {
    const slot = SLOTS.get(node.name);
    if (!slot?.place.test(placeOf(blocks))) continue;
    if (node.name === "ignore_changes") yield* idleEntries(file, node, blocks.at(-1));
    const [top] = blocks;
    for (const site of sitesIn(file, node, slot)) {
      // To 0.11 a call's `depends_on` was a variable like any other.
      const isPassed = ({ project, modules }: Context) =>
        top?.type === "module" &&
        node.name === "depends_on" &&
        modules.some((module) =>
          project.calleeOf(project.callAt(module, `module.${top.labels[0]?.value}`))?.definitions.has("var.depends_on"),
        );
      yield {
        ...site,
        build: (fix: SyntaxFix, context: Context) => (isPassed(context) ? undefined : site.build(fix, context)),
      };
    }
  }
}

/** 0.11 took any text in `ignore_changes`, and the address of a data source or the like matched no attribute. */
function* idleEntries(file: Document, attribute: Attribute, lifecycle: Block | undefined) {
  const entries = membersOf(attribute.value, false);
  const addressOf = (node: Expression) => {
    const traversal = staticTraversal(stringValue(node) ?? "");
    return traversal && referentOf(traversal.node)?.address;
  };
  if (!lifecycle || !entries.some(addressOf)) return;
  const whole = lifecycle.body.items.length === 1 ? lifecycle : attribute;
  yield suspected(whole, (fix, { modules }) => {
    // A resource may have a map named `data`, so only the address of something that is declared counts.
    const isDeclared = (address = "") =>
      modules.every(
        (module) =>
          module.definitions.has(address) ||
          (address.startsWith("local.") && localOf(module, address.slice("local.".length))),
      );
    const idle = entries.filter((node) => isDeclared(addressOf(node)));
    if (idle.length === 0) return;
    const message = `${idle.map((node) => textOf(file, node)).join(", ")} in \`ignore_changes\` names no attribute, and so matched nothing.`;
    fix.rewrite("quoted-reference", message, removeItems(file, idle.length === entries.length ? [whole] : idle));
  });
}

function* sitesIn(file: Document, { name, value }: Attribute, { unquote, help, isList }: Slot) {
  const strings = membersOf(value, name === "providers").filter((node) => node.kind === "template");
  if (name === "ignore_changes" && strings.some((node) => stringValue(node) === "*")) {
    const message = '`["*"]` is now written `all`.';
    yield outdated(value, (fix) => fix.rewrite("quoted-reference", message, replace(file, value, "all")));
    return;
  }

  const edits: Edit[] = [];
  for (const node of strings) {
    const inner = soleInterpolation(node);
    const text = inner ? textOf(file, inner) : stringValue(node);
    // Only a dependency means the same inside `${}` as outside.
    const bare = text === undefined || (inner && name !== "depends_on") ? undefined : unquote(text);
    const lacksBrackets = isList && node === value && bare !== "all";
    const message = `Terraform 1.x does not accept ${textOf(file, node)} in \`${name}\`.`;
    if (bare === undefined) yield suspected(node, (fix) => fix.refuse("no-modern-form", message, { help }));
    else edits.push(replace(file, node, lacksBrackets ? `[${bare}]` : bare));
  }
  if (edits.length > 0)
    yield suspected(value, (fix) => fix.rewrite("quoted-reference", `\`${name}\` takes no quotes.`, edits));
}

function membersOf(node: Expression, isMap: boolean): readonly Expression[] {
  if (node.kind === "object" && isMap) return node.items.flatMap(({ key, value }) => [key, value]);
  return node.kind === "tuple" ? node.items : [node];
}

/** A name followed by attributes and constant indexes, with `.0` written as `[0]`. */
function staticTraversal(text: string): { node: Expression; text: string } | undefined {
  const indexed = text
    .trim()
    .replace(/("(?:[^"\\]|\\.)*")|\.(\d+)(?![\w-])/g, (all, string, index) => (string ? all : `[${index}]`));
  // After a bracket, this word would start a loop.
  if (/^for(?![\w-])/.test(indexed)) return undefined;
  const parsed = parseLoneExpression(indexed);
  if (!parsed.ok || parsed.legacy.length > 0 || parsed.comments.length > 0 || indexed.includes("\n")) return undefined;
  const node = parsed.root;
  const isStatic =
    node.kind === "traversal" &&
    node.source.kind === "variable" &&
    node.steps.every(
      (step) =>
        step.kind === "attribute" ||
        (step.kind === "index" && (step.key.kind === "literal" || stringValue(step.key) !== undefined)),
    );
  return isStatic || node.kind === "variable" ? { node, text: indexed } : undefined;
}

function unquoteDependency(text: string): string | undefined {
  const traversal = staticTraversal(text);
  const referent = traversal && referentOf(traversal.node);
  if (!referent) return undefined;
  const isWhole = referent.address.startsWith("module.") || referent.rest.every(({ kind }) => kind === "index");
  return isWhole ? traversal.text : undefined;
}

/** 0.11 named the keys of its flat state: `tags.%` was a size, and a long number the hash of a set's element. */
function unquotePath(text: string): string | undefined {
  if (/\.\d{4}/.test(text)) return undefined;
  const traversal = staticTraversal(text);
  if (traversal) return traversal.text;
  const [, map, key] = /^([a-z_]\w*(?:\.\d+\.[a-z_]\w*)*)\.([^%#*[]+)$/.exec(text) ?? [];
  const head = map === undefined ? undefined : staticTraversal(map);
  return head && key !== undefined ? `${head.text}[${quote(key)}]` : undefined;
}
