import { renderHtml } from "../../lib/report/html/index.ts";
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
