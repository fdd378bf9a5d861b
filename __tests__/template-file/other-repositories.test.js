import { templateFile } from "../../transforms/template-file/index.ts";
import { commitAll, planIn } from "../engine/support.js";
import { scratch } from "../support/files.js";

const MODULE = {
  "web/app/main.tf": `data "template_file" "boot" {
  template = file("\${path.module}/boot.tpl")
}
`,
  "web/app/boot.tpl": '${join(",", list("a"))}\n',
};

async function findingBeside(files) {
  const cwd = scratch({ ...MODULE, "other/keep": "", ...files });
  for (const name of ["web", "other"]) commitAll(`${cwd}/${name}`);
  return (await planIn(cwd, { transforms: [templateFile] })).findings[0];
}

test.each([
  ["web", "template-needs-edit"],
  ["other", "to-templatefile"],
])("a script in %s that has the name of a template to edit gives %s", async (repository, code) => {
  expect(await findingBeside({ [`${repository}/ci/run.sh`]: "cat boot.tpl\n" })).toMatchObject({ code });
});

test("only the documents of the module's own repository get a note", async () => {
  const text = "See data.template_file.boot in app.\n";
  const { notes } = await findingBeside({ "web/README.md": text, "other/README.md": text });
  expect(notes).toContain("web/README.md still mentions data.template_file.boot.");
});
