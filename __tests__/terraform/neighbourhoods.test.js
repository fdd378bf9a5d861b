import { memoryTree } from "../../lib/engine/memory-tree.ts";
import { workspaceOver } from "../../lib/engine/workspace.ts";
import { isUndisturbed } from "../../lib/terraform/neighbourhoods.ts";

const call = (source) => `module "m" {\n  source = "${source}"\n}\n`;
const tree = memoryTree({
  "root/main.tf": call("../subject") + call("../sibling"),
  "root/.terraform.lock.hcl": "",
  "subject/main.tf": call("./inner"),
  "subject/inner/main.tf": "",
  "sibling/main.tf": "",
  "stranger/main.tf": "",
  "stranger/.terraform.lock.hcl": "",
  "stranger/a.tpl": "",
  "stranger/a.tftest.hcl": "",
});
const original = workspaceOver(tree, {}, new Map());
const withChanged = (...files) => workspaceOver(tree, {}, new Map(files.map((file) => [file.path, file])), original);
const changed = (path) => ({ path, text: "# changed\n" });

test.each([
  ["subject/main.tf", false],
  ["subject/inner/main.tf", false],
  ["root/main.tf", false],
  ["root/.terraform.lock.hcl", false],
  ["sibling/main.tf", false],
  ["stranger/a.tpl", false],
  ["stranger/a.tftest.hcl", false],
  ["stranger/main.tf", true],
  ["stranger/.terraform.lock.hcl", true],
])("after a change to %s, the module is undisturbed: %s", (path, expected) => {
  expect(isUndisturbed(original, withChanged(changed(path)), "subject")).toBe(expected);
});

test("only the changes since the earlier round count", () => {
  const first = changed("root/main.tf");
  expect(isUndisturbed(withChanged(first), withChanged(first, changed("stranger/main.tf")), "subject")).toBe(true);
  expect(isUndisturbed(withChanged(first), withChanged(changed("root/main.tf")), "subject")).toBe(false);
});
