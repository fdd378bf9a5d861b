import type { Command } from "../command.ts";

export const stateSteps: Command = (parser) => parser;
