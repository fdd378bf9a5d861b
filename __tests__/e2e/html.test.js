import { execFileSync } from "node:child_process";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { must, scratch, tfshift } from "./support.js";
import { MODULE } from "./terminal-support.js";

const MARKUP = `</script><b id="injected">`;

const TEXTS = {
  ...MODULE,
  "old/variables.tf": `# ${MARKUP}\nvariable "zones" {\n  type = "list"\n}\n`,
  "broken/main.tf": `data "template_file" "cut" {\n  template = ${MARKUP}\n`,
};

let browser;
let report;

beforeAll(async () => {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
  report = await reportOn(TEXTS);
});

afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
afterAll(() => browser?.close());

async function reportOn(texts) {
  const file = path.join(scratch(), "report.html");
  await must(tfshift(scratch(texts), ["migrate", "--dry-run", "--format", "html", "--output", file]));
  return pathToFileURL(file).href;
}

async function open(url, options) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
  const events = [];
  page.on("request", (request) => events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  await page.goto(url);
  return { page, events, shownFiles: () => page.locator(".name:visible").allTextContents() };
}

const boxOf = (page, selector) => page.locator(selector).first().boundingBox();

test("the page loads nothing else, raises no error and shows users' markup as text", async () => {
  const { page, events } = await open(report);
  expect(events).toEqual([report]);
  expect(await page.locator("h1").textContent()).toBe("Would fix 4 sites in 4 files, 1 skipped.");
  expect(await page.locator("#injected").count()).toBe(0);
  expect(await page.locator("#fixed").innerText()).toContain(MARKUP);
  expect(await page.locator("#skipped").innerText()).toContain(MARKUP);
});

test("old code, new code and the reason stand side by side, with the changed words marked", async () => {
  const { page } = await open(report);
  const file = page.locator(".file", { hasText: "old/variables.tf" });
  const [removed, added, reason] = await Promise.all([".removed", ".added", ".reason"].map((one) => boxOf(file, one)));
  expect(added.y).toBe(removed.y);
  expect(added.x).toBeGreaterThanOrEqual(removed.x + removed.width - 1);
  expect(reason.x).toBeGreaterThanOrEqual(added.x + added.width - 1);
  expect(await file.locator("ins").allTextContents()).toEqual(["(any)"]);
  expect(await file.locator(".reason").innerText()).toContain("legacy-syntax/quoted-type");
});

test("the filters combine, and need no mouse", async () => {
  const { page, shownFiles } = await open(report);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("/");
  await page.keyboard.type("OUTPUTS first");
  expect(await shownFiles()).toEqual(["outputs.tf"]);
  await press("Escape", "Shift+Tab", "ArrowRight");
  expect(await page.locator("[name=transform]:checked").inputValue()).toBe("legacy-syntax");
  expect(await shownFiles()).toContain("old/variables.tf");
  expect(await shownFiles()).not.toContain("main.tf");
  await press("ArrowLeft", "Shift+Tab", "ArrowLeft");
  expect(await shownFiles()).toEqual(["broken/main.tf"]);
  expect(await page.locator("output").textContent()).toBe("1 of 5 files");
  await press("/", "z", "z");
  expect(await page.getByText("Nothing matches").isVisible()).toBe(true);
});

test("it follows the system's light or dark", async () => {
  const brightness = async (colorScheme) => {
    const { page } = await open(report, { colorScheme });
    const { backgroundColor, color } = await page.evaluate("({ ...getComputedStyle(document.body) })");
    return [backgroundColor, color].map((rgb) => (Number(rgb.match(/\d+/g)[1]) > 128 ? "light" : "dark"));
  };
  expect(await brightness("light")).toEqual(["light", "dark"]);
  expect(await brightness("dark")).toEqual(["dark", "light"]);
});

test("on a phone the diff is one column, and nothing scrolls sideways", async () => {
  const { page } = await open(report, { viewport: { width: 360, height: 700 } });
  const [removed, added] = [await boxOf(page, ".removed"), await boxOf(page, ".added")];
  expect(added.x).toBe(removed.x);
  expect(added.y).toBeGreaterThan(removed.y);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
});

test("without scripts the whole report is there, less the filters", async () => {
  const { page, shownFiles } = await open(report, { javaScriptEnabled: false });
  expect(await shownFiles()).toHaveLength(5);
  expect(await page.locator("#filters").isVisible()).toBe(false);
});

test("of hundreds of files most start folded, and a search unfolds what it finds", async () => {
  const variables = (_, index) => [`m${index}/main.tf`, `variable "v${index}x" {\n  type = "string"\n}\n`];
  const { page, shownFiles } = await open(await reportOn(Object.fromEntries(Array.from({ length: 300 }, variables))));
  const unfolded = () => page.locator(".file[open]:visible").count();
  expect(await unfolded()).toBe(20);
  await page.getByRole("button", { name: "Fold all" }).click();
  expect(await unfolded()).toBe(0);
  await page.getByRole("searchbox").fill("v299x");
  expect([await shownFiles(), await unfolded()]).toEqual([["m299/main.tf"], 1]);
});
