// Installs the package in each documented way, outside the checkout, and runs all four transforms from it.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { transforms } from "../../transforms/index.ts";
import { codeBlocks, namedBlocks } from "../api/doc-blocks.js";
import { projectRoot, readTree, writeTree } from "../support/files.js";
import { git, npmEnv, snapshotRepository } from "./package-support.js";
import { must, run, scratch, tfshift } from "./support.js";

const ALLOW_GIT = "--allow-git=all";

const examples = path.join(projectRoot, "examples");
const npm = (cwd, ...args) => must(run(cwd, ["npm", ...args], { env: npmEnv }));

let repository, address, migrated;

beforeAll(async () => {
  repository = await snapshotRepository();
  address = `git+${pathToFileURL(repository)}`;
  const cwd = scratch(examples);
  await must(tfshift(cwd, ["migrate"]));
  migrated = readTree(cwd);
});

async function expectToMigrate(...command) {
  const cwd = scratch(examples);
  const report = JSON.parse(await must(run(cwd, [...command, "migrate", "--format", "json"], { env: npmEnv })));
  const fixedBy = report.findings.filter(({ status }) => status === "fixed").map(({ transform }) => transform);
  expect(new Set(fixedBy)).toEqual(new Set(transforms.filter(({ isOptIn }) => !isOptIn).map(({ id }) => id)));
  expect(readTree(cwd)).toEqual(migrated);
}

describe("a fresh clone", () => {
  let clone, tarball;

  beforeAll(async () => {
    clone = scratch();
    await must(git(clone, "clone", repository, "."));
    await must(git(clone, "checkout", "--detach"));
    await npm(clone, "ci");
    tarball = path.join(clone, (await npm(clone, "pack")).trim().split("\n").at(-1));
  });

  test("runs the demo after `npm ci`, and stays clean", async () => {
    expect(await npm(clone, "run", "demo")).toMatch(/^\+.*templatefile\(/m);
    expect(await must(git(clone, "status", "--porcelain"))).toBe("");
  });

  test("packs only what runs, with the licences of what is bundled", async () => {
    const files = (await must(run(clone, ["tar", "-tzf", tarball]))).trim().split("\n");
    const expected = /^package\/(?:package\.json|README\.md|LICENSE|dist\/.*\.(?:c?js|d\.ts|wasm|txt))$/;
    expect(files.filter((file) => !expected.test(file))).toEqual([]);
    const notices = await must(run(clone, ["tar", "-xzOf", tarball, "package/dist/THIRD-PARTY-LICENSES.txt"]));
    for (const name of ["yargs", "magic-string", "tree-sitter-go"])
      expect(notices).toMatch(RegExp(`^${name} \\d`, "m"));
  });

  test("packs a tarball that installs globally with no scripts", async () => {
    const prefix = scratch();
    await npm(prefix, "install", "--global", "--prefix", prefix, "--ignore-scripts", tarball);
    await expectToMigrate(path.join(prefix, "bin/tfshift"));
  });
});

test("a global install from git", async () => {
  const prefix = scratch();
  await npm(prefix, "install", "--global", "--prefix", prefix, "--install-links", ALLOW_GIT, address);
  await expectToMigrate(path.join(prefix, "bin/tfshift"));
});

test("npx from git, and the documented CI step", async () => {
  const [workflow] = codeBlocks("docs/automation.md", "yaml");
  const step = /run: (.*)/.exec(workflow)[1].replace("git+URL#COMMIT", address).split(" ");
  await expectToMigrate("npx", "--yes", ALLOW_GIT, address);

  const failed = await run(scratch(examples), step, { env: npmEnv });
  expect(failed).toMatchObject({ code: 1, stdout: expect.stringMatching(/^::\w+ file=/m) });
  expect(await run(scratch(migrated), step, { env: npmEnv })).toMatchObject({ code: 0 });
});

describe("an install from git in another project", () => {
  let project;

  beforeAll(async () => {
    project = scratch({ "package.json": '{ "private": true }', ...namedBlocks("docs/api.md", "js") });
    await npm(project, "install", "--save-dev", ALLOW_GIT, address);
  });

  test("has the command", () => expectToMigrate(path.join(project, "node_modules/.bin/tfshift")));

  test("brings no install script, and no jscodeshift", () => {
    const { packages } = JSON.parse(fs.readFileSync(path.join(project, "package-lock.json"), "utf8"));
    expect(Object.keys(packages).filter((name) => packages[name].hasInstallScript)).toEqual([]);
    expect(Object.keys(packages)).not.toContain("node_modules/jscodeshift");
  });

  test("runs the code of the library's manual", async () => {
    expect([await must(run(project, ["node", "try-it.mjs"]))]).toEqual(codeBlocks("docs/api.md", "diff"));

    const [byScript, byCommand] = [scratch(examples), scratch(examples)];
    await must(run(byScript, ["node", path.join(project, "migrate.mjs")]));
    await must(tfshift(byCommand, ["migrate", "--skip", "count-variable", "--target", "1.9"]));
    expect(readTree(byScript)).toEqual(readTree(byCommand));
  });

  test.each([
    ["nodenext", "nodenext"],
    ["preserve", "bundler"],
  ])("has declarations that resolve under module %s", async (module, moduleResolution) => {
    const compilerOptions = { module, moduleResolution, target: "es2022", strict: true, checkJs: true, noEmit: true };
    writeTree(project, {
      "tsconfig.json": JSON.stringify({ compilerOptions, files: ["unused-local.mjs", "wrong.mts"] }),
      "wrong.mts": `import { planTexts } from "tfshift";
        export const line: string | undefined = (await planTexts({}, { countStyle: "for-each", protocol: 6 })).findings[0]?.line;`,
    });
    const { stdout } = await run(project, [path.join(projectRoot, "node_modules/.bin/tsc")]);
    expect(stdout.match(/^\S+: error \w+/gm)).toEqual([expect.stringMatching(/^wrong\.mts\(2,.*TS2322$/)]);
  });

  test("has the transforms for jscodeshift", async () => {
    const resolve = ["node", "--print", 'require.resolve("tfshift/jscodeshift/all")'];
    const transform = (await must(run(project, resolve))).trim();
    const cwd = scratch(examples);
    await must(
      run(cwd, [path.join(projectRoot, "node_modules/.bin/jscodeshift"), "-t", transform, "--extensions=tf,go", "."]),
    );
    expect(readTree(cwd)).toEqual(migrated);
  });
});
