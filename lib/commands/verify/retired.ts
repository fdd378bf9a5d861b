// The types that a migration replaces, by their addresses within a module.

/** Data sources and resources alike. */
export const TEMPLATE = /^(?:data\.)?template_(?:file|cloudinit_config)\./;

export const NULL_DATA_SOURCE = "data.null_data_source.";

/** An address without keys or with them, from the root module. */
export function isManagedTemplate(address: string): boolean {
  return /^(?:module\.[^.[]+(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?\.)*template_(?:file|cloudinit_config)\./.test(address);
}

/** The attribute that a local holds in the place of the block. */
export function resultOf(address: string): "outputs" | "rendered" {
  return address.startsWith(NULL_DATA_SOURCE) ? "outputs" : "rendered";
}

/** The addresses that tfshift may give the replacement of a block, the likeliest first. `isGone` tells of other blocks. */
export function namesakesOf(address: string, isGone: (address: string) => boolean): string[] {
  const [type, name] = address.replace(/^data\./, "").split(".");
  const long = `${name}_${resultOf(address)}`;
  const all =
    type === "template_cloudinit_config"
      ? [`${name}_2`, name].map((one) => `data.cloudinit_config.${one}`)
      : [`${long}_2`, long, name].map((one) => `local.${one}`);
  // A longer name is only given where the shorter is taken, and a data source has the first pick.
  const ordered = address.startsWith("data.") && isGone(`${type}.${name}`) ? all.toReversed() : all;
  const isOthers = (one: string) => {
    const other = address.replace(/[^.]+$/, () => one.slice(one.lastIndexOf(".") + 1));
    return other !== address && isGone(other);
  };
  return ordered.filter((one) => !isOthers(one));
}

/** Whether `moved` takes a `null_resource` to a `terraform_data`, whose `triggers_replace` gets its `triggers`. */
export function isNullMove(from: string, to: string): boolean {
  return (
    /(?:^|\.)null_resource\.[^.[]+(?:\[.*\])?$/.test(from) && /(?:^|\.)terraform_data\.[^.[]+(?:\[.*\])?$/.test(to)
  );
}
