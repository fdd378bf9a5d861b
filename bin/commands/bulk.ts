import type { Command } from "../command.ts";

export const bulk: Command = (parser) => parser;
