// The library. Every name here is released for good, and __tests__/api/exports.test.js pins the list.

// Running a migration
export { type Options, planPaths, planTexts, transforms } from "./plan.ts";
export { writeMigration, type WriteSettings } from "../lib/commands/migration.ts";
export type { FileChange, Migration, Place, Proposal, ReportedFinding } from "../lib/engine/result.ts";
export { UsageError } from "../lib/core/errors.ts";

// Showing it
export { type JsonFinding, type JsonReport, toJsonReport } from "../lib/report/json.ts";
export { renderPatch } from "../lib/report/patch.ts";
export { renderReport, type ReportFormat, type ReportOptions } from "./report.ts";

// Writing a transform: the contract and edits
export type { Reason } from "../lib/core/reasons.ts";
export type { TransformOptions } from "../lib/core/options.ts";
export type { Finding, Fix, Related, Transform, Workspace } from "../lib/core/transform.ts";
export {
  type Edit,
  insert,
  locate,
  type Location,
  replace,
  type SourceFile,
  type Span,
  textOf,
} from "../lib/core/source.ts";
export { appendToBlock, quote, replaceCode } from "../lib/hcl/edit/layout.ts";
export { removeItems } from "../lib/hcl/edit/removal.ts";

// Writing a transform: syntax
export type { Attribute, Block, Body, Expression, Step } from "../lib/hcl/syntax/ast.ts";
export type { Document } from "../lib/hcl/syntax/document.ts";
export { attributeOf, attributesOf, blocksOf, stringValue } from "../lib/hcl/syntax/query.ts";
export { type Visit, walk, walkAttributes } from "../lib/hcl/syntax/walk.ts";

// Writing a transform: modules
export { argumentOf, type BrokenFile, brokenFilesWith, type Definition, type Module } from "../lib/terraform/module.ts";
export { type ModuleCall, type Project, projectOf } from "../lib/terraform/project.ts";
export { type Reference, referencesTo } from "../lib/terraform/references.ts";
export { requireVersion, type VersionRequirement } from "../lib/terraform/versions.ts";
