import fs from "node:fs";
import path from "node:path";
import { projectRoot } from "./files.js";

/**
 * The cases of one transform. A case is `input/`, `findings.json`, `output/` if anything changes, and perhaps
 * `case.json`: `about`, `options` for the run, and `transforms` if others than its own take part.
 */
export function fixturesOf(id) {
  const home = path.join(projectRoot, "__testfixtures__", id);
  return (fs.existsSync(home) ? fs.readdirSync(home) : []).map((name) => {
    const at = (file) => path.join(home, name, file);
    const spec = fs.existsSync(at("case.json")) ? JSON.parse(fs.readFileSync(at("case.json"), "utf8")) : {};
    return {
      name,
      input: at("input"),
      output: at("output"),
      findings: at("findings.json"),
      transforms: [id],
      options: {},
      ...spec,
    };
  });
}

/** `UPDATE=1 npm test` records what the code does now, to be reviewed in the diff. */
export const isUpdating = process.env.UPDATE === "1";
