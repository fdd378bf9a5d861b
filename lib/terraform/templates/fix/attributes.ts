// The data source's other attributes, for the rare code that reads them.
import type { ObjectItem } from "../../../hcl/syntax/ast.ts";
import { isNull, stringValue, unwrap } from "../../../hcl/syntax/query.ts";
import { kindOf, nullSource } from "../../flow/kinds.ts";
import { valueAt } from "../../refactor/to-local/data-block.ts";
import type { LocalsWriter } from "../../refactor/to-local/writer.ts";
import type { Site } from "../find/site.ts";
import { hasNoVars, writtenVars } from "../find/var-entries.ts";
import { copyObject, mayBeNull } from "./vars.ts";

/** A null whose type is map(string). Terraform tells it from `tomap(null)`, and plans a change. */
const NULL_MAP = '(true ? null : tomap({ type = "" }))';

/** What the data source's `vars` attribute held: a map of strings without its nulls, or null if that is empty. */
export function varsAttribute(site: Site, writer: LocalsWriter): string {
  const { vars } = site.args;
  const written = writtenVars(site);
  if (!vars || hasNoVars(site) || written?.node.items.every((item) => isNull(item.value))) return NULL_MAP;
  const isDefinite = (item: ObjectItem) =>
    isNull(item.value) || nullSource(site.project, valueAt(site, item.value)) === undefined;
  if (written?.node.items.every(isDefinite)) {
    const convert = (item: ObjectItem) => kindOf(site.project, valueAt(site, item.value)) !== "string";
    return writer.call(
      "tomap",
      copyObject(writer, written, convert, (item) => isNull(item.value)),
    );
  }
  const [name, value, map] = [writer.symbol("name"), writer.symbol("text", "item"), writer.symbol("strings")];
  const strings = `tomap({ for ${name}, ${value} in ${writer.copyTight(vars)} : ${name} => tostring(${value}) if ${value} != null })`;
  const orNull = `[for ${map} in [${strings}] : length(${map}) > 0 ? ${map} : ${NULL_MAP}][0]`;
  return written || !mayBeNull(site, vars.node) ? orNull : `${writer.copyTight(vars)} == null ? null : ${orNull}`;
}

export function templateAttribute({ args: { template } }: Site, writer: LocalsWriter): string {
  return !template || stringValue(unwrap(template.node)) === "" ? "tostring(null)" : writer.copy(template);
}

export function wholeObject(
  { args: { filename }, file }: Site,
  writer: LocalsWriter,
  known: Record<"rendered" | "template" | "vars", string>,
): string {
  const fields = {
    filename: filename ? writer.copy(filename) : "tostring(null)",
    id: `sha256(${known.rendered})`,
    ...known,
  };
  const lines = Object.entries(fields).map(
    ([name, code]) => `${writer.newline(1)}${name.padEnd("filename".length)} = ${code}`,
  );
  return `{${lines.join(file.syntax === "json" ? "," : "")}${writer.newline()}}`;
}
