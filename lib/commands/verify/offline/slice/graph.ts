// The blocks of all slices. Each has a generated name, so any number fit in one configuration, and equal ones are shared.
import { entry } from "../../../../core/memo.ts";
import { captures } from "../../../../core/source.ts";

/** `legacy` is the language of Terraform 0.11. */
export type Dialect = "modern" | "legacy";

/** The only data sources that a slice may hold, and their providers. */
export const RENDERERS = {
  template_file: "template",
  template_cloudinit_config: "template",
  cloudinit_config: "cloudinit",
  null_data_source: "null",
} as const;

export type Renderer = keyof typeof RENDERERS;
export type Provider = (typeof RENDERERS)[Renderer];

export interface Node extends Origin {
  readonly name: string;
  readonly code: string;
  readonly provider: Provider | undefined;
  readonly needs: readonly Node[];
}

export interface Origin {
  /** The address in the user's code, for messages. */
  readonly address?: string;
  /** The made-up value, as it is shown. */
  readonly sample?: string;
  /** The migration wrote it, rather than carried it over. */
  readonly isNew?: boolean;
  /** It holds the instances of a `for_each` that was a `count`. */
  readonly isMoved?: boolean;
}

/** Why a value cannot be cut out of its module. */
export class Unsliceable extends Error {
  constructor(
    message: string,
    /** Terraform would reject the code too. */
    readonly isFault = false,
  ) {
    super(message);
  }
}

const NAME = /\b(tfshift_\d+)\b/g;

export class Graph {
  private readonly byKey = new Map<string, Node>();
  private readonly byName = new Map<string, Node>();

  constructor(readonly dialect: Dialect) {}

  /** Each of these three returns the reference to what it adds. */
  local(expression: string, origin: Origin = {}): string {
    let value = this.dialect === "modern" ? `(\n${expression}\n)` : expression;
    // Terraform would render a file as it validates and again as it plans. While it validates, no variable is known.
    if (this.dialect === "modern" && expression.includes("templatefile("))
      value = `[for _ in ${this.variable("[0]", {})} : ${value}][0]`;
    return `local.${this.add((name) => `locals {\n${name} = ${value}\n}\n`, origin)}`;
  }

  variable(value: string, origin: Origin): string {
    return `var.${this.add((name) => `variable "${name}" {\ndefault = ${value}\n}\n`, origin)}`;
  }

  data(type: Renderer, body: string, origin: Origin): string {
    return `data.${type}.${this.add((name) => `data "${type}" "${name}" {\n${body}\n}\n`, origin, RENDERERS[type])}`;
  }

  nodeAt(reference: string): Node {
    const [node] = this.namedIn(reference);
    if (!node) throw new Error(`${reference} is not in the graph.`);
    return node;
  }

  /** The nodes that some code or a message names. */
  namedIn(text: string): Node[] {
    return [...new Set(captures(text, NAME))].flatMap((name) => this.byName.get(name) ?? []);
  }

  /** A message of Terraform's, with the user's addresses. */
  translated(message: string): string {
    const reference = /(?:(?:local|var|data\.\w+)\.)?(tfshift_\d+)/g;
    return message.replace(reference, (_, name: string) => this.byName.get(name)?.address ?? "a value");
  }

  private add(write: (name: string) => string, origin: Origin, provider?: Provider): string {
    return entry(this.byKey, write("") + JSON.stringify(origin), () => {
      const name = `tfshift_${this.byName.size}`;
      const node = { ...origin, name, code: write(name), provider, needs: this.namedIn(write("")) };
      this.byName.set(name, node);
      return node;
    }).name;
  }
}

/** The nodes and all that they need. */
export function closureOf(nodes: Iterable<Node>, found = new Set<Node>()): Set<Node> {
  for (const node of nodes) if (!found.has(node)) closureOf(node.needs, found.add(node));
  return found;
}
