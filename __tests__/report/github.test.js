import { renderGithub } from "../../lib/report/github.ts";
import { migrate, preview, saturatedWith } from "./samples.js";

test("the totals come first, then one annotation for each finding", async () => {
  const migration = await migrate({ "a.txt": "noted_a\n  stuck_b\n" });
  expect(renderGithub(migration, { written: false, pathInCheckout: (file) => `infra/${file}` }).split("\n")).toEqual([
    "::notice title=tfshift::Would fix 1 site in 1 file, 1 skipped.",
    "::warning file=infra/a.txt,line=1,col=1,title=tfshift would fix [toy/renamed]::a.txt:1:1: Renamed `a`.%0Aa is as visible as it was.",
    "::warning file=infra/a.txt,line=2,col=3,title=tfshift skipped [toy/stuck]::a.txt:2:3: b cannot move.%0ARewrite it by hand.",
    "",
  ]);
});

test("what nobody has to act on is only a notice", async () => {
  const migration = await migrate({ "a.txt": "noted_a\nstuck_b\n# tfshift-ignore\nstuck_c\n" });
  const levels = renderGithub(migration, { written: true }).match(/^::\w+(?= file)/gm);
  expect(levels).toEqual(["::notice", "::warning", "::notice"]);
});

test("the pending fixes come before the skipped sites, since GitHub shows only ten warnings", async () => {
  const migration = await migrate({ "a.txt": "stuck_a\n".repeat(12), "y.txt": "define old_y\n", "z.txt": "noted_z\n" });
  const files = renderGithub(migration, preview).match(/(?<=^::warning file=)[^,]+/gm);
  expect(files).toEqual(["z.txt", "y.txt", ...Array(12).fill("a.txt")]);
});

test("a clean tree prints nothing", async () => {
  expect(renderGithub(await migrate({}), preview)).toBe("");
});

test("users' text cannot start a command or a property of its own", async () => {
  const output = renderGithub(await saturatedWith("5%,line=9::x\r\n::stop-commands::y"), preview);
  expect(output.match(/^.*?(?= )/gm)).toEqual(["::error", "::notice", "::warning", "::warning"]);
  expect(output).toContain("file=5%25%2Cline=9%3A%3Ax%0D%0A%3A%3Astop-commands%3A%3Ay,line=");
});
