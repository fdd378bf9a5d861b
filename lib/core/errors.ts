/** Something that the user asked for and cannot have. The message is complete, and no stack is shown with it. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
