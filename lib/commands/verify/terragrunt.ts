// What differs where the root is a Terragrunt unit.
import fs from "node:fs";
import path from "node:path";
import { rootAt } from "../roots.ts";
import type { UnitSources } from "./root-module.ts";

/** Terraform's output as it is, and a working directory within the mirror. */
export const TERRAGRUNT_ENVIRONMENT: NodeJS.ProcessEnv = {
  TG_NON_INTERACTIVE: "true",
  TG_TF_FORWARD_STDOUT: "true",
  TG_LOG_LEVEL: "error",
  TG_NO_COLOR: "true",
  TG_BACKEND_BOOTSTRAP: undefined,
  TG_DOWNLOAD_DIR: undefined,
  TG_WORKING_DIR: undefined,
  TG_CONFIG: undefined,
  TG_ALL: undefined,
  TF_DATA_DIR: undefined,
};

export const NO_AUTO_INIT = { TG_NO_AUTO_INIT: "true" };

const LOCAL_STATES = ["terraform.tfstate", "terraform.tfstate.d"];

export async function unitAt(directory: string): Promise<UnitSources | undefined> {
  return isUnit(directory) ? (await rootAt(directory))?.unit : undefined;
}

function isUnit(directory: string): boolean {
  return ["terragrunt.hcl", "terragrunt.hcl.json"].some((name) => fs.existsSync(path.join(directory, name)));
}

/** Where in its cache Terragrunt has last initialised the unit. */
export function workingDirectoryOf(unit: string): string | undefined {
  const pending = [path.join(unit, ".terragrunt-cache")].filter(fs.existsSync);
  const found: string[] = [];
  for (const directory of pending) {
    const items = fs.readdirSync(directory, { withFileTypes: true });
    if (items.some(({ name }) => name === ".terraform" || LOCAL_STATES.includes(name))) found.push(directory);
    else pending.push(...items.filter((item) => item.isDirectory()).map(({ name }) => path.join(directory, name)));
  }
  return found.toSorted((a, b) => fs.statSync(a).mtimeMs - fs.statSync(b).mtimeMs).at(-1);
}

/** With no backend they are in the cache, unless the unit has its own, which Terragrunt copies over those. */
export function localStatesOf(unit: string): string[] {
  const places = isUnit(unit) ? [unit, workingDirectoryOf(unit) ?? unit] : [];
  return LOCAL_STATES.flatMap((name) => places.map((place) => path.join(place, name)).find(fs.existsSync) ?? []);
}
