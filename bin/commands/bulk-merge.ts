import type { Command } from "../command.ts";

export const bulkMerge: Command = (parser) => parser;
