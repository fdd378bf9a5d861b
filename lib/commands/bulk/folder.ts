// What the work directory holds for one repository.
import fs from "node:fs";
import path from "node:path";
import { digest, type Entry } from "./list.ts";
import { removeTree } from "../files.ts";

export class Folder {
  /** From the work directory, with `/`. */
  readonly relative: string;
  readonly path: string;
  readonly progress: string;
  readonly report: string;
  readonly patch: string;
  readonly verification: string;
  readonly commitMessage: string;
  /** Exists only while git is making the commit. */
  readonly commitMarker: string;
  /** Named as the repository is, since transforms may go by that name. */
  readonly clone: string;
  /** Holds a copy of the committed files while they are being planned. */
  readonly committed: string;

  constructor(
    private readonly workdir: string,
    { identity }: Entry,
    inner?: "dry-run",
  ) {
    const lastPart = identity.replace(/(?:[\\/]?\.git)?[\\/]*$/, "").replace(/^.*[\\/:]/, "");
    const name =
      lastPart
        .replace(/[^\w.-]+/g, "_")
        .replace(/^[.-]+/, "")
        .slice(0, 80) || "repository";
    this.relative = `repositories/${name}-${digest(identity)}${inner ? `/${inner}` : ""}`;
    this.path = path.join(workdir, this.relative);
    this.progress = path.join(this.path, "progress.json");
    this.report = path.join(this.path, "report.json");
    this.patch = path.join(this.path, "changes.patch");
    this.verification = path.join(this.path, "verification.json");
    this.commitMessage = path.join(this.path, "commit-message.txt");
    this.commitMarker = path.join(this.path, "committing");
    this.clone = path.join(this.path, "clone", name);
    this.committed = path.join(this.path, "committed");
  }

  /** Moves it all to `earlier/`, in one step. Returns the new place. */
  setAside(): string {
    const earlier = path.join(this.workdir, "earlier");
    fs.mkdirSync(earlier, { recursive: true });
    for (let number = 1; ; number++) {
      const place = path.join(earlier, `${path.basename(this.path)}.${number}`);
      if (fs.existsSync(place)) continue;
      fs.renameSync(this.path, place);
      return place;
    }
  }

  /** The progress goes first: without it, nothing that is left is trusted. */
  clear(): void {
    fs.rmSync(this.progress, { force: true });
    removeTree(this.path);
  }
}
