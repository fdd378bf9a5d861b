// What each way of rendering a site hands back.
import type { FlowValue } from "../../flow/value.ts";
import type { SourceLocal } from "../find/source-locals.ts";
import type { Texts } from "../find/texts.ts";

export interface Rendering {
  readonly how: "templatefile" | "templatestring" | "string";
  /** The rendered text of one instance. */
  readonly code: string;
  readonly texts: Texts;
  /** The values whose sensitivity the result takes on, each with whether it does so on every rendering. */
  readonly inputs: readonly { readonly value: FlowValue; readonly isCertain: boolean }[];
  /** For `templatestring`, why nothing older will do, as a clause. */
  readonly cause?: string;
  readonly locals: readonly SourceLocal[];
}
