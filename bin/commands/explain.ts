import { commonReasons, type Reason } from "../../lib/core/reasons.ts";
import { UsageError } from "../../lib/core/errors.ts";
import { transforms } from "../../transforms/index.ts";
import { defineCommand, EXIT } from "../command.ts";
import { emit } from "../output.ts";

export const TOPICS = [
  ...transforms,
  { id: "common", summary: "Reasons that a finding of any transform may carry.", reasons: commonReasons },
];

export const explain = defineCommand({
  usage: "explain [topic]",
  summary: "Describe the transforms and the reason codes",
  flags: (parser) => parser.positional("topic", { type: "string", describe: "A transform id or a reason code" }),

  async run({ topic }) {
    await emit(topic === undefined ? overview() : explanation(topic));
    return EXIT.done;
  },
});

function overview(): string {
  const topics = TOPICS.map(
    ({ id, summary, reasons }) => `${id}\n  ${summary}\n  Codes: ${Object.keys(reasons).join(", ")}\n`,
  );
  return `${topics.join("\n")}\nRun \`tfshift explain ID\` or \`tfshift explain CODE\` for more.\n`;
}

function explanation(topic: string): string {
  const whole = TOPICS.find(({ id }) => id === topic);
  if (whole) {
    const reasons = Object.entries(whole.reasons).map(([code, reason]) => renderReason(code, reason));
    return [`${whole.id}: ${whole.summary}\n`, ...reasons].join("\n");
  }
  // Reports print `transform/code`, and people paste that.
  const code = topic.slice(topic.indexOf("/") + 1);
  for (const { id, reasons } of TOPICS) {
    const reason = Object.hasOwn(reasons, code) ? reasons[code] : undefined;
    if (reason) return renderReason(`${code} (${id})`, reason);
  }
  throw new UsageError(`"${topic}" is neither a transform nor a reason code. \`tfshift explain\` lists them.`);
}

function renderReason(title: string, { why, help }: Reason): string {
  return `${title}\n  ${why}\n${help === "" ? "" : `  What to do: ${help}\n`}`;
}
