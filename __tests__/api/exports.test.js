// What the library exports is released for good: these lists may grow, and never shrink.
import * as library from "../../api/index.ts";
import { pageText } from "./doc-blocks.js";

const names = (text) => text.trim().split(/\s+/);

const VALUES = names(`
  planPaths planTexts writeMigration transforms UsageError
  renderPatch renderReport toJsonReport
  insert locate replace textOf appendToBlock quote removeItems replaceCode
  attributeOf attributesOf blocksOf stringValue walk walkAttributes
  argumentOf brokenFilesWith projectOf referencesTo requireVersion
`);

const TYPES = names(`
  Options WriteSettings Migration FileChange Place Proposal ReportedFinding JsonFinding JsonReport
  ReportFormat ReportOptions
  Finding Fix Reason Related Transform TransformOptions Workspace Edit Location SourceFile Span
  Attribute Block Body Document Expression Step Visit
  BrokenFile Definition Module ModuleCall Project Reference VersionRequirement
`);

test("the values are the released ones", () => {
  expect(Object.keys(library).toSorted()).toEqual(VALUES.toSorted());
});

test("the types are the released ones", () => {
  const lists = pageText("api/index.ts").matchAll(/^export (?:type )?\{([^}]*)\}/gm);
  const exported = [...lists].flatMap(([, list]) => list.match(/\w+/g));
  const types = exported.filter((name) => name !== "type" && !(name in library));
  expect(new Set(types)).toEqual(new Set(TYPES));
});

test("the manual names every export", () => {
  const manual = pageText("docs/api.md");
  expect([...VALUES, ...TYPES].filter((name) => !new RegExp(`\`${name}[\`(]`).test(manual))).toEqual([]);
});
