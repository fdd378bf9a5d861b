import fs from "node:fs";
import path from "node:path";

/** The licence of each package that one of the bundled files comes from. */
export function licenceNotices(files) {
  const packages = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = Array.from(packages, (directory) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(path.join(directory, "package.json"), "utf8"));
    const file = fs.readdirSync(directory).find((entry) => /^licen[cs]e/i.test(entry));
    if (!file) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
    return `${name} ${version} (${license})\n\n${fs.readFileSync(path.join(directory, file), "utf8").trim()}\n`;
  });
  return [...new Set(notices)].toSorted().join(`\n${"-".repeat(80)}\n\n`);
}
