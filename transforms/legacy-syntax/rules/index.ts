// A new rule is a file in one of these folders and a line here.
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import type { Rule } from "../find/rule.ts";
import { argumentAsBlock } from "./blocks/argument-as-block.ts";
import { bareSource } from "./blocks/bare-source.ts";
import { blockAsArgument } from "./blocks/block-as-argument.ts";
import { interpolatedDescription } from "./blocks/interpolated-description.ts";
import { invalidLabel } from "./blocks/invalid-label.ts";
import { likelyMap } from "./blocks/likely-map.ts";
import { quotedType } from "./blocks/quoted-type.ts";
import { dottedKey } from "./expressions/dotted-key.ts";
import { listOrMapCall } from "./expressions/list-or-map-call.ts";
import { missingIndex } from "./expressions/missing-index.ts";
import { quotedReference } from "./expressions/quoted-reference.ts";
import { remoteStateOutput } from "./expressions/remote-state-output.ts";
import { wrappedList } from "./expressions/wrapped-list.ts";
import { escapedQuotes } from "./strings/escaped-quotes.ts";
import { markerAfterText } from "./strings/marker-after-text.ts";
import { multilineString } from "./strings/multiline-string.ts";
import { nestedInterpolation } from "./strings/nested-interpolation.ts";
import { oldEscape } from "./strings/old-escape.ts";
import { plainPercent } from "./strings/plain-percent.ts";
import { duplicateArgument } from "./syntax/duplicate-argument.ts";
import { invalidKey } from "./syntax/invalid-key.ts";
import { invalidName } from "./syntax/invalid-name.ts";
import { punctuation } from "./syntax/punctuation.ts";

const ANY_SYNTAX = [bareSource, listOrMapCall];

/** Of two fixes that start at one place and overlap, the earlier rule's is made first. */
export const RULES: Readonly<Record<Document["syntax"], readonly Rule[]>> = {
  json: ANY_SYNTAX,
  native: [
    ...ANY_SYNTAX,
    duplicateArgument,
    blockAsArgument,
    likelyMap,
    argumentAsBlock,
    invalidName,
    quotedReference,
    wrappedList,
    missingIndex,
    remoteStateOutput,
    dottedKey,
    quotedType,
    interpolatedDescription,
    punctuation,
    multilineString,
    invalidKey,
    plainPercent,
    oldEscape,
    nestedInterpolation,
    escapedQuotes,
    markerAfterText,
    invalidLabel,
  ],
};
