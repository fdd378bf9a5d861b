// `verify` builds real providers, and Terraform prints their schemas.
import fs from "node:fs";
import path from "node:path";
import { projectRoot, readTree, writeTree } from "../support/files.js";
import { must, run, scratch, tfshift, tools } from "./support.js";

const example = readTree(path.join(projectRoot, "examples/computed-block"));
const MODULE = "example.com/terraform-provider-demo";
/** The flags of the other tests that build providers, so that all share Go's cache. */
const env = { GOFLAGS: "-trimpath -buildvcs=false" };

let manifests;
beforeAll(async () => {
  const home = scratch(example);
  await must(run(home, ["go", "list", "-mod=mod", "-deps", "."]));
  const tree = readTree(home);
  manifests = { "go.mod": tree["go.mod"], "go.sum": tree["go.sum"] };
});

async function verify(home, args = [], more = {}) {
  const before = readTree(home);
  const { code, stdout, stderr } = await tfshift(home, ["verify", "--format", "json", ...args], {
    env: { ...env, ...more },
  });
  expect(readTree(home)).toEqual(before);
  return { code, stderr, ...JSON.parse(stdout) };
}

const git = (home, ...args) => must(run(home, ["git", "-c", "user.name=t", "-c", "user.email=t@example.com", ...args]));

/** The example, committed and then migrated. */
async function migrated(texts = {}) {
  const home = scratch({ ...example, ...manifests, ...texts });
  await git(home, "init", "-q");
  await git(home, "add", "-A");
  await git(home, "commit", "-qm", "Start");
  await must(tfshift(home, ["migrate", "--only", "computed-block"]));
  const edit = (file, from, to) =>
    writeTree(home, { [file]: fs.readFileSync(path.join(home, file), "utf8").replace(from, to) });
  return { home, edit };
}

const MISPRINT = 'package main\n\nimport "fmt"\n\nfunc misprint() { fmt.Printf("%d", "one") }\n';

test("the pending fixes of the example pass, though it has no go.sum and a Terraform file at the top", async () => {
  const home = scratch({ ...example, "main.tf": example["example/main.tf"] });
  const { code, stdout } = await tfshift(home, ["verify"], { env });
  expect(stdout).toContain("demo_cluster endpoints: list block -> nested list attribute");
  expect(stdout).toContain("CRUD code was not run");
  expect(stdout).toMatch(/^Same: .* Compared 1 of 1 changed site\.$/m);
  expect(code).toBe(0);
  expect(fs.existsSync(path.join(home, "go.sum"))).toBe(false);
});

test.each([
  [
    "a replace directive",
    () => ({
      "provider/go.mod": `${manifests["go.mod"]}\nrequire example.com/sdk v0.0.0\n\nreplace example.com/sdk => ../sdk\n`,
    }),
  ],
  [
    "a go.work with absolute paths",
    (home) => ({ "go.work": `go 1.25.0\n\nuse (\n\t${home}/provider\n\t./sdk // The client.\n)\n` }),
  ],
])("a main package under cmd/, an embedded file, a tool and %s pass with OpenTofu", async (_, layout) => {
  const home = scratch({
    "provider/go.mod": manifests["go.mod"],
    "provider/go.sum": manifests["go.sum"],
    "provider/cmd/serve/main.go": example["main.go"]
      .replace("return cluster{}", "return impl.New()")
      .replace('"log"', `"log"\n\n\t"${MODULE}/impl"`),
    "provider/impl/cluster.go": example["cluster.go"].replace("package main", "package impl"),
    "provider/impl/new.go":
      'package impl\n\nimport (\n\t_ "embed"\n\n\t_ "example.com/sdk"\n)\n\n//go:embed about.md\nvar About string\n\nfunc New() cluster { return cluster{} }\n',
    "provider/impl/about.md": "A cluster.\n",
    "provider/tools/gen/main.go": `${MISPRINT}\nfunc main() {}\n`,
    "sdk/go.mod": "module example.com/sdk\n\ngo 1.25.0\n",
    "sdk/sdk.go": "package sdk\n",
  });
  writeTree(home, layout(home));
  expect(await verify(home, ["--terraform-bin", "tofu", "--protocol", "5"])).toMatchObject({
    errors: [],
    code: 0,
    provider: {
      main: "provider/cmd/serve",
      converted: [{ address: "demo_cluster", path: "endpoints", from: "list", to: "list", form: "typed" }],
      vetted: [`${MODULE}/impl`, `${MODULE}/cmd/serve`],
    },
  });
});

test("a package that the fix imports is vendored in the copy", async () => {
  const home = scratch({ ...example, ...manifests });
  await must(run(home, ["go", "mod", "vendor"]));
  const { code, errors, notes } = await verify(home);
  expect({ code, errors }).toEqual({ code: 0, errors: [] });
  expect(notes.join()).toContain("go mod vendor");
});

test("with --base, an old finding of vet may move and a text may vary, but nothing else may change", async () => {
  const { home, edit } = await migrated({
    "old.go": MISPRINT,
    "cluster.go": example["cluster.go"]
      .replace("Required: true", "Required: true, Description: time.Now().String()")
      .replace('"context"', '"context"\n\t"time"'),
  });
  edit("old.go", "func", "// Moved down.\nfunc");
  expect(await verify(home, ["--base", "HEAD"])).toMatchObject({
    code: 0,
    uncompared: [{ address: "demo_cluster", path: "name.description", reason: "unstable" }],
  });

  writeTree(home, { "new.go": MISPRINT.replace("misprint", "another") });
  edit("cluster.go", '"url": schema.StringAttribute', '"url": schema.BoolAttribute');
  expect(await verify(home, ["--base", "HEAD"])).toMatchObject({
    code: 1,
    verdict: "different",
    differences: [
      {
        address: "demo_cluster",
        attributes: [{ path: "endpoints.url", before: { value: "string" }, after: { value: "bool" } }],
      },
      { address: "new.go:5", after: "go vet" },
    ],
  });
});

test.each([
  ["does not compile", "resp.Schema = ", "resp.Scheme = ", /cluster\.go:\d+:\d+: resp\.Scheme undefined/],
  [
    "panics",
    "\tresp.Schema = ",
    '\tif resp != nil {\n\t\tpanic("no schema")\n\t}\n\tresp.Schema = ',
    /panic: no schema/,
  ],
  ["is invalid", '"endpoints": ', '"End points": ', /Invalid Attribute\/Block Name/],
])("a schema that %s only afterwards is exit 2", async (_, from, to, message) => {
  const { home, edit } = await migrated();
  edit("cluster.go", from, to);
  expect(await verify(home, ["--base", "HEAD"])).toMatchObject({
    code: 2,
    verdict: "failed",
    basis: "original-only",
    errors: [{ side: "migrated", message: expect.stringMatching(message) }],
  });
});

test("nothing pending, and a block that is not served, are inconclusive", async () => {
  const { home } = await migrated();
  expect(await verify(home)).toMatchObject({ code: 2, verdict: "inconclusive", basis: "unchanged" });

  writeTree(home, {
    "beta.go": example["cluster.go"].replaceAll("cluster", "beta").replaceAll("endpoint", "port"),
    "cluster.go": example["cluster.go"],
  });
  expect(await verify(home)).toMatchObject({
    code: 2,
    verdict: "inconclusive",
    sites: { changed: 2, compared: 1, uncompared: [{ file: "beta.go", address: "ports" }] },
  });
});

test("a dependency that cannot be fetched, and a missing Go, are exit 2", async () => {
  const home = scratch({
    ...example,
    "go.mod": `${example["go.mod"]}\nrequire example.com/absent v1.0.0\n`,
    "client.go": 'package main\n\nimport _ "example.com/absent"\n',
  });
  expect(await verify(home, [], { GOPROXY: "off" })).toMatchObject({
    code: 2,
    errors: [{ side: "original", command: "go build", message: expect.stringContaining("GOPROXY=off") }],
  });
  expect(await verify(home, [], { PATH: path.join(tools, "bin") })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("go is not on the PATH"),
  });
});
