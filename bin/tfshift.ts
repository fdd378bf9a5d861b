#!/usr/bin/env node
import { needsRestart, restart } from "./address-limit.ts";
import { main } from "./cli.ts";
import { handleStreamErrors } from "./output.ts";

handleStreamErrors();
process.exitCode = await (needsRestart() ? restart() : main(process.argv.slice(2)));
