import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { replaceStrings, withoutTemplateData } from "../../lib/commands/state/edit.ts";
import { templateEntries } from "../../lib/commands/state/entries.ts";
import { decodeOutput } from "../../lib/core/json.ts";
import { managedWarning, renderSteps } from "../../lib/commands/state/steps.ts";
import { readTree, scratch } from "../support/files.js";

const entriesIn = (input) => templateEntries(typeof input === "string" ? input : JSON.stringify(input), "input");
const resource = (mode, type, name, rest) => ({ mode, type, name, instances: [{}], ...rest });

describe("reading", () => {
  test("a state gives each instance's address", () => {
    const resources = [
      resource("data", "template_file", "one"),
      resource("data", "template_file", "keyed", {
        module: 'module.a["x.y"].module.b[0]',
        instances: [{ index_key: 'say "${hi}"\n' }, { index_key: 0 }],
      }),
      resource("managed", "template_dir", "site"),
      resource("data", "cloudinit_config", "template_file"),
    ];
    expect(entriesIn({ version: 4, resources })).toEqual({
      data: [
        "data.template_file.one",
        'module.a["x.y"].module.b[0].data.template_file.keyed["say \\"$${hi}\\"\\n"]',
        'module.a["x.y"].module.b[0].data.template_file.keyed[0]',
      ],
      removed: [],
      hasNullObjects: false,
      managed: ["template_dir.site"],
      isOpenTofu: false,
      legacyProviders: [],
    });
  });

  test("so does a state of Terraform 0.11", () => {
    const type = "template_file";
    const modules = [
      { path: ["root"], resources: { "data.template_file.a": { type }, "aws_instance.b.0": { type: "aws_instance" } } },
      { path: ["root", "x", "y"], resources: { "data.template_file.c.10": { type }, "template_file.d": { type } } },
    ];
    expect(entriesIn({ version: 3, modules })).toMatchObject({
      data: ["data.template_file.a", "module.x.module.y.data.template_file.c[10]"],
      managed: ["module.x.module.y.template_file.d"],
    });
  });

  test("a list is read by its structure, not by the words in it", () => {
    const list = [
      'aws_s3_object.x["data.template_file.y"]',
      "module.template_file.aws_instance.template_file",
      'module.m["].data.template_file.z"].null_resource.n',
      "module.data.template_file.managed",
      "module.data.data.template_file.größe-1[3]",
    ];
    expect(entriesIn(list.join("\n"))).toMatchObject({ data: [list[4]], managed: [list[3]] });
  });

  const list = 'data.template_file.a["é"]\r\nnull_resource.b\r\n';
  test.each([
    ["UTF-8 with a BOM", Buffer.from(`\uFEFF${list}`)],
    ["UTF-16 with a BOM", Buffer.from(`\uFEFF${list}`, "utf16le")],
    ["UTF-16 without one", Buffer.from(list, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\uFEFF${list}`, "utf16le").swap16()],
  ])("%s and CRLF", (_, bytes) => {
    expect(entriesIn(decodeOutput(bytes)).data).toEqual(['data.template_file.a["é"]']);
  });

  test.each([
    [" \r\n", "input is empty"],
    ["null_resource.a\nError: no state", "input:2: This line is not a resource address"],
    ["data.template_file.a; reboot", "input:1: This line is not a resource address"],
    ['{\n  "password": hunter2 }', /^input:2:15: This is not valid JSON: invalid symbol\.$/],
    [{ version: 5 }, "Version 5 of the state format is not known"],
    [{ version: 4, resources: {} }, '"resources" is not a list'],
    [{ version: 3, backend: {} }, "the backend's settings"],
    [{ format_version: "1.0" }, "terraform show -json"],
    [{ encrypted_data: "" }, "encrypted"],
    [{ name: "package" }, "not a state"],
    [{ version: 4, resources: [resource("managed", "template_dir", "a\nreboot")] }, "is not a resource address"],
  ])("%j is refused", (input, message) => {
    expect(() => entriesIn(input)).toThrow(message);
  });
});

(process.platform === "win32" ? describe.skip : describe)("the commands, run by sh", () => {
  const LOCK = { ".terraform.lock.hcl": "locked\n" };

  /** The program is a script that records its arguments and then runs `body`. */
  function runSteps(entries, body = "") {
    const tools = scratch({ "my terraform": `#!/bin/sh\nprintf '%s\\0' "$@" '' >>"$0.log"\n${body}\n` });
    const [program, cwd] = [path.join(tools, "my terraform"), scratch(LOCK)];
    fs.chmodSync(program, 0o755);
    const { status } = spawnSync("sh", {
      cwd,
      input: renderSteps({ data: [], managed: [], removed: [], ...entries }, program),
    });
    expect(readTree(cwd)).toEqual(LOCK);
    const calls = readTree(tools)["my terraform.log"]?.split("\0\0").slice(0, -1) ?? [];
    return { status, calls: calls.map((call) => call.split("\0")) };
  }

  const INIT = ["init", "-input=false"];

  test("pass each address as it is, and touch no managed resource", () => {
    const data = ["it's", "$(touch x) `touch y` $HOME", "a  b\\\\", "*;#!"].map(
      (key) => `data.template_file.a["${key}"]`,
    );
    const body = '[ "$1" = init ] || [ ! -e .terraform.lock.hcl ]';
    expect(runSteps({ data, managed: ["template_dir.a"] }, body)).toEqual({
      status: 0,
      calls: [INIT, ["state", "rm", ...data], INIT],
    });
  });

  test("split a long list", () => {
    const data = Array.from({ length: 3000 }, (_, index) => `data.template_file.a[${index}]`);
    const removals = runSteps({ data }).calls.slice(1, -1);
    expect(removals.flatMap((call) => call.slice(2))).toEqual(data);
    expect(Math.max(...removals.map((call) => call.join(" ").length))).toBeLessThan(32_767);
  });

  test.each([
    ["a failure", "exit 1"],
    ["a signal", '[ "$1" = init ] || kill -TERM $PPID'],
  ])("stop at %s and put the lock file back", (_, body) => {
    const data = ["data.template_file.a"];
    expect(runSteps({ data }, body)).toEqual({ status: 1, calls: [INIT, ["state", "rm", ...data]] });
  });

  test("do nothing for a clean state", () => {
    expect(runSteps({})).toEqual({ status: 0, calls: [] });
  });
});

test("only managed resources bring a warning", () => {
  expect(managedWarning(entriesIn("data.template_file.a"))).toBeUndefined();
  expect(managedWarning(entriesIn("template_file.a"))).toContain("1 managed resource: template_file.a");
});

test("edits to a copy of a state keep long numbers and managed resources", () => {
  const kept = '{"mode":"managed","type":"template_dir","id":12345678901234567890,"a":"/x\\u0026","b":"/x&/y"}';
  const state = `{"resources":[{"mode":"data","type":"template_file"}, ${kept}]}`;
  expect(withoutTemplateData(state)).toBe(`{"resources":[${kept}]}`);
  expect(replaceStrings(kept, new Map([["/x&", "/z"]]))).toBe(kept.replace("/x\\u0026", "/z"));
});

test.each([
  ["module.a.null_resource.b[0]", true],
  [{ version: 4, resources: [resource("data", "null_data_source", "a")] }, true],
  ["module.null_resource.terraform_data.null_resource", false],
])("the steps for %j say that one apply needs the null provider: %s", (input, isSaid) => {
  expect(renderSteps(entriesIn(input), "terraform").includes("one apply still needs it")).toBe(isSaid);
});
