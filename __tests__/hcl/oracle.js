// HashiCorp's parser, as the judge of what is valid.
import { parse } from "@cdktf/hcl2json";

/** Why it rejects the text, if it does. A failure to convert the result to JSON is no fault of the syntax. */
export function complaintAbout(text) {
  return parse("test.tf", text).then(
    () => undefined,
    (error) => {
      const message = String(error.message ?? error);
      if (message.startsWith("parse config")) return message;
      if (message.startsWith("convert to")) return undefined;
      throw error;
    },
  );
}

export function isValid(parsed) {
  return parsed.ok && parsed.legacy.length === 0;
}
