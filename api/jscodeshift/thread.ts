import { parentPort, workerData } from "node:worker_threads";
import type { Job } from "./job.ts";
import { migrateFiles } from "./migrate-files.ts";

parentPort?.postMessage(await migrateFiles(JSON.parse(workerData as string) as Job));
