// The shell of every HTML report: one file that loads nothing else, light or dark as the system prefers.
import { createHash } from "node:crypto";
import { escapeHtml } from "../escape.ts";

export interface Page {
  /** Plain text. */
  readonly title: string;
  /** HTML, with users' text already escaped. */
  readonly body: string;
  /** CSS that follows the base style and may use its variables. */
  readonly style?: string;
  /** Runs after the body is read. It is the only script that the page allows, so `onclick=` and the like do nothing. */
  readonly script?: string;
}

const BASE_STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --surface: #ffffff; --subtle: #f1f3f6; --border: #d9dde4;
  --text: #1b2029; --muted: #59626f; --accent: #5b3fc4;
  --good: #17692f; --good-soft: #e7f8ec; --good-strong: #aeeabf;
  --warn: #805400; --warn-soft: #fff5d9; --warn-strong: #f7dc8d;
  --bad: #b3212b; --bad-soft: #fdeeee; --bad-strong: #fac2c2;
  --sans: system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #0f1218; --surface: #171b23; --subtle: #1f242e; --border: #323946;
    --text: #e4e8ef; --muted: #9ba5b4; --accent: #b3a1ff;
    --good: #6bd68a; --good-soft: #162b20; --good-strong: #1f5834;
    --warn: #ecc15b; --warn-soft: #2d2614; --warn-strong: #5c4814;
    --bad: #ff8f8f; --bad-soft: #311c21; --bad-strong: #702a31;
  }
}
*, ::before, ::after { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  max-width: 100rem; margin: 0 auto; padding: 2rem clamp(0.75rem, 3vw, 2.5rem) 4rem;
  background: var(--page); color: var(--text); font: 15px/1.5 var(--sans); overflow-wrap: break-word;
}
h1 { margin: 0 0 0.25rem; font-size: 1.6rem; line-height: 1.25; letter-spacing: -0.015em; }
h2 { margin: 2rem 0 0.75rem; font-size: 1.1rem; }
a { color: var(--accent); }
code, pre { font: 0.875em/1.55 var(--mono); }
pre { margin: 0.5rem 0; padding: 0.5rem 0.75rem; border-radius: 6px; background: var(--subtle); overflow-x: auto; }
pre code { font-size: 1em; }
table { border-collapse: collapse; }
th { text-align: left; }
button, input, select { color: inherit; font: inherit; }
summary { cursor: pointer; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
`;

export function renderPage({ title, body, style = "", script }: Page): string {
  const scripts = script === undefined ? "'none'" : `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src ${scripts}">
<title>${escapeHtml(title)}</title>
<style>${BASE_STYLE}${style}</style>
</head>
<body>
${body}
${script === undefined ? "" : `<script>${script}</script>\n`}</body>
</html>
`;
}
