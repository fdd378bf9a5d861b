// Keeps secrets out of Terraform's error messages. A plan that fails tells nothing of what is sensitive.
import fs from "node:fs";
import path from "node:path";
import { textAt } from "../../disk/text-file.ts";
import type { Expression } from "../../hcl/syntax/ast.ts";
import { parseDocument } from "../../hcl/syntax/document.ts";
import { parseLoneExpression } from "../../hcl/syntax/parser.ts";
import { attributeOf, attributesOf, isTrue } from "../../hcl/syntax/query.ts";
import { visitsIn } from "../../hcl/syntax/walk.ts";
import { JSON_STRING } from "../state/edit.ts";
import { configFilesIn, type RootModule, topBlocks } from "./root-module.ts";
import type { Variables } from "./sandbox.ts";
import { holdsSecret, linesOf, MASK } from "./secrets.ts";

/** Under a snippet of code, Terraform gives the values in it. It hides only those that still have their mark. */
const SHOWN_VALUE = new RegExp(
  String.raw`^([ \u2502]*\u2502 (?!path\.|terraform\.)\S.*? (?:is|as) )(${JSON_STRING.source}|-?\d[\d.]{3,})`,
  "gm",
);

const CREDENTIAL_SETTING = /^[^=]*(?:password|secret|token|_key|credentials|conn_str)[^=]*=/i;

/** The values of the variables that any of the modules calls sensitive or ephemeral, and the backend's credentials. */
export function givenSecrets(
  root: RootModule,
  { files, values }: Variables,
  backendConfig: readonly string[],
): string[] {
  const declared = root.modules
    .flatMap(configFilesIn)
    .flatMap((file) => topBlocks(file, "variable"))
    .filter(({ body }) => ["sensitive", "ephemeral"].some((name) => isTrue(attributeOf(body, name)?.value)));
  const names = new Set(declared.map(({ labels }) => labels[0]?.value));
  const automatic = fs
    .readdirSync(root.directory)
    .filter((name) => /(?:^terraform|\.auto)\.tfvars(?:\.json)?$/.test(name))
    .map((name) => path.join(root.directory, name));
  const inFiles = [...automatic, ...files].flatMap((file) => {
    const parsed = parseDocument({
      path: file.replace(/(?:\.tfvars)?\.json$/, ".tfvars.json"),
      text: textAt(file) ?? "",
    });
    return parsed.ok ? attributesOf(parsed.root.body).filter(({ name }) => names.has(name)) : [];
  });
  const assignments = [
    ...values,
    ...Object.entries(process.env).flatMap(([name, value]) =>
      name.startsWith("TF_VAR_") ? `${name.slice(7)}=${value}` : [],
    ),
    ...(process.env["TF_CLI_ARGS_plan"]?.match(/(?<=-var[= ]["']?)[\w-]+=\S+/g) ?? []).map((one) =>
      one.replace(/["']/g, ""),
    ),
  ].filter((assignment) => names.has(assignment.split("=")[0]));
  const typed = [...assignments, ...backendConfig.filter((setting) => CREDENTIAL_SETTING.test(setting))].flatMap(
    (one) => {
      const text = one.slice(one.indexOf("=") + 1);
      const parsed = parseLoneExpression(text);
      return [text, ...(parsed?.ok ? textsIn(parsed.root) : [])];
    },
  );
  const written = [...inFiles, ...declared.flatMap(({ body }) => attributeOf(body, "default") ?? [])];
  return linesOf([...typed, ...written.flatMap(({ value }) => textsIn(value))]);
}

function textsIn(expression: Expression): string[] {
  return visitsIn(expression).flatMap(({ node }) => {
    if (node.kind === "literal") return typeof node.value === "number" ? String(node.value) : [];
    return node.kind === "template" ? node.parts.flatMap((part) => (part.kind === "text" ? part.value : [])) : [];
  });
}

/** Any value may have come from a secret through a template, so the message keeps none, nor a quote of part of one. */
export function withoutSecrets(message: string, secrets: readonly string[]): string {
  const shown: string[] = [];
  const bare = message.replace(SHOWN_VALUE, (_line, lead: string, value: string) => {
    shown.push(comparable(value));
    return lead + MASK;
  });
  const isSecret = (quoted: string) => {
    const text = comparable(quoted);
    return (
      holdsSecret(quoted, secrets) ||
      (text.length >= 4 && shown.some((value) => value.includes(text) || (value.length >= 4 && text.includes(value))))
    );
  };
  // Terraform wraps its lines at any space.
  const patternOf = (secret: string) =>
    new RegExp(secret.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replace(/\s+/g, "\\s+"), "gi");
  const masked = secrets
    .toSorted((a, b) => b.length - a.length)
    .filter((secret) => bare.toLowerCase().includes(secret.toLowerCase().split(/\s/)[0] ?? ""))
    .reduce((text, secret) => text.replace(patternOf(secret), MASK), bare);
  // A numbered line is the user's own code.
  return masked
    .split(/(^[ \u2502]*(?:\d+: |on .* line \d+).*$)/m)
    .map((part, index) =>
      index % 2 === 1 ? part : part.replace(JSON_STRING, (quoted) => (isSecret(quoted) ? MASK : quoted)),
    )
    .join("");
}

function comparable(quoted: string): string {
  return quoted.replace(/^"|"$/g, "").replace(/\s+/g, " ").toLowerCase();
}
