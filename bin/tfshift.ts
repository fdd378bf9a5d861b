#!/usr/bin/env node
import { endWithFirstProcess, needsRestart, restart } from "./address-limit.ts";
import { main } from "./cli.ts";
import { handleStreamErrors } from "./output.ts";

handleStreamErrors();
endWithFirstProcess();
process.exitCode = await (needsRestart() ? restart() : main(process.argv.slice(2)));
