import path from "node:path";
import { compareSchemas } from "../../lib/commands/verify/provider/compare-schemas.ts";
import { findProvider } from "../../lib/commands/verify/provider/locate.ts";
import { newFindings } from "../../lib/commands/verify/provider/vet.ts";
import { scratch } from "../support/files.js";

const id = { type: "string", computed: true };
const secret = { ...id, sensitive: true };
const OBJECT = ["object", { id: "string" }];
const served = (block, version = 0) => ({ resource_schemas: { demo_a: { version, block } } });
const block = (mode, body = { attributes: { id } }) => ({
  block_types: { items: { nesting_mode: mode, block: body } },
});
const typed = (type, more) => ({ attributes: { items: { type, computed: true, ...more } } });
const nested = (mode, attributes = { id }) => ({
  attributes: { items: { nested_type: { nesting_mode: mode, attributes }, computed: true } },
});
const differing = (before, after, setAsList) =>
  compareSchemas(served(before), served(after), setAsList).differences.map((one) => one.path);

test.each([
  ["a nested list", block("list"), nested("list"), []],
  ["a typed set", block("set"), typed(["set", OBJECT]), []],
  ["an object", block("single"), typed(OBJECT), []],
  ["blocks within the block", block("list", block("set")), nested("list", typed(["set", OBJECT]).attributes), []],
  ["within a configurable block", block("set", block("list")), block("set", nested("list")), []],
  [
    "a secret that covers the whole",
    block("list", { attributes: { id: secret } }),
    typed(["list", OBJECT], { sensitive: true }),
    [],
  ],
  [
    "a secret that is lost",
    block("list", { attributes: { id: secret } }),
    typed(["list", OBJECT]),
    ["items.sensitive"],
  ],
  [
    "a child's secret that is lost",
    block("list", { attributes: { id: secret } }),
    nested("list"),
    ["items.id.sensitive"],
  ],
  ["a new secret", block("list"), typed(["list", OBJECT], { sensitive: true }), ["items.sensitive"]],
  [
    "a lost description",
    block("list", { attributes: { id }, description: "All." }),
    nested("list"),
    ["items.description"],
  ],
  ["an optional attribute", block("list"), typed(["list", OBJECT], { optional: true }), ["items.optional"]],
  ["another field", block("list"), typed(["list", ["object", { id: "number" }]]), ["items"]],
  ["a lost child", block("list", { attributes: { id, url: id } }), nested("list"), ["items.url"]],
  ["a list for a set", block("set"), nested("list"), ["items"]],
  [
    "a configurable block",
    block("list", { attributes: { id: { ...id, optional: true } } }),
    typed(["list", OBJECT]),
    ["items"],
  ],
  ["an empty block", block("single", {}), typed(["object", {}]), ["items"]],
  ["a lost block", block("list"), {}, ["items"]],
])("the schemas are compared: %s", (_, before, after, paths) => {
  expect(differing(before, after)).toEqual(paths);
});

test("--set-as-list allows a list for a set block at any depth, and nothing else", () => {
  const inner = (mode) => typed(["list", ["object", { items: [mode, OBJECT] }]]);
  expect(differing(block("set", block("set")), inner("list"), true)).toEqual([]);
  expect(differing(block("set", block("set")), inner("set"), true)).toEqual([]);
  expect(differing(block("set", typed(["set", OBJECT])), inner("list"), true)).toEqual(["items"]);
  expect(differing(block("list"), nested("set"), true)).toEqual(["items"]);
});

test("a schema's version, a function and a kind that is yet to come all count", () => {
  const after = { ...served({}, 1), functions: { parse: {} }, future_schemas: { demo_b: {} } };
  expect(compareSchemas(served({}), after).differences.map((one) => `${one.address} ${one.path}`)).toEqual([
    "demo_a version",
    "function.parse ",
    "future.demo_b ",
  ]);
});

test("a finding of vet is new if its file has more of them, wherever they stand", () => {
  const at = (line, other) => ({ file: "a.go", line, message: `repeats json tag also at a.go:${other}` });
  expect(newFindings([at(5, 4)], [at(9, 8)])).toEqual([]);
  expect(newFindings([at(5, 4)], [at(9, 8), at(20, 8)])).toEqual([at(20, 8)]);
});

describe("finding the provider", () => {
  const GO_MOD = "module example.com/a\n\nrequire github.com/hashicorp/terraform-plugin-framework v1.19.0\n";
  const SERVER =
    'package main\n\nimport "github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"\n\nfunc main() { tf6server.Serve() }\n';
  const PLAIN = "package main\n\nfunc main() {}\n";
  const usual = {
    "go.mod": GO_MOD,
    "main.go": SERVER,
    "internal/a.go": "package a\n",
    "examples/a/main.tf": "",
    "tools/debug/main.go": SERVER,
  };

  test.each([
    ["at the top", usual, ".", ""],
    ["from one of its packages", usual, "internal", ""],
    ["the one that is named", usual, "tools/debug", "tools/debug"],
    ["beside a Terraform file", { ...usual, "main.tf": "" }, ".", ""],
    ["not for that file", { ...usual, "main.tf": "" }, "main.tf", undefined],
    ["not for an example", usual, "examples/a", undefined],
    ["not for the folder of examples", usual, "examples", undefined],
    ["not for a module with tests in Go", { "go.mod": GO_MOD, "main.tf": "", "a_test.go": PLAIN }, ".", undefined],
    ["below a tool at the top", { "go.mod": GO_MOD, "main.go": PLAIN, "cmd/serve/main.go": SERVER }, ".", "cmd/serve"],
    ["where another package serves", { "go.mod": GO_MOD, "main.go": PLAIN, "gen/main.go": PLAIN }, ".", ""],
  ])("%s", (_, texts, given, main) => {
    const home = scratch(texts);
    expect(findProvider(path.join(home, given))?.main).toBe(main === undefined ? main : path.join(home, main));
  });

  test("several are an error", () => {
    const home = scratch({ "a/go.mod": GO_MOD, "a/main.go": SERVER, "b/go.mod": GO_MOD, "b/main.go": SERVER });
    expect(() => findProvider(home)).toThrow(/several providers here: .*a and .*b\./);
  });
});
