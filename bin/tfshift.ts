#!/usr/bin/env node
import { main } from "./cli.ts";
import { handleStreamErrors } from "./output.ts";

handleStreamErrors();
process.exitCode = await main(process.argv.slice(2));
