import type { Command } from "../command.ts";

export const verify: Command = (parser) => parser;
