import type { Fleet } from "../fleet.ts";
import { toJson } from "../../../report/json.ts";
import { renderFleetHtml } from "./html.ts";
import { renderFleetMarkdown } from "./markdown.ts";
import { renderFleetText } from "./text.ts";

const RENDERERS = { text: renderFleetText, json: toJson, markdown: renderFleetMarkdown, html: renderFleetHtml };

export type FleetFormat = keyof typeof RENDERERS;

export function renderFleet(fleet: Fleet, format: FleetFormat, color: boolean, workdir?: string): string {
  return RENDERERS[format](fleet, color, workdir);
}
