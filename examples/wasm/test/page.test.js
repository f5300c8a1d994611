// Plays on the page in Chromium: that of CHROMIUM, or else the one on the PATH.
// With SCREENSHOT set to a file's name, it saves a picture there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };

// It sends no header that threads or shared memory would need.
const server = createServer(async (request, response) => {
  const name = basename(request.url);
  const body = await readFile(new URL(`../${name}`, import.meta.url)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain" }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  server.close();
});

async function open(context) {
  const page = await browser.newPage({ viewport: { width: 1150, height: 700 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  context.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  await status(page, "Your move.");
  return page;
}

const status = (page, text) => page.getByRole("status").getByText(text).waitFor();
const plies = async (page) => (await page.textContent("#moves")).split(" ").filter(Boolean);

async function move(page, from, to) {
  await page.click(`[data-square=${from}]`);
  await page.click(`[data-square=${to}]`);
}

test("a person plays moves, sees the evaluation and takes a move back", async (context) => {
  const page = await open(context);
  await move(page, "e2", "e5");
  assert.deepEqual(await plies(page), []);
  for (const [from, to] of [["e2", "e3"], ["g1", "f3"], ["f1", "e2"]]) {
    await move(page, from, to);
    await status(page, "Your move.");
  }
  const played = await plies(page);
  assert.deepEqual([played.length, played[2]], [6, "2.\u00a0Nf3"]);
  assert.match(await page.textContent("#score"), /^[+-]?\d+\.\d\d$/);
  assert.ok((await page.textContent("#line")).startsWith(`3…\u00a0${played[5]}`));
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  await page.click("#take-back");
  assert.deepEqual(await plies(page), played.slice(0, 4));
});

test("a long search is stopped, and one that is out of date plays nothing", async (context) => {
  const page = await open(context);
  await page.selectOption("#time", "60000");
  await move(page, "a2", "a3");
  await page.locator("#effort").getByText("depth").waitFor();
  await page.click("#play-black");
  await page.locator("#effort").getByText("depth").waitFor();
  await page.click("#move-now");
  await status(page, "Your move.");
  assert.match((await plies(page)).join(" "), /^1\.\u00a0\w+$/);
  assert.equal(await page.getAttribute("#board button", "data-square"), "h1");
});

test("a bad FEN is explained, and an underpromotion mates", async (context) => {
  const page = await open(context);
  await page.fill("#fen", "8/8/8/8/8/8/8/7K w");
  await page.click("#play-white");
  await status(page, "Black has no king");
  await page.fill("#fen", "6bn/5Ppk/6pp/8/8/8/8/K7 w");
  await page.click("#play-white");
  await move(page, "f7", "f8");
  await page.getByRole("button", { name: "Knight", exact: true }).click();
  await status(page, "Checkmate: you win.");
});
