// What the files round a root say of the Terraform that runs it.
import { posix } from "node:path";
import type { Workspace } from "../../../lib/core/transform.ts";
import { ancestorsOf } from "../../../lib/terraform/directories.ts";

export interface StatedVersion {
  readonly path: string;
  readonly version: string;
}

/** tfenv also takes `latest:^0.11`. */
const VERSION_FILES: readonly (readonly [name: string, version: RegExp])[] = [
  [".terraform-version", /^\s*(?:latest:\^?|v)?(\d+\\?\.\d+(?:\.\d+)?)/m],
  [".tool-versions", /^\s*terraform[ \t]+(\d+\.\d+(?:\.\d+)?)/m],
];

function versionIn(workspace: Workspace, path: string, pattern: RegExp): StatedVersion[] {
  const version = pattern.exec(workspace.read(path)?.text ?? "")?.[1];
  return version === undefined ? [] : [{ path, version: version.replace("\\", "") }];
}

/** The nearest of each kind, as tfenv and asdf find them. */
export function versionFilesOf(workspace: Workspace, directory: string): StatedVersion[] {
  return VERSION_FILES.flatMap(([name, pattern]) =>
    ancestorsOf(directory)
      .flatMap((above) => versionIn(workspace, posix.join(above, name), pattern))
      .slice(0, 1),
  );
}

export function localStateOf(workspace: Workspace, directory: string): StatedVersion[] {
  return versionIn(workspace, posix.join(directory, "terraform.tfstate"), /"terraform_version":\s*"(\d[\d.]*)/);
}
