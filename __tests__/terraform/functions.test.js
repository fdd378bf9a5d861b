import { isBelow, isVersion } from "../../lib/terraform/constraints.ts";
import { FUNCTIONS, parameterType } from "../../lib/terraform/functions.ts";
import { probe } from "./project.js";

test.each([
  ["cidrsubnet(a, b, c)", ["string", "number", "number"]],
  ["lookup(a, b, c)", ["collection", "string", "any"]],
  ["max(a, b...)", ["number", "collection"]],
  ["provider::acme::upper(a)", ["any"]],
])("%s converts its arguments to %j", (expression, types) => {
  const [, { node }] = probe(expression);
  expect(node.args.map((argument) => parameterType(node, argument))).toEqual(types);
});

test("each function has a first version, and OpenTofu's is stated only for what came after the fork", () => {
  const isSound = ({ since, tofu }) => isVersion(since ?? tofu) && !(tofu && since && isBelow(since, "1.6"));
  expect(Object.entries(FUNCTIONS).filter(([, row]) => !isSound(row))).toEqual([]);
});
