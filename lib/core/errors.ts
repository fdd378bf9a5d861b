/** Something that the user asked for and cannot have. The message is complete, and no stack is shown with it. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

export function errorCode(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? "";
}

/** The system's own words, without the call and the path that Node adds. */
export function causeOf(error: unknown): string {
  const message = (error as Error | undefined)?.message ?? String(error);
  return /^[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}
