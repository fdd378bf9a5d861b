// A transform's own options, its evidence and being opt-in need no line outside the transform.
import { planPaths, planTexts } from "../../api/index.ts";
import { scratch } from "../support/files.js";

const echo = {
  id: "echo",
  summary: "",
  reasons: { seen: { why: "", help: "" } },
  isOptIn: true,
  options: {
    mode: { type: "string", choices: ["blocks", "commands"], default: "blocks", describe: "" },
    valueFile: { type: "files", describe: "" },
  },
  run: ({ options, evidence }) => [
    {
      code: "seen",
      at: { file: "main.tf", start: 0, end: 0 },
      message: [options.mode, options.countStyle, ...(evidence.get("valueFile") ?? []).map(({ text }) => text)].join(),
    },
  ],
};

const TEXTS = { "main.tf": "", "a.tfvars": "a = 1" };
const seen = ({ findings }) => findings.map(({ message }) => message);
const plan = (options) => planTexts(TEXTS, { extraTransforms: [echo], ...options });

test.each([
  [{}, []],
  [{ also: ["echo"] }, ["blocks,length"]],
  [{ only: ["echo"], mode: "commands" }, ["commands,length"]],
  [{ only: ["template-file"], also: ["echo"], valueFile: ["a.tfvars"] }, ["blocks,length,a = 1"]],
  [{ also: ["echo"], skip: ["echo"] }, []],
])("%j", async (options, messages) => {
  expect(seen(await plan(options))).toEqual(messages);
});

test.each([
  [{ mode: "both" }, 'The option mode must be "blocks" or "commands"'],
  [{ also: ["ecko"] }, 'There is no transform "ecko"'],
  [{ also: ["echo"], valueFile: ["b.tfvars"] }, "--value-file names b.tfvars, which cannot be read"],
])("%j is an error", async (options, message) => {
  await expect(plan(options)).rejects.toThrow(message);
});

test("evidence is read from outside the tree", async () => {
  const cwd = scratch({ "root/main.tf": "", "a.tfvars": "a = 2" });
  const options = { cwd, extraTransforms: [echo], also: ["echo"] };
  expect(seen(await planPaths(["root"], { ...options, valueFile: ["a.tfvars"] }))).toEqual(["blocks,length,a = 2"]);
  await expect(planPaths(["root"], { ...options, valueFile: ["gone"] })).rejects.toThrow("no such file or directory");
});

test.each(["countStyle", "unsafe", "cwd"])("a transform cannot take the option %s for itself", async (name) => {
  const extraTransforms = [{ ...echo, options: { [name]: { type: "string", describe: "" } } }];
  await expect(plan({ extraTransforms })).rejects.toThrow(`the option "${name}", but that name is taken`);
});

test("what is no declaration is the transform's own affair", async () => {
  const extraTransforms = [{ ...echo, isOptIn: false, options: { limit: null, cwd: "x" } }];
  expect(seen(await plan({ extraTransforms }))).toEqual([",length"]);
});
