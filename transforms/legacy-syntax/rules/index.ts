// A new rule is a file in one of these folders and a line here.
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { isVariableFile, terragruntItemOf } from "../find/items.ts";
import type { Rule } from "../find/rule.ts";
import { argumentAsBlock, providerBlock } from "./blocks/argument-as-block.ts";
import { bareSource } from "./blocks/bare-source.ts";
import { blockAsArgument } from "./blocks/block-as-argument.ts";
import { interpolatedDescription } from "./blocks/interpolated-description.ts";
import { invalidLabel } from "./blocks/invalid-label.ts";
import { likelyMap } from "./blocks/likely-map.ts";
import { quotedType } from "./blocks/quoted-type.ts";
import { reservedVariable } from "./blocks/reserved-variable.ts";
import { singleValue } from "./blocks/single-value.ts";
import { dottedKey } from "./expressions/dotted-key.ts";
import { fileHash } from "./expressions/file-hash.ts";
import { listOrMapCall } from "./expressions/list-or-map-call.ts";
import { missingIndex } from "./expressions/missing-index.ts";
import { quotedReference } from "./expressions/quoted-reference.ts";
import { remoteStateOutput } from "./expressions/remote-state-output.ts";
import { setIndex } from "./expressions/set-index.ts";
import { wrappedList } from "./expressions/wrapped-list.ts";
import { providerSource } from "./leftovers/provider-source.ts";
import { provisioners } from "./leftovers/provisioners.ts";
import { oldTerragrunt, variableFileBlock } from "./leftovers/variable-file-block.ts";
import { bareQuote } from "./strings/bare-quote.ts";
import { escapedQuotes } from "./strings/escaped-quotes.ts";
import { markerAfterText } from "./strings/marker-after-text.ts";
import { multilineString } from "./strings/multiline-string.ts";
import { nestedInterpolation } from "./strings/nested-interpolation.ts";
import { oldEscape } from "./strings/old-escape.ts";
import { plainPercent } from "./strings/plain-percent.ts";
import { duplicateArgument } from "./syntax/duplicate-argument.ts";
import { invalidKey } from "./syntax/invalid-key.ts";
import { invalidName } from "./syntax/invalid-name.ts";
import { oldToken } from "./syntax/old-token.ts";
import { punctuation } from "./syntax/punctuation.ts";

const ANY_SYNTAX = [bareSource, listOrMapCall, reservedVariable, fileHash, providerSource, provisioners];
const TOKENS = [
  punctuation,
  oldToken,
  multilineString,
  invalidKey,
  plainPercent,
  bareQuote,
  oldEscape,
  markerAfterText,
];
const VARIABLE_FILE = [duplicateArgument, blockAsArgument, variableFileBlock, invalidName, dottedKey, ...TOKENS];

/** Of two fixes that start at one place and overlap, the earlier rule's is made first. */
const NATIVE = [
  ...ANY_SYNTAX,
  duplicateArgument,
  blockAsArgument,
  likelyMap,
  argumentAsBlock,
  providerBlock,
  invalidName,
  quotedReference,
  singleValue,
  wrappedList,
  missingIndex,
  setIndex,
  remoteStateOutput,
  dottedKey,
  quotedType,
  interpolatedDescription,
  ...TOKENS,
  nestedInterpolation,
  escapedQuotes,
  invalidLabel,
];

/** These look at nearly every argument, and find nothing in modern code that has no old syntax. */
export const COSTLY: ReadonlySet<Rule> = new Set([providerBlock, singleValue, setIndex, wrappedList]);

/** These start from the old forms that the parser has recorded. */
const BY_FORM = new Set<Rule>([...TOKENS, duplicateArgument, invalidName, nestedInterpolation, escapedQuotes]);
const NATIVE_WITHOUT_FORMS = NATIVE.filter((rule) => !BY_FORM.has(rule));

export function rulesFor(file: Document): readonly Rule[] {
  if (isVariableFile(file.path))
    return file.syntax === "json" ? [] : terragruntItemOf(file) ? [oldTerragrunt] : VARIABLE_FILE;
  return file.syntax === "json" ? ANY_SYNTAX : file.legacy.length > 0 ? NATIVE : NATIVE_WITHOUT_FORMS;
}
