// The fixtures of the Terraform transforms as texts in memory. It uses nothing of jest.
import fs from "node:fs";
import path from "node:path";
import { planTexts } from "../../lib/commands/migration.ts";
import { selectTransforms, transforms as builtIn } from "../../transforms/index.ts";

const skip = ["computed-block"];
const transforms = builtIn.filter(({ id }) => !skip.includes(id));

export const isNative = (file) => /\.(?:tf|tofu|hcl|tfvars)$/.test(file);

/** Each case as `{ name, texts, options }`. A symbolic link becomes a copy. */
export function fixtureTrees(projectRoot) {
  const home = path.join(projectRoot, "__testfixtures__");
  const names = transforms.flatMap(({ id }) => fs.readdirSync(path.join(home, id)).map((name) => `${id}/${name}`));
  return (
    names
      .toSorted((a, b) => (a < b ? -1 : 1))
      .map((name) => {
        const [input, spec] = [path.join(home, name, "input"), path.join(home, name, "case.json")];
        const files = fs
          .readdirSync(input, { recursive: true })
          .filter((file) => fs.statSync(path.join(input, file), { throwIfNoEntry: false })?.isFile())
          .toSorted();
        const texts = files.map((file) => [
          file.replaceAll("\\", "/"),
          fs.readFileSync(path.join(input, file), "utf8"),
        ]);
        const { options = {} } = fs.existsSync(spec) ? JSON.parse(fs.readFileSync(spec, "utf8")) : {};
        return { name, texts: Object.fromEntries(texts), options: { ...options, also: [name.split("/")[0]] } };
      })
      // Evidence that is spoiled, or no longer fits, is an error.
      .filter(({ options }) => !options.plan && !options.varFile)
  );
}

/** Runs every Terraform transform. `after` is the whole tree as it would be written. */
export async function migrateTree(texts, options) {
  const { changes, findings } = await planTexts(texts, { ...options, ...selectTransforms({ ...options, skip }) });
  const after = { ...texts, ...Object.fromEntries(changes.map((change) => [change.file, change.after])) };
  return { changes, findings, after };
}
