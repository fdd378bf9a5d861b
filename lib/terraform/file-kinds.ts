// What Terraform and OpenTofu make of a file, going by its name.

export const LOCK_FILE = ".terraform.lock.hcl";

/** Terraform passes over hidden files. A query file shares the names of the module beside it. */
export function isConfigFile(path: string): boolean {
  return /\.(?:(?:tf|tofu)(?:\.json)?|tfquery\.(?:hcl|json))$/.test(path) && path[path.lastIndexOf("/") + 1] !== ".";
}

export function isQueryFile(path: string): boolean {
  return /\.tfquery\.(?:hcl|json)$/.test(path);
}

export function isTofuFile(path: string): boolean {
  return /\.tofu(?:\.json)?$/.test(path);
}

/** The file that OpenTofu reads in place of this one, if it is there. */
export function tofuTwinOf(path: string): string | undefined {
  const twin = path.replace(/\.tf(?=(?:\.json)?$)/, ".tofu");
  return twin === path ? undefined : twin;
}

export function isOverrideFile(path: string): boolean {
  return /(?:^|[/_])override\.(?:tf|tofu)(?:\.json)?$/.test(path);
}

export function isTestFile(path: string): boolean {
  return /\.(?:tf|tofu)(?:test|mock)\.(?:hcl|json)$/.test(path);
}

export function isHclFile(path: string): boolean {
  return isConfigFile(path) || isTestFile(path) || /\.tfvars(?:\.json)?$/.test(path) || path.endsWith(LOCK_FILE);
}

/** Also the HCL of other programs that may call a module, such as Terragrunt. */
export function isAnyHclFile(path: string): boolean {
  return isHclFile(path) || path.endsWith(".hcl");
}

/** Code that shows or tests a module, and so says nothing of how others really call it. */
export function isExampleDirectory(directory: string): boolean {
  return /(?:^|\/)(?:_?examples?|tests?|fixtures?)(?:\/|$)/i.test(directory);
}
