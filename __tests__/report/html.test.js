import { renderHtml } from "../../lib/report/html/index.ts";
import { rowsOf } from "../../lib/report/html/rows.ts";
import { migrate, preview, saturatedWith } from "./samples.js";

test("users' text is never markup", async () => {
  const page = renderHtml(await saturatedWith(`"'></code></script><img src=x>`), preview);
  expect(page).toContain("&lt;img src=x&gt;");
  expect(page).not.toContain("<img");
  expect(page.match(/<\/script>/g)).toHaveLength(1);
});

test("the page refers to nothing outside itself", async () => {
  const page = renderHtml(await migrate({ "a.txt": "define old_a\nstuck_b\n" }), preview);
  expect(page).toContain('href="#skipped"');
  expect(page).not.toMatch(/\bsrc=|href="[^#]|url\(|@import/);
});

test("a long line is cut round its changed words, never in them", async () => {
  const page = renderHtml(
    await migrate({ "a.txt": `${"x ".repeat(50_000)}noted_a ${"y ".repeat(50_000)}\n` }),
    preview,
  );
  expect(page.length).toBeLessThan(30_000);
  expect(page).toContain("x <ins>new_a</ins> y");
});

test("a fix that left no hunk is still shown", async () => {
  const migration = { ...(await migrate({ "a.txt": "noted_a\n" })), changes: [] };
  expect(renderHtml(migration, preview)).toContain("Renamed <code>a</code>.");
});

test("a line stands opposite the one that starts alike, and every line appears once", () => {
  const side = (...texts) => texts.map((text) => ({ pieces: [{ text }] }));
  const stretch = {
    isChanged: true,
    before: side("data {", "vars = {", "  a = 1", "}", "x"),
    after: side("locals {", " a = 2", "})", "y", "z"),
  };
  expect(rowsOf(stretch).map((row) => row.map((line) => line?.pieces[0].text))).toEqual([
    ["data {", "locals {"],
    ["vars = {", undefined],
    ["  a = 1", " a = 2"],
    ["}", "})"],
    ["x", "y"],
    [undefined, "z"],
  ]);
});
