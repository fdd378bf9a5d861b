// What Terraform and OpenTofu make of a file, going by its name.

export const LOCK_FILE = ".terraform.lock.hcl";

/** Terraform passes over hidden files. */
export function isConfigFile(path: string): boolean {
  return /\.(?:tf|tofu)(?:\.json)?$/.test(path) && path[path.lastIndexOf("/") + 1] !== ".";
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

/** Code that shows or tests a module, and so says nothing of how others really call it. */
export function isExampleDirectory(directory: string): boolean {
  return /(?:^|\/)(?:_?examples?|tests?|fixtures?)(?:\/|$)/i.test(directory);
}
