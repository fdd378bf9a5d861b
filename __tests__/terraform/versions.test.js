import { floorOf, reaches, withFloor } from "../../lib/terraform/constraints.ts";
import { oldestVersion, requireVersion } from "../../lib/terraform/versions.ts";
import { projectWith } from "./project.js";

test.each([
  [">= 0.12.6, < 2.0", "0.12.6"],
  ["~> 1.1", "1.1"],
  ["1.5.7", "1.5.7"],
  ["> 0.11, >= 0.13.0-beta1", "0.13.0"],
  ["< 2, != 1.2.0", undefined],
])("the floor of %s is %s", (constraint, floor) => expect(floorOf(constraint)).toBe(floor));

test.each([
  ["~> 0.11.0", "0.12", false],
  ["~> 0.11", "0.12", true],
  ["~> 0.12", "1.1", false],
  ["~> 1", "1.9", true],
  ["<= 0.12", "0.12", true],
  ["< 0.12", "0.12", false],
  ["= 1.5.7", "1.1", true],
])("%s reaches %s: %s", (constraint, version, expected) => expect(reaches(constraint, version)).toBe(expected));

test.each([
  [">= 0.11.7, < 2.0", ">= 1.1, < 2.0"],
  ["~> 1.0", "~> 1.1"],
  ["< 2.0", ">= 1.1, < 2.0"],
])("raising %s keeps its upper bound", (constraint, raised) => expect(withFloor(constraint, "1.1")).toBe(raised));

const stating = (constraint) => (constraint ? `terraform {\n  required_version = "${constraint}"\n}\n` : "");
const calling = (constraint) => `${stating(constraint)}module "m" { source = "../m" }\n`;

test.each([
  ["nothing is stated", "", {}, undefined, "1.0"],
  ["the target is higher", ">= 0.13", {}, "1.9", "1.9"],
  ["the target is lower than what is assumed", "", {}, "0.12", "0.12"],
  ["all callers are newer", ">= 0.13", { a: ">= 1.9", b: ">= 1.5" }, undefined, "1.5"],
  ["one caller states nothing", "", { a: ">= 1.9", b: "" }, undefined, "1.0"],
  ["one caller is old", "", { a: ">= 0.12", b: "" }, undefined, "0.12"],
  ["only an example is newer", ">= 0.13", { examples: ">= 1.9" }, undefined, "0.13"],
])("the oldest version when %s", (_case, own, callers, target, expected) => {
  const files = Object.entries(callers).map(([directory, constraint]) => [`${directory}/main.tf`, calling(constraint)]);
  const project = projectWith({ "m/main.tf": stating(own), ...Object.fromEntries(files) }, { target });
  expect(oldestVersion(project, project.module("m"))).toBe(expected);
});

test("a caller that admits only 0.11 holds the module back, until a target replaces its constraint", () => {
  const texts = { "m/main.tf": "", "root/main.tf": calling("= 0.11.14") };
  const ask = (project) => requireVersion(project, project.module("m"), "0.12", "This");
  expect(ask(projectWith(texts))).toMatchObject({ ok: false, refusal: { code: "old-terraform" } });
  expect(ask(projectWith(texts, { target: "1.9" })).edits).toMatchObject([{ file: "root/main.tf", text: '">= 0.12"' }]);
});
