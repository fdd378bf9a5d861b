// The entry point of the processes that `tfshift bulk` starts.
import { migrateRepository } from "../lib/commands/bulk/repository.ts";
import { serve } from "../lib/commands/bulk/workers/serve.ts";
import type { Job } from "./commands/bulk.ts";
import { settingsFrom } from "./migration-flags.ts";

serve(({ entry, flags, options }: Job, onStep) => migrateRepository(entry, settingsFrom(flags), options, onStep));
