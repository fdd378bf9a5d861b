// What each way of rendering a site hands back.
import type { Edit } from "../../../lib/core/source.ts";
import type { FlowValue } from "../../../lib/terraform/flow/value.ts";
import type { Loan } from "../find/source-locals.ts";
import type { Texts } from "../find/texts.ts";

export interface Rendering {
  readonly how: "templatefile" | "templatestring" | "string";
  /** The rendered text of one instance. */
  readonly code: string;
  readonly texts: Texts;
  /** The values whose sensitivity the result takes on, each with whether it does so on every rendering. */
  readonly inputs: readonly { readonly value: FlowValue; readonly isCertain: boolean }[];
  /** To template files. */
  readonly edits: readonly Edit[];
  readonly loans: readonly Loan[];
  readonly notes: readonly string[];
}
